"""Compare a player's handwritten totals with the computed ones."""

from collections.abc import Iterator, Mapping, Set

from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.findings import Finding, finding
from sheetscan.rules.scoring import row_crosses
from sheetscan.rules.variants import Variant
from sheetscan.rules.verdict import Verdict, points

Written = Mapping[str, int | None]


def fair_values(rules: Variant, marked: Set[str], verdict: Verdict) -> dict[str, set[int]]:
    """For each field, the numbers that are no mistake in counting or adding.

    A player who counted an illegal mark, or left out a forgotten lock, has a finding for that.
    """
    score, as_marked = verdict.score.to_dict(), verdict.score_as_marked.to_dict()
    fair = {name: {score[name], as_marked[name]} for name in score}
    for row in rules.rows:
        counts = [row_crosses(rules, row, boxes) for boxes in (marked, verdict.counted)]
        fair[row.id].update(map(points, range(min(counts), max(counts) + 1)))
    totals = {-score["penalties"]}
    for name in (*COLOURS, "bonus"):
        totals = {total + value for total in totals for value in fair[name]}
    fair["total"] |= totals
    for mechanic in rules.mechanics:
        for name, value in mechanic.also_fair(verdict.score, verdict.counted):
            fair[name].add(value)
    return fair


def written_sum(written: Written, verdict: Verdict) -> int:
    """What the player's own parts add up to; an unread part is taken to be right."""
    parts = verdict.score.to_dict() | {k: v for k, v in written.items() if v is not None}
    return sum(parts[name] for name in (*COLOURS, "bonus")) - parts["penalties"]


def audit(
    rules: Variant, marked: Set[str], verdict: Verdict, written: Written
) -> Iterator[Finding]:
    if not written:
        return
    fair = fair_values(rules, marked, verdict)
    wrong = [
        name for name, value in written.items() if value is not None and value not in fair[name]
    ]
    added = written_sum(written, verdict)
    for name in wrong:
        if name == "total" and written[name] == added and len(wrong) > 1:
            continue  # added up correctly: the mistake is in a part, and is named there
        value = verdict.score.to_dict()[name]
        facts = {"value": value, "written": written[name]}
        if name in COLOURS:
            crosses = row_crosses(rules, rules.row[name], verdict.counted)
            yield finding("written-mismatch/row", "warning", (), row=name, crosses=crosses, **facts)
        else:
            detail = "sum" if name == "total" and added == value else name
            yield finding(f"written-mismatch/{detail}", "warning", (), **facts)
