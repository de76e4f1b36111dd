"""A club's own variant. docs/variants.md describes its file.

Whatever passes here can be printed and read, so the limits are those of the design and the reader.
"""

import json
import re
import unicodedata
from collections import Counter
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from sheetscan.errors import UsageError
from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.checks import known_boxes, lock_threshold
from sheetscan.rules.json_file import Fields, errors_about, parse_json, read_json, validated
from sheetscan.rules.mechanics.links import Links
from sheetscan.rules.variants import (
    OWN_QR_LETTER,
    Variant,
    build_variant,
    built_in_data,
    find_variant,
    variants_called,
)

_LETTERS = "ABCDE"

_Number = Annotated[int, Field(ge=2, le=16)]
_Boxes = Annotated[list[str], Field(min_length=1)]
_Pair = tuple[str, str]
_Colours = Annotated[str, Field(pattern="^[RYGB]+$")]
_Strip = Field(min_length=3, max_length=12)
"""The reader knows a strip by its even steps."""
_Reward = Literal["two-crosses", "cross-each-row", "double-row", "plus-13", "free-penalties"]


class _BonusBar(Fields):
    boxed: _Boxes
    colours: Annotated[_Colours, _Strip]


class _Circles(Fields):
    between: tuple[
        tuple[Literal["red"], Literal["yellow"]], tuple[Literal["green"], Literal["blue"]]
    ]


class _DoubleCells(Fields):
    cells: _Boxes


class _Links(Fields):
    sheets: Annotated[dict[str, list[_Pair]], Field(min_length=1)]


class _Pairs(Fields):
    rewards: dict[_Reward, _Pair]


class _Steps(Fields):
    sheets: Annotated[dict[str, _Boxes], Field(min_length=1)]


class _Swaps(Fields):
    numbers: Annotated[list[tuple[_Number, _Number]], _Strip]


class _Track(Fields):
    points: Annotated[list[Annotated[int, Field(ge=0, le=999)]], _Strip]


class _Mechanics(Fields):
    bonus_bar: _BonusBar | None = None
    circles: _Circles | None = None
    double_cells: _DoubleCells | None = None
    links: _Links | None = None
    pairs: _Pairs | None = None
    second_boxes: Fields | None = None
    steps: _Steps | None = None
    swaps: _Swaps | None = None
    track: _Track | None = None


class _Variant(Fields, str_strip_whitespace=True):
    format: Literal[1] = 1
    name: Annotated[str, Field(max_length=40)]
    based_on: str = "classic"
    lock_after: int | None = None
    most_crosses: Annotated[int, Field(ge=1, le=24)] | None = None
    highest: Literal[12, 16] | None = None
    closing_numbers: Literal[1, 2] | None = None
    numbers: tuple[list[int], list[int], list[int], list[int]] | None = None
    colours: tuple[_Colours, _Colours, _Colours, _Colours] | None = None
    any_order: bool | None = None
    mechanics: _Mechanics | None = None


def load_variant(path: Path) -> Variant:
    with errors_about(f"The variant {path}"):
        return _checked(read_json(path))


@lru_cache(maxsize=32)
def defined_variant(definition: str) -> Variant:
    return _checked(parse_json(definition))


def _checked(content: Any) -> Variant:
    own = validated(_Variant, content).model_dump(mode="json", exclude_none=True)
    own["name"] = " ".join(unicodedata.normalize("NFC", own["name"]).split())
    key = "_".join(re.findall(r"[^\W_]+", own["name"].casefold()))
    if any(unicodedata.category(sign) in ("Cc", "Cs") for sign in own["name"]):
        raise UsageError('"name" holds a control character')
    if not key or variants_called(own["name"]):
        raise UsageError('"name" must be a name of its own, such as "Club night"')
    with errors_about('"based_on"'):
        base = built_in_data().get(find_variant(own.pop("based_on")).key, {})
    # All of the base is copied, so that no later release changes a stored game's rules.
    data = {field: value for field, value in base.items() if field in _Variant.model_fields} | own
    data["mechanics"] = base.get("mechanics", {}) | own.get("mechanics", {})
    _check_rows(data)
    variant = build_variant(key, data | {"source": "a club's file", "qr_letter": OWN_QR_LETTER})
    with errors_about('"lock_after"'):
        lock_threshold(variant, variant.lock_after)
    with errors_about('"mechanics"'):
        _check_extra_boxes(variant)
        _check_decorations(variant, data["mechanics"])
    return replace(variant, definition=json.dumps(data, sort_keys=True))


def _check_rows(data: dict[str, Any]) -> None:
    numbers = list(range(2, data.get("highest", 12) + 1))
    for row, printed in zip(COLOURS, data.get("numbers", ()), strict=False):
        if sorted(printed) != numbers:
            raise UsageError(f'"numbers" must give the {row} row 2 to {numbers[-1]}, each once')
    if any(len(row) != len(numbers) for row in data.get("colours", ())):
        raise UsageError(f'"colours" must give each row {len(numbers)} letters')


def _check_extra_boxes(variant: Variant) -> None:
    between = {group.shape for group in variant.groups if group.rows}
    if len(variant.strips) > 1:
        raise UsageError("a sheet has room for only one of bonus_bar, swaps and track")
    if len(between) > 1:
        raise UsageError("a sheet has room for only one of circles and second_boxes")
    if between and (variant.columns, variant.rows[0].closing_count) != (11, 1):
        raise UsageError("circles and second_boxes need rows of 2 to 12, with one closing number")
    if (between or variant.any_order) and variant.mechanic(Links):
        raise UsageError("links would run through circles, second_boxes or shuffled numbers")
    red, yellow, green, blue = variant.numbers
    if "circles" in between and (variant.any_order or (red, green) != (yellow, blue)):
        raise UsageError("circles need the same numbers above and below them")


def _check_decorations(variant: Variant, mechanics: dict[str, Any]) -> None:
    letters = {each.letters for each in variant.mechanics if each.letters}
    if len(letters) > 1 or "".join(sorted(variant.letters)) != _LETTERS[: len(variant.letters)]:
        raise UsageError("the sheets must be lettered from A up to at most E, alike in all of them")
    place = {box: (y, x) for y, row in enumerate(variant.rows) for x, box in enumerate(row.cells)}
    for letter in variant.letters or ("",):
        named = _numbers_named(mechanics, letter)
        known_boxes(named, variant)
        for box, count in Counter(named).items():
            if box not in place or count > 1:
                raise UsageError(f"{box} must be a number, and be named only once on a sheet")
    links = variant.mechanic(Links)
    for upper, lower in (
        (link for sheet in links.sheets.values() for link in sheet) if links else ()
    ):
        if place[lower] != (place[upper][0] + 1, place[upper][1]):
            raise UsageError(f"{lower} must lie right below {upper} to be linked to it")


def _numbers_named(mechanics: dict[str, Any], letter: str) -> list[str]:
    def field(mechanic: str, name: str) -> Any:
        return mechanics[mechanic][name] if mechanic in mechanics else {}

    pairs = [*field("links", "sheets").get(letter, ()), *field("pairs", "rewards").values()]
    return [
        *field("bonus_bar", "boxed"),
        *field("double_cells", "cells"),
        *field("steps", "sheets").get(letter, ()),
        *(box for pair in pairs for box in pair),
    ]
