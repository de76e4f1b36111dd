"""The editions whose geometry comes with sheetscan."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array, project, quad_to_quad
from sheetscan.vision.template.model import Template, build_template, frame_of

SAME_EDITION = 0.22
"""Columns. The mean distance up to which penalty and total boxes match a template."""


@cache
def shipped_templates(variant: str = "*") -> tuple[Template, ...]:
    package = Path(__file__).parents[2]
    # The wheel has them inside the package; a checkout has them beside it.
    folder = next(f for f in (package / "templates", package.parent / "templates") if f.is_dir())
    paths = sorted(folder.glob(f"{variant}-*.json"))
    return tuple(build_template(json.loads(path.read_bytes())) for path in paths)


def own_template(variant: str) -> Template | None:
    return next((t for t in shipped_templates(variant) if t.name == f"{variant}-sheetscan"), None)


def nearest_template(rules: Variant, centres: dict[str, Array]) -> Template | None:
    """The shipped edition whose penalty and total boxes lie where these picture points do."""
    editions = shipped_templates(rules.key)
    if not editions or PENALTIES[0] not in centres:
        return None
    frame = frame_of(rules, centres)

    def distance(template: Template) -> float:
        known = {box: template.boxes[box] for box in PENALTIES} | template.totals
        names = [name for name in known if name in centres]
        seen = project(quad_to_quad(frame, template.frame), np.array([centres[n] for n in names]))
        return float(np.hypot(*(seen - [known[name][:2] for name in names]).T).sum()) / len(names)

    least, best = min((distance(template), n) for n, template in enumerate(editions))
    return editions[best] if least <= SAME_EDITION else None
