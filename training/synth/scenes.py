"""Whole photos: sheets on a table, with clutter, under some light."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from sheetscan.vision.arrays import Array
from sheetscan.vision.views import Pyramid
from training.synth.camera import Exposure, expose
from training.synth.canvas import Canvas
from training.synth.flat_covers import slip, smear
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.placement import Placement, place
from training.synth.rng import WHITE, Rng
from training.synth.table_tops import cast_shadow, drop_object, table_top

_SAMPLES = np.array(
    [[x, y, 1] for x in np.linspace(-0.4, 0.4, 5) for y in np.linspace(-0.4, 0.4, 5)]
)
_OBJECTS = {"die": 11, "thumb": 5, "pen": 2, "thing": 3}
_COVERS: dict[Callable[[Rng, Array, Array, Array, float], None], float] = {
    partial(drop_object, kind): often for kind, often in _OBJECTS.items()
}
_COVERS |= {slip: 9, smear: 5}


@dataclass
class Photo:
    picture: Array
    covered: Array
    """(height, width): true where something lies on the paper."""
    clear: Array
    """(height, width): the share of contrast that glare has left."""
    on_top: Placement | None
    """A paper that hides a part of the others."""

    @cached_property
    def pyramid(self) -> Pyramid:
        return Pyramid(self.picture)

    def hidden_share(self, poses: Array) -> Array:
        """How much of each box is covered, whited out or beyond the picture's edge."""
        x, y = np.round(poses @ _SAMPLES.T).astype(int).transpose(1, 0, 2)
        height, width = self.covered.shape
        outside = (x < 0) | (y < 0) | (x >= width) | (y >= height)
        x, y = x.clip(0, width - 1), y.clip(0, height - 1)
        washed = ((0.3 - self.clear[y, x]) / 0.2).clip(0, 1)
        return np.asarray(np.maximum(outside | self.covered[y, x], washed).mean(1))


def random_angle(rng: Rng) -> float:
    angle = rng.choice([0, 0, 0, 1, 2, 3]) * math.pi / 2 + rng.gauss(0, 0.12)
    return rng.uniform(0, 2 * math.pi) if rng.maybe(0.3) else angle


def random_placement(rng: Rng, canvas: Canvas, angle: float | None = None) -> Placement:
    angle = random_angle(rng) if angle is None else angle
    tilt = rng.uniform(25, 52) if rng.maybe(0.22) else rng.uniform(0, 25)
    curl = rng.uniform(0.2, 0.7) if rng.maybe(0.22) else rng.uniform(0, 0.1)
    return place(rng, canvas, angle, math.radians(tilt), curl)


def random_exposure(rng: Rng, column: float) -> Exposure:
    """Light and focus for a readable photo with `column` pixels to a column."""
    look = rng.pick(
        {"photo": 88, "colourless": 2, "black-and-white": 3, "enhanced": 3, "screen": 4}
    )
    if look in ("black-and-white", "enhanced"):
        return Exposure(look=look, threshold=rng.uniform(0.5, 0.8))
    return Exposure(
        look=look,
        shadow=rng.uniform(0.25, 0.68) * rng.maybe(0.28),
        dim=rng.maybe(0.16),
        glare=rng.uniform(0.3, 0.68) * rng.maybe(0.13),
        defocus=column * rng.spread(0.004, 0.028),
        shake=column * rng.uniform(0.03, 0.1) * rng.maybe(0.15),
        quality=rng.randint(45, 75) if rng.maybe(0.2) else rng.randint(75, 96),
    )


def fit_into(rng: Rng, placement: Placement, area: Array, share: float) -> None:
    """Put the paper somewhere in `area` (left, top, right, bottom), filling `share` of it."""
    outline = placement.outline()
    room, extent = area[2:] - area[:2], np.ptp(outline, axis=0)
    zoom = float((room / extent).min()) * share
    slack = (room - extent * zoom) * (rng.uniform(0.1, 0.9), rng.uniform(0.1, 0.9))
    placement.move(zoom, area[:2] + slack - outline.min(0) * zoom)


