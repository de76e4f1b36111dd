"""Templates: the measured geometry of one edition. docs/formats.md describes the file."""

import json
import math
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from sheetscan.errors import UsageError
from sheetscan.rules.boxes import COLOUR_BY_INITIAL, COLOURS
from sheetscan.rules.checks import sheet_letter
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.variants import Variant, find_variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.outputs import TOTAL_FIELDS

FORMAT = 2

Rect = tuple[float, ...]
"""Centre x, centre y, width and height."""


@dataclass(frozen=True)
class Template:
    name: str
    rules: Variant
    letter: str | None
    block: Rect
    """The block of coloured rows."""
    boxes: dict[str, Rect]
    totals: dict[str, Rect]

    @cached_property
    def frame(self) -> Array:
        return frame_of(self.rules, {box: rect[:2] for box, rect in self.boxes.items()})

    def to_json(self) -> str:
        def section(rects: dict[str, Rect]) -> str:
            lines = ",\n".join(f'    "{name}": {_numbers(rect)}' for name, rect in rects.items())
            return f"{{\n{lines}\n  }}" if lines else "{}"

        rules, doubles = self.rules, self.rules.mechanic(DoubleCells)
        fields = {
            "format": str(FORMAT),
            "name": json.dumps(self.name),
            "variant": json.dumps(self.rules.key),
            **({"own_variant": rules.definition} if rules.definition else {}),
            **({"letter": json.dumps(self.letter)} if self.letter else {}),
            "colours": json.dumps(
                {r.id: "".join(c[0].upper() for c in r.colours) for r in rules.rows}
            ),
            **({"double_cells": json.dumps(doubles.cells)} if doubles else {}),
            "block": _numbers(self.block),
            "boxes": section(self.boxes),
            "totals": section(self.totals),
        }
        return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in fields.items()) + "\n}\n"


def _numbers(rect: Rect) -> str:
    return json.dumps([round(value, 2) + 0.0 for value in rect])


def frame_of(rules: Variant, centres: dict[str, Any]) -> Array:
    """On a sheet without locks, the frame ends where they would be."""
    ends = []
    for row in rules.printed_rows[::3]:
        first, before, last = (np.asarray(centres[row.cells[n]]) for n in (0, -2, -1))
        ends.append((first, centres[row.lock] if rules.has_locks else 2 * last - before))
    return np.array([*ends[0], *ends[1][::-1]])


def load_template(path: Path) -> Template:
    from sheetscan.rules.json_file import errors_about, read_json

    with errors_about(f"The template {path}"):
        return parse_template(read_json(path))


def parse_template(data: Any) -> Template:
    """Of a user's file. The shipped ones skip this, since pydantic takes longer than a scan."""
    from sheetscan.rules.json_file import validated
    from sheetscan.vision.template.fields import TemplateFields

    return build_template(validated(TemplateFields, data).model_dump(exclude_none=True))


def build_template(data: dict[str, Any]) -> Template:
    key = "own_variant" if "own_variant" in data else "variant"
    try:
        rules = find_variant(data[key] if key == "variant" else json.dumps(data[key]))
        key = "letter"
        letter = sheet_letter(rules, data.get(key))
    except UsageError as error:
        raise UsageError(f'in "{key}": {error}') from None
    boxes = _rects(data, "boxes", rules.boxes)
    rules = rules.laid_out(has_locks=any(row.lock in boxes for row in rules.rows))
    optional = [box for strip in rules.strips if not strip.scores for box in strip.ids]
    if missing := [box for box in rules.boxes if box not in boxes and box not in optional]:
        raise UsageError(f'"boxes.{missing[0]}" is missing')
    totals = _rects(data, "totals", TOTAL_FIELDS)
    rules = _with_print(_in_printed_order(rules, boxes), data)
    return Template(data["name"], rules, letter, tuple(data["block"]), boxes, totals)


def _rects(data: dict[str, Any], field: str, names: tuple[str, ...]) -> dict[str, Rect]:
    if unknown := [name for name in data[field] if name not in names]:
        raise UsageError(f'"{field}.{unknown[0]}" is not on a sheet of this variant')
    return {name: tuple(data[field][name]) for name in names if name in data[field]}


def _in_printed_order(rules: Variant, boxes: dict[str, Rect]) -> Variant:
    numbers, above = {}, -math.inf
    rules = rules.laid_out(sorted(COLOURS, key=lambda r: boxes[f"{r}-2"][1]), rules.has_locks)
    for row in rules.printed_rows:
        order = sorted(row.numbers, key=lambda number: boxes[f"{row.id}-{number}"][0])
        line = [*(f"{row.id}-{number}" for number in order), *rules.line(row)[len(order) :]]
        for before, box in pairwise(line):
            if boxes[box][0] - boxes[before][0] < boxes[before][2] / 2:
                raise UsageError(f'"boxes.{box}" must lie to the right of "{before}"')
        for box in line:
            if boxes[box][1] <= above:
                raise UsageError(f'"boxes.{box}" must lie below the row above it')
        above = max(boxes[box][1] for box in line)
        numbers[row.id] = order
    return rules.renumbered([numbers[row] for row in COLOURS])


def _with_print(rules: Variant, data: dict[str, Any]) -> Variant:
    if "colours" in data:
        rows = [data["colours"].get(row, "").upper() for row in COLOURS]
        cells = f"[{''.join(COLOUR_BY_INITIAL)}]{{{rules.columns}}}"
        if not all(re.fullmatch(cells, row) for row in rows):
            raise UsageError(
                f'"colours" must give each row {rules.columns} of the letters R, Y, G, B'
            )
        rules = rules.recoloured([[COLOUR_BY_INITIAL[c] for c in row] for row in rows])
    if "double_cells" in data:
        doubles, numbers = data["double_cells"], rules.cells
        if not all(box in numbers for box in doubles):
            raise UsageError('"double_cells" must be a list of numbers such as "red-3"')
        rules = rules.with_double_cells(doubles)
    return rules
