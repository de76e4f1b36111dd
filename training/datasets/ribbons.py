"""The ink reader's records: ribbons with their ink layer, and what lies in each box."""

import cv2
import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array
from training.datasets.records import INK_TRUTH, MOST_TILES, UNKNOWN, jittered
from training.synth.paper import Paper
from training.synth.placement import Placement
from training.synth.rng import Rng
from training.synth.scenes import Photo

_NO_INK_OF_ITS_OWN = [UNKNOWN, *map(outputs.SIGNS.index, outputs.NO_MARKS)]
_LEAST_CONTRAST = 0.08


def _layer(photo: Photo, paper: Paper, placement: Placement, tiles: Array) -> Array:
    """The true ink layer under the tiles of a photo."""
    centres = tiles[..., 2]
    axes = [
        placement.on_paper(centres + tiles[..., n] / 2)
        - placement.on_paper(centres - tiles[..., n] / 2)
        for n in (0, 1)
    ]
    middles = paper.canvas.to_pixels(placement.on_paper(centres))
    on_paper = np.stack([*(axis * paper.canvas.scale for axis in axes), middles], -1)
    ink = views.ribbon_view(views.Pyramid(paper.canvas.layer), on_paper)
    cover = np.zeros_like(ink[..., :1])
    if photo.covered.any():
        covered = cv2.merge([photo.covered.astype(np.uint8) * 255] * 3)
        cover = views.ribbon_view(views.Pyramid(covered), tiles)[..., :1]
    layer = np.dstack([np.minimum(ink, 255 - cover), cover])
    zoom = 1 / outputs.LAYER_STRIDE
    return np.asarray(cv2.resize(layer, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))


def _shows(view: Array, layer: Array, place: int) -> bool:
    """Whether a box's mark is darker than the ground beside its strokes. A filter may wipe it."""
    width, stride = views.TILE_SIZE[0], outputs.LAYER_STRIDE
    left = place * width + width // 2
    pixels = view[8:-8, left : left + width].astype(np.float32)
    mark = cv2.resize(layer[:, left // stride : (left + width) // stride, 0], (width, len(view)))[
        8:-8
    ]
    core, bare = mark > 0.7 * mark.max(), mark < 0.15 * mark.max()
    ground = bare & (cv2.dilate(core.astype(np.uint8), np.ones((7, 7), np.uint8)) > 0)
    if not ground.any():
        return bool(core.any())
    ink, paper = np.median(pixels[core], 0), np.median(pixels[ground], 0)  # not the print
    return bool((np.abs(paper - ink) / (paper + 20)).max() > _LEAST_CONTRAST)


def labelled_ribbon(
    rng: Rng, photo: Photo, paper: Paper, placement: Placement
) -> tuple[tuple[Array, Array, Array, int, bool], dict[int, str]]:
    """The record, and the box at each place. A variant with more than fit loses some lines."""
    variant = paper.variant
    lines = [*variant.lines, *(strip.ids for strip in variant.strips)]
    lines = [line for line in rng.sample(lines, len(lines)) if line[0] in paper.boxes]
    lines.insert(rng.randint(0, 2), PENALTIES)
    boxes = [box for line in lines for box in line]
    poses = placement.poses([paper.boxes[box] for box in boxes])
    ends = np.cumsum([len(line) for line in lines[:-1]])
    tiles, places = views.tiles_of(np.split(jittered(rng, poses, wobble=0.004), ends))
    tiles, truth = tiles[:MOST_TILES], np.zeros(MOST_TILES, INK_TRUTH)
    truth["sign"] = UNKNOWN
    placed = {}
    for box, place, hidden in zip(boxes, places, photo.hidden_share(poses), strict=True):
        if place < MOST_TILES - 1:
            placed[place] = box
            entry = truth[place]
            entry["sign"], entry["hidden"] = outputs.SIGNS.index(paper.sign(box)), hidden
            if ink := paper.ink.get(box):
                entry["pen"] = ink.pen.look
                entry["additions"] = ink.second_pen, ink.ring, ink.second_cross
    view, layer = (
        np.pad(each, ((0, 0), (0, each.shape[1] // len(tiles) * (MOST_TILES - len(tiles))), (0, 0)))
        for each in (
            views.ribbon_view(photo.pyramid, tiles),
            _layer(photo, paper, placement, tiles),
        )
    )
    for place in np.flatnonzero(
        ~np.isin(truth["sign"], _NO_INK_OF_ITS_OWN) & (truth["hidden"] < 0.3)
    ):
        if not _shows(view, layer, int(place)):  # it would teach to see marks in empty boxes
            truth[place]["sign"] = UNKNOWN
    return (view, layer, truth, len(tiles), paper.notes.get("games") == "two"), placed
