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
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array, logit, sigmoid
from sheetscan.vision.decide.conventions import USUAL_MARKS, meaning_of
from sheetscan.vision.decide.two_games import two_games
from sheetscan.vision.fitted import fitted
from sheetscan.vision.outputs import NO_MARKS, SIGNS
from sheetscan.vision.read.ink import Ink

DOUBT = 0.03
"""A box is doubtful when the other reading of it is likelier than this."""
DOUBT_OF_DISPUTED = 0.005
"""The same, for a box that a broken rule rests on, or that other ink runs through."""
DOUBT_OF_UNFAMILIAR = 0.001
"""The same, for a sign that is no habit or is unknown: calibration holds for known ones."""
SUSPECTED = 0.1
"""From this probability on, a box may hold shading, writing, a long line or an unknown sign."""
HABIT = 3
"""Boxes with one sign."""
DOUBT_OF_HARMLESS = 0.4
"""The same, for a box that changes no score: a lock that agrees, or the bar of Bonus A."""
STROKES = 0.3
"""Ink on this share of an empty box needs an explanation. A stray line seldom covers so much."""
TINTED, ALL_TINTS = 0.04, 0.3
"""A box that is so much unlike its neighbours needs one too, once such boxes add up to so much."""
MOST_NAMED = 5
"""With more doubtful boxes, a finding names their cause instead."""
FAINT, FILLED, UNFAMILIAR = "unclear-marks/faint", "unclear-marks/filled", "unfamiliar-marks"
STRUCK, WRITING = "unclear-marks/struck", "unclear-marks/writing"
UNEXPLAINED = "unfamiliar-marks/unexplained"
_CAUSES = {
    FAINT: "unclear-marks/many",
    STRUCK: "unclear-marks/many",
    UNFAMILIAR: "unfamiliar-marks/many",
    UNEXPLAINED: "unfamiliar-marks/many-unexplained",
}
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
        crossed = self.doubts[box] == UNFAMILIAR and self.probabilities[box] > 0.5
        return crossed or self.doubts[box] in (FAINT, STRUCK)

    def findings(self) -> Iterator[Finding]:
        rules = self.blank.rules
        doubts, causes = (
            self.doubts,
            [_CAUSES[why] for why in self.doubts.values() if why in _CAUSES],
        )
        if len(causes) > MOST_NAMED:
            cause = Counter(causes).most_common(1)[0][0]
            doubts = {box: cause if why in _CAUSES else why for box, why in doubts.items()}
        for reason, _ in Counter(doubts.values()).most_common():
            boxes = rules.in_order({box for box, why in doubts.items() if why == reason})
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
    return sigmoid(fitted().slope * logit(probability))


def decide_marks(ink: Ink, blank: Sheet) -> Marks:
    meaning = meaning_of(ink, blank.rules)
    likely = np.where(ink.hidden, np.minimum(meaning.marked, 0.5), calibrated(meaning.marked))
    probabilities = dict(zip(ink.ids, likely.tolist(), strict=True))
    marked = frozenset(box for box, probability in probabilities.items() if probability > 0.5)
    usual = meaning.sign if meaning.sign in USUAL_MARKS else None
    signs, limits = ink.likeliest, _doubt_limits(ink, blank, marked, usual)
    doubts = _unexplained(ink, marked, blank.rules) | ink.out_of_sight
    unsure = (box for box in signs if limits[box] < probabilities[box] < 1 - limits[box])
    doubts |= {box: _reason(ink, box, usual) for box in unsure}
    for row in blank.rules.rows:  # a faint lock is harmless only while its last number is sure
        faint = row.lock in signs and DOUBT < probabilities[row.lock] <= 0.5
        if faint and not doubts.keys().isdisjoint(row.closing_cells):
            doubts.setdefault(row.lock, FAINT)
    marks = Marks(
        blank, probabilities, marked, doubts, (), tuple(_half_doubles(ink, blank, marked))
    )
    if games := two_games(ink, blank.rules, marked, set(doubts)):
        # A plain cross is in doubt only because the other game fits no convention.
        crosses = np.flatnonzero(ink.sign[:, SIGNS.index("cross")] > 1 - DOUBT_OF_DISPUTED)
        plain = {ink.ids[n] for n in crosses} & doubts.keys() & signs.keys()
        return _with_readings(marks, games.readings, games.boxes | plain, TWO_GAMES)
    return _one_question(marks, signs)


def _reason(ink: Ink, box: str, usual: str | None) -> str:
    sign = ink.likeliest[box]
    if sign == usual:  # then the doubt comes from what else it may be
        shares = dict(zip(SIGNS, ink.sign[ink.ids.index(box)].tolist(), strict=True))
        sign = max((each for each in SIGNS if each != usual), key=shares.__getitem__)
        sign = sign if sign in ("struck", "other") else "nothing"
    if usual and sign in (*NO_MARKS, "five"):  # else no pen is to blame
        return FAINT
    return {"filled": FILLED, "struck": STRUCK}.get(sign, UNFAMILIAR)


