"""From ink to marked, empty or doubtful."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from sheetscan.rules.audit import fair_values
from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.checks import judge
from sheetscan.rules.findings import Finding, finding
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.sheet import Reading, Sheet
from sheetscan.vision.arrays import Array, logit, median, sigmoid
from sheetscan.vision.decide import thresholds
from sheetscan.vision.decide.conventions import meaning_of
from sheetscan.vision.decide.ink import Ink
from sheetscan.vision.decide.two_games import two_games
from sheetscan.vision.outputs import SIGNS

FAINT, FILLED, UNFAMILIAR = "unclear-marks/faint", "unclear-marks/filled", "unfamiliar-marks"
TWO_SIGNS, TWO_GAMES = "unfamiliar-marks/two-readings", "two-games"


@dataclass(frozen=True)
class Marks:
    """`blank` is the sheet's variant, letter and house rule, with nothing on it."""

    blank: Sheet
    probabilities: dict[str, float]
    marked: frozenset[str]
    doubts: dict[str, str]
    """Each doubtful box, with the reason of its finding."""
    readings: tuple[Reading, ...] = ()
    notes: tuple[Finding, ...] = ()

    @cached_property
    def sheet(self) -> Sheet:
        return self.sheet_with(self.marked)

    @cached_property
    def expected(self) -> dict[str, set[int]]:
        """The numbers that a player may rightly have written in each field."""
        return fair_values(self.blank.rules, self.marked, self.sheet.verdict)

    def sheet_with(self, marked: frozenset[str] | tuple[str, ...]) -> Sheet:
        return replace(self.blank, marked=self.blank.rules.in_order(set(marked)))

    def is_cross_or_empty(self, box: str) -> bool:
        """Whether a count of crosses can settle this box's doubt."""
        sure = self.probabilities[box] > 1 - thresholds.DOUBT_OF_UNFAMILIAR
        return self.doubts[box] == FAINT or (self.doubts[box] == UNFAMILIAR and sure)

    def findings(self) -> Iterator[Finding]:
        rules = self.blank.rules
        for reason in dict.fromkeys(self.doubts.values()):
            boxes = rules.in_order({box for box, why in self.doubts.items() if why == reason})
            if reason in (TWO_SIGNS, TWO_GAMES) and self.readings:
                first, second = (self.blank.total_of(reading) for reading in self.readings)
                signs = [f"{reading.sign} plural" for reading in self.readings]
                if self.readings[0].key == "count":
                    first, second = second, first
                facts = {"first": first, "second": second, "signs": signs[0], "others": signs[1]}
                yield finding(f"{reason.partition('/')[0]}/two-readings", "warning", boxes, **facts)
            else:
                yield finding(reason, "warning", boxes)
        yield from self.notes


def calibrated(probability: Array) -> Array:
    """Such that of the boxes given 0.9, nine in ten are marked."""
    return sigmoid(thresholds.CALIBRATION_SLOPE * logit(probability))


def worth_a_second_look(ink: Ink, marks: Marks) -> Array:
    """Which boxes are not sure enough to go unexamined."""
    marked = np.array([marks.probabilities[box] for box in ink.ids])
    # Where the sign is clear and its meaning is not, looking again settles nothing.
    doubt = np.minimum(np.minimum(marked, 1 - marked), 1 - ink.sign.max(1))
    odd = _odd_crosses(ink, marks.blank, marks.marked, thresholds.ODD_CROSS_AT_FIRST)
    return np.asarray(((doubt > thresholds.SECOND_LOOK) | np.isin(ink.ids, odd)) & ~ink.hidden)


def decide_marks(ink: Ink, blank: Sheet) -> Marks:
    meaning = meaning_of(ink, blank.rules)
    likely = np.where(ink.hidden, np.minimum(meaning.marked, 0.5), calibrated(meaning.marked))
    probabilities = dict(zip(ink.ids, likely.tolist(), strict=True))
    marked = frozenset(box for box, probability in probabilities.items() if probability > 0.5)
    signs = ink.likeliest
    limits = _doubt_limits(blank, marked, signs)
    usual = meaning.sign if meaning.sign in thresholds.USUAL_MARKS else None
    odd = _odd_crosses(ink, blank, marked, thresholds.ODD_CROSS)
    doubts = ink.out_of_sight | dict.fromkeys(odd, UNFAMILIAR)
    habits = {sign for sign, n in Counter(signs.values()).items() if n >= thresholds.HABIT}
    for box, sign in signs.items():
        reason, limit = _reason(sign, usual), limits[box]
        if reason != FAINT and sign not in habits - {"other"}:
            limit = min(limit, thresholds.DOUBT_OF_UNFAMILIAR)
        if limit < probabilities[box] < 1 - limit:
            doubts[box] = reason
    marks = Marks(
        blank, probabilities, marked, doubts, (), tuple(_half_doubles(ink, blank, marked))
    )
    if games := two_games(ink, blank.rules, marked, set(doubts)):
        return _with_readings(marks, games.readings, games.boxes, TWO_GAMES)
    return _one_question(marks, signs)


