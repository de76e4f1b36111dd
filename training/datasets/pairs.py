"""The examiner's records: boxes that the ink reader is unsure of, each beside an empty one."""

from collections.abc import Iterator

import numpy as np

from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.read.blank_reference import paired_view
from sheetscan.vision.read.ink import read_ribbon
from sheetscan.vision.read.second_look import UNSURE, unsureness
from training.datasets.records import UNKNOWN, jittered
from training.datasets.ribbons import labelled_ribbon
from training.synth.paper import Paper
from training.synth.placement import Placement
from training.synth.rng import Rng
from training.synth.scenes import Photo

_MOST = {"unsure": 12, "struck": 3, "cross": 3, "other": 2}
"""Boxes of one sheet, by what the ink reader makes of them."""


def pair_records(
    rng: Rng, photo: Photo, paper: Paper, placement: Placement
) -> Iterator[tuple[Array, Array, int]]:
    """The choice never looks at the truth, or a clear sign would teach that it is another."""
    (ribbon, _, truth, tiles, _), boxes = labelled_ribbon(rng, photo, paper, placement)
    places = np.array(list(boxes))
    output, _, _ = read_ribbon(ribbon[:, : tiles * views.TILE_SIZE[0]].copy(), places)
    signs = softmax(output[:, outputs.INK_SIGN])
    kinds = np.array([s if s in _MOST else "other" for s in outputs.SIGNS], object)[signs.argmax(1)]
    kinds[unsureness(signs) > UNSURE] = "unsure"
    clear = ((truth["hidden"] < 0.1) & (truth["sign"] != UNKNOWN))[places]
    names = list(boxes.values())
    poses = jittered(rng, placement.poses([paper.boxes[box] for box in names]))
    empty = [n for n in np.flatnonzero(clear) if paper.sign(names[n]) == "nothing"]
    for kind, most in _MOST.items():
        some = np.flatnonzero(clear & (kinds == kind)).tolist()
        for n in rng.sample(some, min(most, len(some))):
            printed = paper.printed.get(names[n])
            alike = [poses[m] for m in empty if m != n and paper.printed.get(names[m]) == printed]
            view = paired_view(photo.pyramid, poses[n], rng.choice(alike) if alike else None)
            yield view, signs[n], truth["sign"][places[n]]
