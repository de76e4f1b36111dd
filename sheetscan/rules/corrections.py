"""What a person can say about a sheet. Each gives a changed copy."""

from collections.abc import Iterable, Set
from dataclasses import replace

from sheetscan.errors import UsageError
from sheetscan.rules.checks import known_boxes
from sheetscan.rules.findings import REVIEW_CODES, Finding
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import Variant


def corrected(sheet: Sheet, mark: Iterable[str] = (), clear: Iterable[str] = ()) -> Sheet:
    """The sheet after a person has said what these boxes show."""
    marked, cleared = known_boxes(mark, sheet.rules), known_boxes(clear, sheet.rules)
    doubtful = set(sheet.doubtful) - marked - cleared

    def answered(boxes: Iterable[str]) -> tuple[str, ...]:
        return sheet.rules.in_order((set(boxes) | marked) - cleared)

    def is_open(finding: Finding) -> bool:
        if finding.code in REVIEW_CODES:
            return not finding.boxes or not doubtful.isdisjoint(finding.boxes)
        return not finding.boxes or not (marked | cleared).issuperset(finding.boxes)

    readings = tuple(replace(each, marked=answered(each.marked)) for each in sheet.readings)
    return replace(
        sheet,
        marked=answered(sheet.marked),
        doubtful=sheet.rules.in_order(doubtful),
        readings=readings if len({each.marked for each in readings}) > 1 else (),
        photo_findings=tuple(filter(is_open, sheet.photo_findings)),
    )


def disputed_boxes(sheet: Sheet) -> Set[str]:
    """Those on which the sheet's readings differ: `chosen` settles them all at once."""
    marks = [set(reading.marked) for reading in sheet.readings]
    return set.union(*marks) - set.intersection(*marks) if marks else set()


def chosen(sheet: Sheet, key: str) -> Sheet:
    """The sheet after a person has picked one of its readings."""
    readings = {reading.key: set(reading.marked) for reading in sheet.readings}
    if key not in readings:
        choices = f"Choose {' or '.join(readings)}." if readings else "It has only one."
        raise UsageError(f"The sheet has no reading {key!r}. {choices}")
    disputed = disputed_boxes(sheet)
    return corrected(sheet, disputed & readings[key], disputed - readings[key])


def with_rules(sheet: Sheet, rules: Variant, letter: str | None) -> Sheet:
    """The same marks in the same places, after a person has named the variant."""
    if rules.reference == sheet.rules.reference:
        rules = sheet.rules
    elif rules.any_order and rules.columns == sheet.rules.columns:
        rules = rules.renumbered(sheet.rules.numbers)
    rules = rules.laid_out(sheet.rules.row_order, sheet.rules.has_locks)
    places = sheet.rules.same_places(rules)

    def moved(boxes: Iterable[str]) -> tuple[str, ...]:
        return rules.in_order({places[box] for box in boxes if box in places})

    return replace(
        sheet,
        rules=rules,
        letter=letter,
        marked=moved(sheet.marked),
        doubtful=moved(sheet.doubtful),
        standing=frozenset(moved(sheet.standing)),
        readings=tuple(replace(each, marked=moved(each.marked)) for each in sheet.readings),
        probabilities={places[box]: p for box, p in sheet.probabilities.items() if box in places},
        outlines={places.get(box, box): quad for box, quad in sheet.outlines.items()},
        photo_findings=tuple(
            replace(each, boxes=moved(each.boxes))
            for each in sheet.photo_findings
            if each.code != "unknown-layout"
        ),
    )


def accepted(sheet: Sheet) -> Sheet:
    """The sheet after a person has vouched for its marks as they stand."""
    notes = tuple(each for each in sheet.photo_findings if each.code not in REVIEW_CODES)
    return replace(sheet, accepted=True, doubtful=(), readings=(), photo_findings=notes)


def let_stand(sheet: Sheet, boxes: Iterable[str] | None = None) -> Sheet:
    """The errors that rest on these boxes, or all errors, become notes and cost nothing."""
    errors = [each.boxes for each in sheet.findings if each.severity == "error"]
    named = None if boxes is None else known_boxes(boxes, sheet.rules)
    allowed = {box for each in errors if named is None or named & set(each) for box in each}
    return replace(sheet, standing=sheet.standing | allowed)


def cost_of(sheet: Sheet, error: Finding) -> int:
    """The points that an illegal mark has cost."""
    return let_stand(sheet, error.boxes).score.total - sheet.score.total
