"""What can be said about sheets only beside the others of their table."""

from collections.abc import Sequence, Set

from sheetscan.rules.table import at_one_table
from sheetscan.tournament.ledger.acts import Assign
from sheetscan.tournament.ledger.memo import Memo
from sheetscan.tournament.ledger.results import Result, by_table
from sheetscan.tournament.ledger.text import say
from sheetscan.tournament.rounds.schedule import Schedule

Gaps = Set[tuple[int, int | None]]
"""The round, and the table if it is known, of each sheet that is missing."""


def check_tables(
    results: Sequence[Result], gaps: Gaps, unsure: Set[int | None], memo: Memo
) -> None:
    """Adds the table findings. `unsure` has the rounds that a photo may yet add to, or None."""
    unsure = {*unsure, *(result.place.round for result in results if result.state == "unassigned")}
    for (number, table), sheets in by_table(results).items():
        if table is None:  # without tables, nothing says who played whom
            continue
        complete = not (gaps & {(number, table), (number, None)} or unsure & {number, None})
        complete &= all(result.has_marks and not result.rivals for result in sheets)
        marked = [result for result in sheets if result.has_marks]
        players = tuple(result.place.player or "" for result in marked)
        key = tuple(result.ruled for result in marked), players, complete
        checked = memo.get(key, at_one_table, [e.sheet for e in marked], players, complete)
        for result, sheet in zip(marked, checked, strict=True):
            result.sheet = sheet


def question_places(results: Sequence[Result], gaps: Gaps, schedule: Schedule) -> None:
    """A place is worth points only among those whom the player really played."""
    tables = by_table(results)
    with_tables = {number for number, table in tables if table is not None}
    full = {number for (number, _), sheets in tables.items() if len(sheets) > 1}
    full -= {number for number, _ in gaps}
    for (number, table), sheets in tables.items():
        for result in sheets:
            seated = schedule.table_of(result.place.player, number)
            if any(isinstance(d.act, Assign) and d.act.table for d in result.paper.decisions):
                continue
            if table is None and number in with_tables:
                result.unplaced = say("Nothing says at which table it was played.")
            elif seated and table != seated:
                result.unplaced = say(
                    "Its table is unclear: {n}, or {seat} as seated.", n=table, seat=seated
                )
            elif not seated and len(sheets) == 1 and number in full:
                result.unplaced = say(
                    "It is the only sheet of table {n}. Is the table right?", n=table
                )
