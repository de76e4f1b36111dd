"""What can be said about sheets only beside the others of their table."""

from collections.abc import Sequence, Set

from sheetscan.rules.table import at_one_table
from sheetscan.tournament.entries import Entry, by_table
from sheetscan.tournament.memo import Memo
from sheetscan.tournament.schedule import Schedule

Gaps = Set[tuple[int, int | None]]
"""The round, and the table if it is known, of each sheet that is missing."""


def check_tables(entries: Sequence[Entry], gaps: Gaps, unsure: Set[int | None], memo: Memo) -> None:
    """Adds the table findings. `unsure` has the rounds that a photo may yet add to, or None."""
    unsure = {*unsure, *(entry.place.round for entry in entries if entry.state == "unassigned")}
    for (number, table), sheets in by_table(entries).items():
        if table is None:  # without tables, nothing says who played whom
            continue
        complete = not (gaps & {(number, table), (number, None)} or unsure & {number, None})
        complete &= all(entry.has_marks and not entry.rivals for entry in sheets)
        marked = [entry for entry in sheets if entry.has_marks]
        players = tuple(entry.place.player or "" for entry in marked)
        key = tuple(entry.ruled for entry in marked), players, complete
        checked = memo.get(key, at_one_table, [e.sheet for e in marked], players, complete)
        for entry, sheet in zip(marked, checked, strict=True):
            entry.sheet = sheet


def question_places(entries: Sequence[Entry], gaps: Gaps, schedule: Schedule) -> None:
    """A place is worth points only among those whom the player really played."""
    tables = by_table(entries)
    with_tables = {number for number, table in tables if table is not None}
    full = {number for (number, _), sheets in tables.items() if len(sheets) > 1}
    full -= {number for number, _ in gaps}
    for (number, table), sheets in tables.items():
        for entry in sheets:
            seated = schedule.table_of(entry.place.player, number)
            if any(d.action == "assign" and d.value["table"] for d in entry.decisions):
                continue
            if table is None and number in with_tables:
                entry.unplaced = "Nothing says at which table it was played."
            elif seated and table != seated:
                entry.unplaced = f"Its table is unclear: {table}, or {seated} as seated."
            elif not seated and len(sheets) == 1 and number in full:
                entry.unplaced = f"It is the only sheet of table {table}. Is the table right?"
