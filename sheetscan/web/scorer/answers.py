"""A stored sheet: the reader's record, and what the people at the table have said about it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from sheetscan.rules.corrections import accepted, chosen, corrected, with_rules
from sheetscan.rules.record import from_record
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import Variant


@dataclass(frozen=True)
class AnsweredSheet:
    read: Sheet
    """As the reader saw it."""
    unanswered: Sheet
    """Under the game's variant and the chosen reading, before any single box was answered."""
    sheet: Sheet
    stored_ids: dict[str, str]
    """Each box's id in the record. Answers use these, so that they outlive a change of variant."""


def answered(
    stored: dict[str, Any], named: Variant | None, usual: Variant, lock_after: int | None
) -> AnsweredSheet:
    """`usual` is the variant of a sheet that is entered by hand, and so has no record."""
    if stored["record"]:
        read = from_record(stored["record"], lock_after)
    else:
        read = Sheet(rules=usual, marked=(), lock_after=lock_after)
    sheet = _two_games_as_a_whole(_under(read, named))
    if stored["letter"] in sheet.rules.letters:
        sheet = replace(sheet, letter=stored["letter"])
    if stored["reading"] in (reading.key for reading in sheet.readings):
        sheet = chosen(sheet, stored["reading"])

    places = read.rules.same_places(sheet.rules)
    stored_ids = {box: box for box in sheet.rules.boxes} | {b: a for a, b in places.items()}

    def boxes(ids: Iterable[str]) -> set[str]:
        wanted = set(ids)
        return {box for box, stored_id in stored_ids.items() if stored_id in wanted}

    crossed = boxes(box for box, answer in stored["answers"].items() if answer)
    final = corrected(sheet, crossed, boxes(stored["answers"]) - crossed)
    final = replace(final, standing=frozenset(boxes(stored["standing"])))
    # Nobody can vouch for a box that the picture does not show: each needs its own answer.
    if stored["checked"] and not final.doubtful and not final.readings:
        final = accepted(final)
    return AnsweredSheet(read, sheet, final, stored_ids)


def _under(read: Sheet, named: Variant | None) -> Sheet:
    """The sheet under the named rules, if it has their numbers. Boxes never read are in doubt."""
    if not named or named.key == read.variant or named.columns != read.rules.columns:
        return read
    letter = read.letter if read.letter in named.letters else None
    sheet = with_rules(read, named, letter)
    added = {box for group in named.groups if group.scores for box in group.ids}
    unseen = added - set(read.rules.boxes)
    return replace(sheet, doubtful=sheet.rules.in_order({*sheet.doubtful, *unseen}))


def _two_games_as_a_whole(sheet: Sheet) -> Sheet:
    """Where they cannot be told apart. Each box is truly crossed, so that is not asked."""
    tangled = next((each for each in sheet.photo_findings if each.code == "two-games"), None)
    if sheet.readings or not tangled:
        return sheet
    whole = replace(tangled, boxes=())
    crossed = set(tangled.boxes) & set(sheet.marked)
    return replace(
        sheet,
        doubtful=tuple(box for box in sheet.doubtful if box not in crossed),
        photo_findings=tuple(whole if each is tangled else each for each in sheet.photo_findings),
    )
