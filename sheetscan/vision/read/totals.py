"""How likely each number is to be the one that is written in a field."""

from collections import defaultdict

import numpy as np

from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.outputs import WRITING
from sheetscan.vision.platform import networks
from sheetscan.vision.views import TOTAL_WIDTHS, Pyramid, total_view

Readings = dict[int | None, float]
"""None stands for empty, struck out, and all else that is no number."""

_BEAM = 12
_NEGLIGIBLE = 5e-4
_OTHER_ZOOMS = (0.88, 1.1)
_CLEAR = 0.9


def read_fields(
    pyramid: Pyramid, poses: dict[str, Array], expected: dict[str, set[int]]
) -> dict[str, Readings]:
    """A field that is neither clearly empty nor clearly as expected is read at three zooms."""
    readings = _read_once(pyramid, poses)
    surprising = [
        name
        for name, chances in readings.items()
        if max(chances.get(number, 0) for number in (None, *expected[name])) < _CLEAR
    ]
    looks = [readings] + [
        _read_once(pyramid, {name: poses[name] * (zoom, zoom, 1) for name in surprising})
        for zoom in _OTHER_ZOOMS
    ]
    return readings | {name: _mean([look[name] for look in looks]) for name in surprising}


def _mean(looks: list[Readings]) -> Readings:
    numbers = dict.fromkeys(number for look in looks for number in look)
    return {number: sum(look.get(number, 0) for look in looks) / len(looks) for number in numbers}


def _read_once(pyramid: Pyramid, poses: dict[str, Array]) -> dict[str, Readings]:
    views = {name: total_view(pyramid, pose) for name, pose in poses.items()}
    readings = {}
    for width in TOTAL_WIDTHS:
        if names := [name for name, view in views.items() if view.shape[1] == width]:
            steps = softmax(networks.run("digits", views=np.stack([views[n] for n in names]))[0])
            for name, each in zip(names, steps, strict=True):
                readings[name] = _numbers(likely_texts(each), signed=name == "total")
    return readings


def likely_texts(steps: Array) -> dict[str, float]:
    """Beam search over (steps, signs) probabilities, adding up all paths that spell one text."""
    beam = {("", 0): 1.0}
    for step in steps.tolist():
        signs = [(sign, chance) for sign, chance in enumerate(step) if chance > _NEGLIGIBLE]
        grown: dict[tuple[str, int], float] = defaultdict(float)
        for (text, last), so_far in beam.items():
            for sign, probability in signs:
                longer = text if sign in (0, last) else text + WRITING[sign]
                grown[longer, sign] += so_far * probability
        beam = {path: chance for path, chance in grown.items() if chance > _NEGLIGIBLE / 5}
        if not 0 < len(beam) <= _BEAM:
            beam = dict(sorted(grown.items(), key=lambda entry: -entry[1])[:_BEAM])
    texts: dict[str, float] = defaultdict(float)
    for (text, _), probability in beam.items():
        texts[text] += probability
    return dict(texts)


def _numbers(texts: dict[str, float], signed: bool) -> Readings:
    numbers: Readings = defaultdict(float)
    for text, probability in texts.items():
        digits = text.removeprefix("-")
        legible = digits.isdigit() and len(digits) <= 3
        numbers[int(text if signed else digits) if legible else None] += probability
    return dict(numbers)
