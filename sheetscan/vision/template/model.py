"""Templates: the measured geometry of one edition. docs/formats.md describes the file."""

import json
import math
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from sheetscan.errors import UsageError
from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.checks import sheet_letter
from sheetscan.rules.variants import Variant, find_variant
from sheetscan.vision.arrays import Array, project, quad_to_quad
from sheetscan.vision.outputs import TOTAL_FIELDS

FORMAT = 1

_LARGEST_FILE = 1_000_000
_FARTHEST = 100_000
_SAME_EDITION = 0.22
"""The mean distance, in columns, up to which penalty and total boxes match a template."""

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

    @property
    def frame(self) -> Array:
        return frame_of(self.rules, {box: rect[:2] for box, rect in self.boxes.items()})

    def to_json(self) -> str:
        def section(rects: dict[str, Rect]) -> str:
            lines = ",\n".join(f'    "{name}": {_numbers(rect)}' for name, rect in rects.items())
            return f"{{\n{lines}\n  }}" if lines else "{}"

        fields = {
            "format": str(FORMAT),
            "name": json.dumps(self.name),
            "variant": json.dumps(self.rules.key),
            **({"letter": json.dumps(self.letter)} if self.letter else {}),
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
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise UsageError("it is far too large for a template")
        return parse_template(json.loads(path.read_bytes()))
    except OSError as error:
        cause = error.strerror
    except json.JSONDecodeError as error:
        cause = f"line {error.lineno} is not valid JSON ({error.msg})"
    except UsageError as error:
        cause = str(error).rstrip(".")
    except (ValueError, RecursionError):
        cause = "it is not a JSON text file"
    raise UsageError(f"The template {path} cannot be used: {cause}.")


def parse_template(data: Any) -> Template:
    if not isinstance(data, dict):
        raise UsageError('it must be an object with "format", "variant" and "boxes"')
    if data.get("format") != FORMAT:
        raise UsageError(f'"format" is {data.get("format")!r}, and this release reads {FORMAT}')
    known = ("format", "name", "variant", "letter", "block", "boxes", "totals")
    if unknown := [key for key in data if key not in known]:
        raise UsageError(f'"{unknown[0]}" is not a field; the fields are {", ".join(known)}')
    for key in ("name", "variant"):
        if not isinstance(data.get(key), str):
            raise UsageError(f'"{key}" must be text')
    key = "variant"
    try:
        rules = find_variant(data[key])
        key = "letter"
        letter = sheet_letter(rules, data.get(key))
    except UsageError as error:
        raise UsageError(f'in "{key}": {error}') from None
    boxes = _rects("boxes", data.get("boxes"), rules.boxes)
    optional = [box for strip in rules.strips if not strip.scores for box in strip.ids]
    if missing := [box for box in rules.boxes if box not in boxes and box not in optional]:
        raise UsageError(f'"boxes.{missing[0]}" is missing')
    totals = _rects("totals", data.get("totals", {}), TOTAL_FIELDS)
    rules = _in_printed_order(rules, boxes)
    return Template(data["name"], rules, letter, _rect("block", data.get("block")), boxes, totals)


def _rects(field: str, data: Any, names: tuple[str, ...]) -> dict[str, Rect]:
    if not isinstance(data, dict):
        raise UsageError(f'"{field}" must be an object')
    if unknown := [name for name in data if name not in names]:
        raise UsageError(f'"{field}.{unknown[0]}" is not on a sheet of this variant')
    return {name: _rect(f"{field}.{name}", value) for name, value in data.items()}


def _rect(field: str, value: Any) -> Rect:
    numeric = isinstance(value, list) and all(type(n) in (int, float) for n in value)
    if not (numeric and len(value) == 4 and all(abs(n) < _FARTHEST for n in value)):
        raise UsageError(f'"{field}" must be four numbers: centre x, centre y, width, height')
    if min(value[2:]) <= 0:
        raise UsageError(f'"{field}" must have a width and a height above 0')
    return tuple(map(float, value))


def _in_printed_order(rules: Variant, boxes: dict[str, Rect]) -> Variant:
    numbers, above = [], -math.inf
    for row in rules.rows:
        order = sorted(row.numbers, key=lambda number: boxes[f"{row.id}-{number}"][0])
        line = [*(f"{row.id}-{number}" for number in order), row.lock]
        for before, box in pairwise(line):
            if boxes[box][0] - boxes[before][0] < boxes[before][2] / 2:
                raise UsageError(f'"boxes.{box}" must lie to the right of "{before}"')
        for box in line:
            if boxes[box][1] <= above:
                raise UsageError(f'"boxes.{box}" must lie below the row above it')
        above = max(boxes[box][1] for box in line)
        numbers.append(tuple(order))
    return rules.renumbered(tuple(numbers))


@cache
def shipped_templates(variant: str = "*") -> tuple[Template, ...]:
    package = Path(__file__).parents[2]
    # The wheel has them inside the package; a checkout has them beside it.
    folder = next(f for f in (package / "templates", package.parent / "templates") if f.is_dir())
    return tuple(load_template(path) for path in sorted(folder.glob(f"{variant}-*.json")))


def nearest_template(rules: Variant, centres: dict[str, Array]) -> Template | None:
    """The shipped edition whose penalty and total boxes lie where these picture points do."""
    distances = {}
    editions = shipped_templates(rules.key)
    for n, template in enumerate(editions):
        if PENALTIES[0] in centres:
            to_template = quad_to_quad(frame_of(rules, centres), template.frame)
            known = {box: template.boxes[box] for box in PENALTIES} | template.totals
            names = [name for name in known if name in centres]
            seen = project(to_template, np.array([centres[name] for name in names]))
            apart = seen - np.array([known[name][:2] for name in names])
            distances[n] = float(np.linalg.norm(apart, axis=1).mean())
    best = min(distances, key=distances.__getitem__, default=None)
    return None if best is None or distances[best] > _SAME_EDITION else editions[best]