def _reason(sign: str, usual: str | None) -> str:
    if sign in ("nothing", usual) or (usual and sign in ("dot", "line")):
        return FAINT
    return FILLED if sign == "filled" else UNFAMILIAR


def _odd_crosses(ink: Ink, blank: Sheet, marked: frozenset[str], limit: float) -> list[str]:
    """A drawing may pass for a cross, but less surely than this player's real ones do."""
    rules, signs = blank.rules, ink.likeliest
    crosses = [n for n, box in enumerate(ink.ids) if box in marked and signs.get(box) == "cross"]
    if len(crosses) < thresholds.CROSSES_TO_COMPARE:
        return []
    doubles = rules.mechanic(DoubleCells)
    explained = ink.having("ring", thresholds.RINGED) | ink.having("second pen")
    explained |= set(doubles.cells if doubles else ())
    explained |= {row.lock for row in rules.rows if marked.intersection(row.closing_cells)}
    cross, other = (ink.sign[crosses, SIGNS.index(sign)] + 1e-9 for sign in ("cross", "other"))
    odds = np.log(other / cross)
    odd = np.compress(odds - median(odds) > limit, crosses)
    return [ink.ids[n] for n in odd if ink.ids[n] not in explained]


def _doubt_limits(blank: Sheet, marked: frozenset[str], signs: dict[str, str]) -> dict[str, float]:
    """The rules never change a reading. They only say how sure it has to be.

    Broken rules are rare, so a reading that breaks one must be surer than usual. A lock that
    agrees with its row's last number may be less sure: either way, it scores the same.
    """
    rules = blank.rules
    verdict = judge(marked, rules, blank.lock_after, blank.letter)
    disputed = {box for each in verdict.findings for box in each.boxes}
    for row in rules.rows:
        if disputed.intersection(row.closing_cells):
            disputed.update(row.cells)
    limits = dict.fromkeys(rules.boxes, thresholds.DOUBT)
    unscored = (box for strip in rules.strips if not strip.scores for box in strip.ids)
    limits |= dict.fromkeys(unscored, thresholds.DOUBT_OF_UNSCORED)
    limits |= dict.fromkeys(disputed, thresholds.DOUBT_OF_DISPUTED)
    for row in rules.rows:
        if (row.lock in marked) == marked.isdisjoint(row.closing_cells):
            limits[row.lock] = thresholds.DOUBT_OF_DISAGREEING_LOCK
            for box in row.closing_cells if row.lock in marked else ():
                limits[box] = thresholds.DOUBT_BESIDE_A_LOCK * (signs.get(box) == "nothing")
        elif row.lock not in disputed:
            limits[row.lock] = thresholds.DOUBT_OF_AGREEING_LOCK
    return limits


def _one_question(marks: Marks, signs: dict[str, str]) -> Marks:
    """Several doubtful boxes with the same odd sign are one question, not several."""
    odd = Counter(signs[box] for box, why in marks.doubts.items() if why in (FILLED, UNFAMILIAR))
    del odd["cross"]  # odd crosses have nothing in common with the others
    sign, count = (odd.most_common(1) or [("", 0)])[0]
    if count < thresholds.BOXES_OF_A_QUESTION:
        return marks
    boxes = {box for box in (*marks.doubts, *marks.marked) if signs.get(box) == sign}
    boxes -= set(PENALTIES) - set(marks.doubts)
    in_order = marks.blank.rules.in_order
    readings = [
        Reading("skipped", in_order(marks.marked - boxes), sign),
        Reading("count", in_order(marks.marked | boxes), sign),
    ]
    counts = sum(marks.probabilities[box] for box in boxes) > len(boxes) / 2
    return _with_readings(marks, tuple(readings[:: -1 if counts else 1]), boxes, TWO_SIGNS)


def _with_readings(
    marks: Marks, readings: tuple[Reading, ...], boxes: set[str], reason: str
) -> Marks:
    marked = frozenset(readings[0].marked) if readings else marks.marked
    return replace(
        marks, marked=marked, readings=readings, doubts=marks.doubts | dict.fromkeys(boxes, reason)
    )


def _half_doubles(ink: Ink, blank: Sheet, marked: frozenset[str]) -> Iterator[Finding]:
    doubles, twice = (
        blank.rules.mechanic(DoubleCells),
        ink.having("second cross", thresholds.SECOND_CROSS),
    )
    crossed = [box for box in (doubles.cells if doubles else []) if box in marked]
    if single := [box for box in crossed if box not in twice and ink.likeliest[box] == "cross"]:
        yield finding("half-double", "warning", single)