def fit_together(placements: list[Placement], size: tuple[int, int], share: float) -> None:
    """Put papers that lie in one plane in the middle of a photo, filling `share` of it."""
    outline = np.vstack([placement.outline() for placement in placements])
    zoom = float((size / np.ptp(outline, axis=0)).min()) * share
    for placement in placements:
        placement.move(zoom, (size - (outline.min(0) + outline.max(0)) * zoom) / 2)


def box_centres(paper: Paper, placement: Placement) -> Array:
    return placement.points(np.array([rect[:2] for rect in paper.boxes.values()]))


def shoot(
    rng: Rng,
    materials: Materials,
    size: tuple[int, int],
    placements: list[Placement],
    exposure: Exposure,
    spots: Array,
    covers: int = 0,
    on_top: Placement | None = None,
) -> Photo:
    """A photo of `size` (width, height), with `covers` objects on some of the pixels `spots`."""
    width, height = size
    scene = table_top(rng, materials, height, width)
    column = placements[0].column() if placements else width / 20
    covered = np.zeros((height, width), np.uint8)
    for _ in range(rng.choice([0, 0, 2, 4, 6])):
        spot = np.array([rng.uniform(0, width), rng.uniform(0, height)])
        drop_object(rng.pick({"die": 7, "pen": 3}), rng, scene, covered, spot, column)
    covered[:] = 0
    for placement in placements:
        placement.lay_on(scene)
    if on_top:
        if rng.maybe(0.7):
            cast_shadow(rng, Canvas(scene, 1), on_top.outline(), column * rng.uniform(0.1, 0.6))
        on_top.lay_on(scene)
        Canvas(covered, 1).polygon(on_top.outline(), WHITE)
    for _ in range(covers):
        spot = spots[rng.randrange(len(spots))] + rng.normal(2) * 0.2 * column
        rng.pick(_COVERS)(rng, scene, covered, spot, column)
    picture, clear = expose(rng, scene, exposure, spots, column)
    return Photo(picture, covered > 127, clear, on_top)


def sheet_underneath(rng: Rng, blank: Canvas, top: Placement) -> Placement:
    """Another sheet of the pad, of which an edge shows."""
    offset = rng.normal(2).clip(-1, 1) * 0.4
    offset[rng.choice([0, 1, 1])] = rng.choice([-1, 1]) * rng.uniform(0.6, 2.4)
    return top.beside(blank, offset, rng.gauss(0, 0.04))


def stack_underneath(rng: Rng, paper: Canvas, top: Placement) -> list[Placement]:
    """The lowest first. Most stick out above, where their first rows seem to be the top sheet's."""
    offset, stack = np.zeros(2), list[Placement]()
    for _ in range(rng.pick({1: 3, 2: 1})):
        offset = offset + (rng.gauss(0, 0.4), rng.pick({-1: 5, 1: 1}) * rng.uniform(0.6, 2.6))
        stack.insert(0, top.beside(paper, offset, rng.gauss(0, 0.04)))
    return stack


def sheet_on_top(rng: Rng, other: Canvas, below: Placement, askew: float = 1) -> Placement:
    """A paper that hides a corner, an end or the foot of a sheet.

    With a small `askew` the two are fanned out neatly, so that their rows seem to run on.
    """
    half = np.array(other.pixels.shape[1::-1]) / other.scale / 2
    hidden = np.array([rng.uniform(1.5, 7), rng.uniform(1.5, 4.5)])
    offset = (below.half + half - hidden) * (rng.pick({1: 7, -1: 3}), rng.pick({1: 8, -1: 2}))
    if (axis := rng.choice([0, 1, 1, None, None])) is not None:
        offset[axis] = rng.gauss(0, askew)
    return below.beside(other, offset, rng.gauss(0, 0.15 * askew) + math.pi * rng.maybe(0.1))
