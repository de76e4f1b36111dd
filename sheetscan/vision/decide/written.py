"""Decides what the player wrote, and hears it as a second witness to the marks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

from sheetscan.rules.audit import written_sum
from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.findings import Finding, finding
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.verdict import points
from sheetscan.vision.decide.marks import TWO_SIGNS, Marks
from sheetscan.vision.read.totals import CLEAR, Numbers

WRITING = 0.8
"""From this probability on, a field is not empty. Its outline can pass for a 1."""
WRITTEN = (0.25, 0.9)
WRITTEN_TOTAL = (0.5, 0.75)  # stricter: nothing else would catch a mistake in adding
WRITTEN_BESIDE_A_RIGHT_TOTAL = (0.005, 0.995)
"""The computed number is taken if it has the first share of the likeliest number's probability.
Any other number needs the second probability: one clear look in four may differ."""
NO_ROW_SCORE = 0.1
"""That share shrinks by this against a number such as 13, which no count of crosses scores."""
WRITTEN_NOT_EXPECTED = 0.002
"""And the computed number must be less likely than this."""


@dataclass(frozen=True)
class Written:
    numbers: dict[str, int | None] | None
    findings: tuple[Finding, ...]


def named_fields(fields: dict[str, Numbers], marks: Marks) -> dict[str, Numbers]:
    """By the keys of a score. A row's total may stand beside it, or in the line below the rows.

    Where the rows lie in another order, that line may follow them.
    """
    fair, order = marks.expected, marks.blank.rules.row_order
    choices = [
        {row: fields.get(place, {}) for row, place in zip(rows, COLOURS, strict=True)}
        for rows in (COLOURS, order)
    ]
    rows = max(choices, key=lambda named: sum(_agreement(named[r], fair[r]) for r in COLOURS))
    for row in COLOURS:
        rows[row] = max(rows[row], fields.get(f"beside {row}", {}), key=lambda n: sum(n.values()))
    return fields | rows


def _agreement(numbers: Numbers, expected: set[int]) -> float:
    return sum(numbers.get(number, 0) for number in expected)


def decide_written(fields: dict[str, Numbers], marks: Marks) -> Written:
    sheet, fair = marks.sheet, marks.expected
    read_total = partial(choose, fields.get("total", {}), limits=WRITTEN_TOTAL)
    total_is_right = read_total(fair["total"]) in fair["total"]
    # Beside a right grand total, a row is far likelier to be right than usual.
    limits = WRITTEN_BESIDE_A_RIGHT_TOTAL if total_is_right else WRITTEN
    written = {
        name: choose(fields.get(name, {}), fair[name], limits, of_a_row=name in COLOURS)
        for name in sheet.rules.score_parts
    }
    written["total"] = read_total(fair["total"] | {written_sum(written, sheet.verdict)})
    # Where one field was not found, its neighbour may have been given its name.
    for name, following in pairwise(list(written)):
        for own, other in ((name, following), (following, name)):
            if written[own] in fair[other] - fair[own] - {0} and written[other] is None:
                written[own] = None
    unread = [
        name
        for name, number in written.items()
        if number is None and _is_used(fields.get(name, {}))
    ]
    anything = set(written.values()) != {None}
    unread += ["total"] * (anything and "total" not in fields)  # its field was not found
    notes = (finding("total-not-read", "note", fields=unread),) if unread else ()
    return Written(written if anything else None, notes)


def _is_used(numbers: Numbers) -> bool:
    """An outline can pass for a number, but not for a scrawl."""
    return sum(numbers.values()) > WRITING or numbers.get(None, 0) > 0.5


def choose(
    numbers: Numbers,
    expected: set[int],
    limits: tuple[float, float] = WRITTEN,
    of_a_row: bool = False,
) -> int | None:
    """The expected number wins a close call, such as 1 against 7, but never a clear one."""
    close, sure = limits
    likeliest = max(sorted(expected), key=lambda number: numbers.get(number, 0))
    best = max(numbers, key=numbers.__getitem__, default=None)
    if sum(numbers.values()) < WRITING:
        return None
    close *= NO_ROW_SCORE if of_a_row and not _is_row_score(best) else 1
    if numbers.get(likeliest, 0) >= close * numbers[best]:
        return likeliest if numbers[likeliest] >= WRITTEN_NOT_EXPECTED else None
    # A 1 that touches the field's outline is lost in it.
    cut_short = any(str(number) in (f"1{best}", f"{best}1") for number in expected)
    clear = numbers[best] >= sure and not cut_short
    return best if clear and numbers.get(likeliest, 0) < WRITTEN_NOT_EXPECTED else None


def _is_row_score(number: int | None) -> bool:
    return number is not None and number in map(points, range(number + 1))


def hear_totals(marks: Marks, fields: dict[str, Numbers]) -> Marks:
    """Doubts that a clearly written total settles become notes."""
    if not marks.doubts:
        return marks
    marks = _settle_reading(marks, fields)
    sheet = marks.sheet
    settled = dict(_settled_boxes(marks, sheet, fields))
    notes = [
        finding(
            f"settled-by-total/{'crossed' if box in marks.marked else 'empty'}",
            "note",
            [box],
            field=name,
            written=sheet.score.to_dict()[name],
        )
        for box, name in settled.items()
    ]
    doubts = {box: why for box, why in marks.doubts.items() if box not in settled}
    return replace(marks, doubts=doubts, notes=(*marks.notes, *notes))


def _witnesses(sheet: Sheet, fields: dict[str, Numbers]) -> set[str]:
    """The fields that clearly say what this sheet scores."""
    score = sheet.score.to_dict()
    return {n for n in score if fields.get(n, {}).get(score[n], 0) >= CLEAR}


def _settle_reading(marks: Marks, fields: dict[str, Numbers]) -> Marks:
    if TWO_SIGNS not in marks.doubts.values():
        return marks
    sheets = [marks.sheet_with(reading.marked) for reading in marks.readings]
    first, second = (_witnesses(sheet, fields) for sheet in sheets)
    for reading, own, other in zip(marks.readings, (first, second), (second, first), strict=True):
        if not other - own and ("total" in own - other or len(own - other) > 1):
            signs = f"{reading.sign} plural"
            note = finding(f"settled-by-total/{reading.key}", "note", signs=signs)
            doubts = {box: why for box, why in marks.doubts.items() if why != TWO_SIGNS}
            marked, notes = frozenset(reading.marked), (*marks.notes, note)
            return replace(marks, marked=marked, doubts=doubts, readings=(), notes=notes)
    return marks


def _settled_boxes(
    marks: Marks, sheet: Sheet, fields: dict[str, Numbers]
) -> Iterator[tuple[str, str]]:
    """A total counts crosses. It cannot choose between two boxes, nor vouch for a legal point."""
    if not marks.doubts or not (witnesses := _witnesses(sheet, fields)):
        return
    flipped = {box: marks.sheet_with(marks.marked ^ {box}) for box in marks.doubts}
    for name in sorted(witnesses, key=lambda name: (name == "total", name)):
        changes = {
            b: other.score.to_dict()[name] - sheet.score.to_dict()[name]
            for b, other in flipped.items()
        }
        boxes = [box for box, change in changes.items() if change]
        cancel_out = len({changes[box] > 0 for box in boxes}) > 1
        if cancel_out or not all(map(marks.is_cross_or_empty, boxes)):
            continue
        for box in boxes:
            if (
                not sheet.verdict.findings
                or sheet.verdict.findings == flipped[box].verdict.findings
            ):
                yield box, name
