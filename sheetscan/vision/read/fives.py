"""A 5 in a penalty box is one penalty. Another number there may be their count, or their sum."""

from sheetscan.rules.boxes import PENALTIES
from sheetscan.vision.arrays import Array
from sheetscan.vision.detect.box_ids import NamedBoxes
from sheetscan.vision.outputs import SIGNS
from sheetscan.vision.read.totals import read_fields
from sheetscan.vision.views import Pyramid

WORTH_SPELLING = 0.1
_FIVE = SIGNS.index("five")
_WRITTEN = [_FIVE, SIGNS.index("writing")]


def spell_fives(pyramid: Pyramid, boxes: NamedBoxes, sign: Array) -> Array:
    """Adds the digit reader's word. The ink's readers learn in mirrors, and take a 3 for a 5."""
    places = {
        box: n
        for n, box in enumerate(boxes.ids)
        if box in PENALTIES and sign[n, _FIVE] > WORTH_SPELLING
    }
    if not places:
        return sign
    poses, sign = {box: boxes.seen.poses[n] for box, n in places.items()}, sign.copy()
    for box, numbers in read_fields(pyramid, poses, {box: {5} for box in poses}).items():
        first, five = sign[places[box], _WRITTEN], numbers.get(5, 0)
        both = (first + 1e-6) * (five, 1 - five)
        sign[places[box], _WRITTEN] = both * first.sum() / both.sum()
    return sign
