"""How likely each number is to be the one that is written in a field."""

from collections import defaultdict

import numpy as np

from sheetscan.vision.arrays import Array, median, softmax
from sheetscan.vision.outputs import DIGITS
from sheetscan.vision.platform import networks
from sheetscan.vision.views import TOTAL_WIDTHS, Pyramid, inside_fields, total_views

PLAIN_FIELD = 0.04
"""A share of the paper's light. The faintest of 1,657 simulated numbers took away 0.05."""
CLEAR = 0.9
ZOOM = 1.12
"""Writing that is less surely as expected is also read larger and smaller by this much."""
BEAM = 12
NEGLIGIBLE_SIGN = 5e-4
"""The spellings followed at once, and the least likely sign in them."""

Numbers = dict[int | None, float]
"""How likely a field holds each number, or (None) other writing. The rest is that it is empty."""


def read_fields(
    pyramid: Pyramid, poses: dict[str, Array], expected: dict[str, set[int]]
) -> dict[str, Numbers]:
    """The longer a field is neither clearly empty nor as expected, the more zooms it is read at."""
    views = _views(pyramid, poses)
    insides = inside_fields(list(views.values()), np.reshape(list(poses.values()), (-1, 2, 3)))
    used = {n: views[n] for n, inside in zip(views, insides, strict=True) if not is_plain(inside)}
    looks = {name: [numbers] for name, numbers in _read_once(used).items()}
    for clear, step in ((CLEAR, ZOOM), (0.5, ZOOM**2)):
        unclear = [n for n in looks if _surprises(_mean(looks[n]), expected[n.split()[-1]], clear)]
        for zoom in (1 / step, step) if unclear else ():
            zoomed = _views(pyramid, {name: poses[name] * (zoom, zoom, 1) for name in unclear})
            for name, numbers in _read_once(zoomed).items():
                looks[name].append(numbers)
    return {name: _mean(looks.get(name, [])) for name in poses}


def _surprises(numbers: Numbers, expected: set[int], clear: float) -> bool:
    writing = sum(numbers.values()) > 0.5
    return writing and max(numbers.get(number, 0) for number in expected) < clear


def is_plain(inside: Array) -> bool:
    """The digit reader is slow on an empty field, and can take its outline for writing."""
    pixels = inside.astype(np.float32)
    smooth = (pixels[1:, 1:] + pixels[1:, :-1] + pixels[:-1, 1:] + pixels[:-1, :-1]).reshape(-1, 3)
    paper = median(smooth)
    return bool(np.abs(smooth - paper).max() < PLAIN_FIELD * paper.max())


def _mean(looks: list[Numbers]) -> Numbers:
    numbers = dict.fromkeys(number for look in looks for number in look)
    return {number: sum(look.get(number, 0) for look in looks) / len(looks) for number in numbers}


def _views(pyramid: Pyramid, poses: dict[str, Array]) -> dict[str, Array]:
    views = total_views(pyramid, np.reshape(list(poses.values()), (-1, 2, 3)))
    return dict(zip(poses, views, strict=True))


def _read_once(views: dict[str, Array]) -> dict[str, Numbers]:
    fields = {}
    for width in TOTAL_WIDTHS:
        if names := [name for name, view in views.items() if view.shape[1] == width]:
            (steps,) = networks.run("digits", views=np.stack([views[name] for name in names]))
            for name, each in zip(names, softmax(steps), strict=True):
                fields[name] = numbers_of(likely_texts(each), signed=name == "total")
    return fields


def likely_texts(steps: Array) -> dict[str, float]:
    """Beam search over (steps, signs) probabilities, adding up all paths that spell one text."""
    beam, least = {("", 0): 1.0}, NEGLIGIBLE_SIGN
    # One plain gap between two signs says as much as several.
    plain = steps[:, 1:].max(1) <= least
    steps = steps[~(plain & np.append(True, plain[:-1]))]
    likely: list[list[tuple[int, float]]] = [[] for _ in steps]
    for step, sign in np.argwhere(steps > least).tolist():
        likely[step].append((sign, steps.item(step, sign)))
    for signs in likely:
        grown: dict[tuple[str, int], float] = defaultdict(float)
        for (text, last), so_far in beam.items():
            for sign, probability in signs:
                longer = text if sign in (0, last) else text + DIGITS[sign]
                grown[longer, sign] += so_far * probability
        beam = {path: chance for path, chance in grown.items() if chance > least / 5}
        if not 0 < len(beam) <= BEAM:
            beam = dict(sorted(grown.items(), key=lambda entry: -entry[1])[:BEAM])
    texts: dict[str, float] = defaultdict(float)
    for (text, _), probability in beam.items():
        texts[text] += probability
    return dict(texts)


def numbers_of(texts: dict[str, float], signed: bool) -> Numbers:
    numbers: Numbers = defaultdict(float)
    # What fell out of the beam is a scrawl with many spellings, not an empty field.
    numbers[None] = max(0, 1 - sum(texts.values()))
    for text, probability in texts.items():
        text = text.strip("#") or text  # a number that was struck out, beside the new one
        if digits := text.removeprefix("-"):  # a dash alone says that there is nothing
            legible = digits.isdigit() and len(digits) <= 3
            numbers[int(text if signed else digits) if legible else None] += probability
    return dict(numbers)
