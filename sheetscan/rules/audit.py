"""Compare a player's handwritten totals with the computed ones."""

from collections.abc import Iterator, Mapping, Set

from sheetscan.rules.scoring import earned_rewards, points, row_crosses
from sheetscan.rules.variants import COLOURS, PENALTIES, PENALTY_POINTS, Variant
from sheetscan.rules.verdict import Finding, Verdict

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
    rewards = earned_rewards(rules, verdict.counted)
    if "double-row" in rewards:  # players double the row in its own field, or under bonus
        fewest = min(score[name] for name in COLOURS)
        fair["bonus"].add(score["bonus"] - fewest)
        for name in COLOURS:
            fair[name].add(score[name] * (2 if score[name] == fewest else 1))
    if "free-penalties" in rewards:
        fair["penalties"].add(PENALTY_POINTS * len(set(PENALTIES) & set(marked)))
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
        message = f"{_cause(rules, verdict, name, added)}; the sheet says {written[name]}."
        yield Finding("written-mismatch", "warning", (), message)


def _cause(rules: Variant, verdict: Verdict, name: str, added: int) -> str:
    value = verdict.score.to_dict()[name]
    if name in COLOURS:
        crosses = row_crosses(rules, rules.rows[COLOURS.index(name)], verdict.counted)
        counted = "1 cross" if crosses == 1 else f"{crosses} crosses"
        return f"{name.capitalize()} has {counted}, worth {value}"
    if name == "penalties":
        return f"The crossed penalty boxes cost {value}"
    if name == "bonus":
        return f"The bonus is worth {value}"
    return f"The rows add up to {value}" if added == value else f"The marks are worth {value}"