def _unexplained(ink: Ink, marked: frozenset[str], rules: Variant) -> dict[str, str]:
    """Boxes whose reading the ink layer does not bear out. A marked sheet is never a blank."""
    doubts, blank = {}, len(marked - set(PENALTIES)) < HABIT
    inked = ink.amount("mark") + ink.amount("passing") > STROKES
    tinted = _tinted(ink, rules) if blank else set()
    shaded = ink.sign[:, SIGNS.index("shaded")] > SUSPECTED
    for n, box in enumerate(ink.ids):
        sign = ink.likeliest.get(box)
        bare = box not in marked and sign in (*NO_MARKS, "shaded")
        if sign == "writing" and box in PENALTIES:  # it may be their number, or their sum
            doubts[box] = WRITING
        elif bare and blank and (inked[n] or sign == "line" or box in tinted):
            doubts[box] = UNEXPLAINED
        elif bare and (shaded[n] or (inked[n] and box in PENALTIES)):
            doubts[box] = UNFAMILIAR
    return doubts


def _tinted(ink: Ink, rules: Variant) -> set[str]:
    tints = zip(ink.ids, ink.tints().tolist(), strict=True)
    odd = {box: tint for box, tint in tints if tint > TINTED}
    if sum(odd.values()) <= ALL_TINTS:
        return set()
    if len(odd) > MOST_NAMED:  # only the ends of a run show
        return set(rules.cells)
    return set(odd)


def _doubt_limits(
    ink: Ink, blank: Sheet, marked: frozenset[str], usual: str | None
) -> dict[str, float]:
    """For each box: how likely its other reading may be, without a question."""
    signs = ink.likeliest
    letter, drawing, line = (ink.sign[:, SIGNS.index(s)] for s in ("writing", "other", "line"))
    writing = letter > SUSPECTED
    # Doubt that is split between the two must not escape both limits.
    unknown = drawing + letter * ~writing > SUSPECTED
    passing = (ink.ids[n] for n in np.flatnonzero(writing | (line > SUSPECTED)))
    limits = _limits_by_rules(blank, marked, {box for box in passing if signs.get(box) != "five"})
    for row in blank.rules.rows:  # beside a crossed lock, any stroke may be what is left of a cross
        if row.lock in marked and marked.isdisjoint(row.closing_cells):
            limits |= {box: 0 for box in row.closing_cells if signs.get(box) != "nothing"}
    for box in marked.intersection(ink.ids[n] for n in np.flatnonzero(unknown)):
        limits[box] = min(limits[box], DOUBT_OF_UNFAMILIAR)
    habits = {sign for sign, n in Counter(signs.values()).items() if n >= HABIT}
    for box, sign in signs.items():
        if sign not in (usual, *NO_MARKS, "five", *habits - {"other", "struck"}):
            system = sign == "other" and sign in habits and box not in marked
            limits[box] = min(limits[box], DOUBT_OF_DISPUTED if system else DOUBT_OF_UNFAMILIAR)
    return limits


def _limits_by_rules(
    blank: Sheet, marked: frozenset[str], run_through: set[str]
) -> dict[str, float]:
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
    limits = dict.fromkeys(rules.boxes, DOUBT)
    unscored = (box for strip in rules.strips if not strip.scores for box in strip.ids)
    limits |= dict.fromkeys(unscored, DOUBT_OF_HARMLESS)
    limits |= dict.fromkeys(disputed | (run_through & marked), DOUBT_OF_DISPUTED)
    for row in rules.rows:
        if (row.lock in marked) == marked.isdisjoint(row.closing_cells):
            limits |= dict.fromkeys(row.closing_cells, DOUBT_OF_DISPUTED)
            limits[row.lock] = DOUBT  # its probability already allows for how rare this is
        elif row.lock not in disputed:
            limits[row.lock] = DOUBT_OF_HARMLESS
    return limits


def _one_question(marks: Marks, signs: dict[str, str]) -> Marks:
    """Several doubtful boxes with the same odd sign are one question, not several."""
    odd = Counter(signs[box] for box, why in marks.doubts.items() if why in (FILLED, UNFAMILIAR))
    for sign in ("cross", "nothing", "writing", "five"):  # these are no odd signs
        del odd[sign]
    sign, count = (odd.most_common(1) or [("", 0)])[0]
    if count < 2:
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
        ink.having("second cross", DOUBT_OF_HARMLESS / 2),
    )
    crossed = [box for box in (doubles.cells if doubles else []) if box in marked]
    if single := [box for box in crossed if box not in twice and ink.likeliest[box] == "cross"]:
        yield finding("half-double", "warning", single)
