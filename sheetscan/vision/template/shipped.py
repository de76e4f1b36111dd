"""The editions whose geometry comes with sheetscan."""

from functools import cache
from pathlib import Path

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array, project, quad_to_quad
from sheetscan.vision.decide import thresholds
from sheetscan.vision.template.model import Template, frame_of, load_template


@cache
def shipped_templates(variant: str = "*") -> tuple[Template, ...]:
    package = Path(__file__).parents[2]
    # The wheel has them inside the package; a checkout has them beside it.
    folder = next(f for f in (package / "templates", package.parent / "templates") if f.is_dir())
    return tuple(load_template(path) for path in sorted(folder.glob(f"{variant}-*.json")))


def own_template(variant: str) -> Template | None:
    return next((t for t in shipped_templates(variant) if t.name == f"{variant}-sheetscan"), None)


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
    return None if best is None or distances[best] > thresholds.SAME_EDITION else editions[best]
