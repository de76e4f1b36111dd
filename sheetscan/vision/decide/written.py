"""Decides what the player wrote, and lets a row total settle a faint box."""

from collections.abc import Iterator

from sheetscan.rules.audit import written_sum
from sheetscan.rules.findings import Finding
from sheetscan.rules.scoring import row_boxes
from sheetscan.rules.variants import Variant
from sheetscan.rules.verdict import Verdict
from sheetscan.rules.wording import box_name
from sheetscan.vision.decide import thresholds
from sheetscan.vision.decide.marks import Decision
from sheetscan.vision.read.totals import Readings


def decide_written(
    readings: dict[str, Readings], rules: Variant, fair: dict[str, set[int]], verdict: Verdict
) -> dict[str, int | None] | None:
    """`fair` is from `audit.fair_values`."""
    total_is_right = choose(readings.get("total", {}), fair["total"]) in fair["total"]
    sure = thresholds.WRITTEN_AGAINST_TOTAL if total_is_right else thresholds.WRITTEN_OTHERWISE
    written = {name: choose(readings.get(name, {}), fair[name], sure) for name in rules.score_parts}
    totals = fair["total"] | {written_sum(written, verdict)}
    written["total"] = choose(readings.get("total", {}), totals)
    return written if any(value is not None for value in written.values()) else None


def choose(
    readings: Readings, expected: set[int], sure: float = thresholds.WRITTEN_OTHERWISE
) -> int | None:
    """The expected number wins a close call, such as 1 against 7, but never a clear one."""
    likeliest = max(expected, key=lambda number: readings.get(number, 0))
    best = max(readings, key=readings.__getitem__, default=None)
    if best is None:
        return None
    if readings.get(likeliest, 0) >= thresholds.WRITTEN_AS_EXPECTED:
        return likeliest
    clear = readings[best] >= sure
    return best if clear and readings.get(likeliest, 0) < thresholds.WRITTEN_NOT_EXPECTED else None


def settle(
    decision: Decision, readings: dict[str, Readings], rules: Variant, verdict: Verdict
) -> Iterator[Finding]:
    """Takes settled boxes out of the decision's doubts, and yields a note for each."""
    for row in rules.rows:
        boxes = row_boxes(rules, row)
        doubtful = [box for box in boxes if box in decision.doubtful]
        worth = verdict.score.to_dict()[row.id]
        # A total counts crosses. It cannot choose between two boxes, nor vouch for a legal point.
        if len(doubtful) != 1 or doubtful[0] not in decision.faint:
            continue
        box = doubtful[0]
        disputed = any(set(finding.boxes) & set(boxes) for finding in verdict.findings)
        if disputed or box == row.lock:
            continue
        if readings.get(row.id, {}).get(worth, 0) >= thresholds.WRITTEN_SETTLES:
            decision.faint.remove(box)
            state = "crossed" if box in decision.marked else "empty"
            message = (
                f"{box_name(box).capitalize()} is hard to see. It is taken as {state}, "
                f"which agrees with the {worth} written for the row."
            )
            yield Finding("settled-by-total", "note", (box,), message)
