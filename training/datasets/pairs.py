"""The examiner's records: the boxes that a scan would show it, each beside an empty one."""

from collections.abc import Iterator

import numpy as np

from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.read.blank_reference import paired_view
from sheetscan.vision.read.ink import read_ribbon
from sheetscan.vision.read.second_look import boxes_to_examine
from training.datasets.records import UNKNOWN, jittered
from training.datasets.ribbons import labelled_ribbon
from training.synth.paper import Paper
from training.synth.placement import Placement
from training.synth.rng import Rng
from training.synth.scenes import Photo


def pair_records(
    rng: Rng, photo: Photo, paper: Paper, placement: Placement
) -> Iterator[tuple[Array, Array, int, int]]:
    """The choice never looks at the truth, or a clear sign would teach that it is another."""
    (ribbon, _, truth, tiles, _), boxes = labelled_ribbon(rng, photo, paper, placement)
    places = np.array(list(boxes))
    output, _, _ = read_ribbon(ribbon[:, : tiles * views.TILE_SIZE[0]].copy(), places)
    signs = softmax(output[:, outputs.INK_SIGN])
    clear = ((truth["hidden"] < 0.1) & (truth["sign"] != UNKNOWN))[places]
    names = list(boxes.values())
    poses = jittered(rng, placement.poses([paper.boxes[box] for box in names]))
    empty = [n for n in np.flatnonzero(clear) if paper.sign(names[n]) == "nothing"]
    (unsure, sure), sheet = boxes_to_examine(signs, clear), rng.getrandbits(62)
    for n in unsure + sure if unsure else ():
        printed = paper.printed.get(names[n])
        alike = [poses[m] for m in empty if m != n and paper.printed.get(names[m]) == printed]
        view = paired_view(photo.pyramid, poses[n], rng.choice(alike) if alike else None)
        yield view, signs[n], truth["sign"][places[n]], sheet
