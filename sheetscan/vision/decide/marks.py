"""Turns measurements into marked, empty or doubtful, and says what a person can do about doubt."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from sheetscan.rules.findings import Finding
from sheetscan.rules.variants import Variant
from sheetscan.rules.verdict import Verdict
from sheetscan.rules.wording import box_names
from sheetscan.vision.decide import thresholds
from sheetscan.vision.read.boxes import Measurements

_FILLS_OF_A_HABIT = 3
_MOSTLY = 0.75
_PLAIN_CROSS = 0.15
_WHITED_OUT = 238


@dataclass
class Decision:
    """Boxes by id. Each doubtful box has exactly one reason."""

    probabilities: dict[str, float]
    marked: set[str]
    faint: list[str] = field(default_factory=list)
    scribbled: list[str] = field(default_factory=list)
    covered: list[str] = field(default_factory=list)
    glaring: list[str] = field(default_factory=list)
    outside: list[str] = field(default_factory=list)

    @property
    def doubtful(self) -> set[str]:
        return {*self.faint, *self.scribbled, *self.covered, *self.glaring, *self.outside}

    def findings(self) -> Iterator[Finding]:
        reasons = (
            (self.outside, "poor-photo", "The photo cuts off {}. Get the whole sheet into it."),
            (
                self.covered,
                "hidden-boxes",
                "Move the die, pen or thumb off {}, and retake the photo.",
            ),
            (
                self.glaring,
                "hidden-boxes",
                "Glare hides {}. Retake the photo, away from the light.",
            ),
            (
                self.scribbled,
                "unclear-marks",
                "Blacked out, unlike the crosses: {}. Ask the player.",
            ),
            (self.faint, "unclear-marks", "Unclear whether crossed: {}. Look at the paper."),
        )
        for boxes, code, message in reasons:
            if boxes:
                yield Finding(code, "warning", tuple(boxes), message.format(box_names(boxes)))


def decide(boxes: list[str], seen: Measurements) -> Decision:
    _, crossed, filled = seen.state.T
    hidden = (seen.hidden > thresholds.HIDDEN) | seen.outside
    inked = (crossed + filled > 0.5) & ~hidden
    fills = int((filled[inked] > crossed[inked]).sum())
    fills_count = fills >= _FILLS_OF_A_HABIT and fills >= _MOSTLY * inked.sum()
    # One plain cross, and the blacked-out boxes may be corrections or skipped numbers after all.
    all_filled = fills_count and not (filled[inked] < _PLAIN_CROSS).any()
    probability = np.where(hidden, np.minimum(crossed, 0.5), crossed + filled * fills_count)
    decision = Decision(
        probabilities={box: round(float(p), 3) for box, p in zip(boxes, probability, strict=True)},
        marked={box for box, p in zip(boxes, probability, strict=True) if p > 0.5},
    )
    for n, box in enumerate(boxes):
        if seen.outside[n]:
            decision.outside.append(box)
        elif hidden[n]:
            glare = np.percentile(seen.views[n], 15) > _WHITED_OUT
            (decision.glaring if glare else decision.covered).append(box)
        elif filled[n] > thresholds.FILLED and not all_filled:
            decision.scribbled.append(box)
    return decision


def doubt_faint_boxes(decision: Decision, rules: Variant, verdict: Verdict) -> None:
    """The rules never change a reading. They only say how sure it has to be.

    Broken rules are rare, so a reading that breaks one must be surer than usual. A lock that
    agrees with its row's last number may be less sure: either way, it scores the same.
    """
    disputed = {box for finding in verdict.findings for box in finding.boxes}
    for row in rules.rows:
        if disputed.intersection(row.closing_cells):
            disputed.update(row.cells)
    limits = dict.fromkeys(decision.probabilities, thresholds.DOUBT)
    limits |= dict.fromkeys(disputed, thresholds.DOUBT_OF_DISPUTED)
    for row in rules.rows:
        if (row.lock in decision.marked) == decision.marked.isdisjoint(row.closing_cells):
            limits[row.lock] = thresholds.DOUBT_OF_DISAGREEING_LOCK
        elif row.lock not in disputed:
            limits[row.lock] = thresholds.DOUBT_OF_AGREEING_LOCK
    already = decision.doubtful
    for box, probability in decision.probabilities.items():
        if box not in already and limits[box] < probability < 1 - limits[box]:
            decision.faint.append(box)
