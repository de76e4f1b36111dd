"""The ink of a sheet, small enough to store with its reading. docs/formats.md has the format."""

import base64
import struct
import zlib
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.variants import Variant
from sheetscan.vision.arrays import Array
from sheetscan.vision.read.ink import PATCH, Ink

INKED = 0.04
"""From this share of a box's middle on, ink is more than a speck."""
_VERSION = "1:"
_HEAD = struct.Struct("<IBB")
_LINE, _SLOTS = 16, 80
SIDE = PATCH // 2
_FAINTEST = 0.1
"""Each patch is scaled to its darkest pixel, or to this: pencil has a shape too."""
UNSEEN, BARE, STROKES, MARK = range(4)


@dataclass(frozen=True, eq=False)
class Fingerprint:
    photo: int
    """A checksum of the photo's pixels."""
    number: int
    """Of the sheet in that photo."""
    clarity: int
    """How many blurs fit into a column."""
    slots: Array
    """What each place shows: 16 for each row from the top, and then the penalties."""
    patches: Array
    """(slots with ink, SIDE, SIDE), from 0 to 15."""

    @cached_property
    def inked(self) -> Array:
        return np.flatnonzero(self.slots >= STROKES)

    @cached_property
    def places(self) -> dict[int, int]:
        """The slots with a MARK, and the BARE ones, as bits."""
        return {
            kind: sum(1 << n for n in np.flatnonzero(self.slots == kind).tolist())
            for kind in (MARK, BARE)
        }

    def encode(self) -> str:
        levels = np.concatenate([self.slots, self.patches.ravel()])
        packed = (levels[::2] + 16 * levels[1::2]).tobytes()
        data = _HEAD.pack(self.photo, self.number, self.clarity) + zlib.compress(packed, 9)
        return _VERSION + base64.b64encode(data).decode()


@lru_cache(maxsize=128)
def decode(text: str | None) -> Fingerprint | None:
    """None for a reading that has none, or one of another version."""
    if not text or not text.startswith(_VERSION):
        return None
    try:
        data = base64.b64decode(text.removeprefix(_VERSION))
        packed = zlib.decompressobj().decompress(data[_HEAD.size :], _SLOTS * SIDE**2)
        high, low = np.divmod(np.frombuffer(packed, np.uint8), 16)
        levels = np.column_stack([low, high]).ravel()
        slots = levels[:_SLOTS].reshape(_SLOTS)
        patches = levels[_SLOTS:].reshape(int((slots >= STROKES).sum()), SIDE, SIDE)
        photo, number, clarity = _HEAD.unpack_from(data)
    except (ValueError, zlib.error, struct.error):
        return None
    return Fingerprint(photo, number, clarity, slots, patches)


def slots_of(rules: Variant) -> dict[str, int]:
    """By place, so that a paper is known whichever variant it was taken for."""
    lines = [*map(rules.line, rules.printed_rows), PENALTIES]
    return {box: _LINE * n + at for n, line in enumerate(lines) for at, box in enumerate(line)}


def take_fingerprint(
    ink: Ink, marked: frozenset[str], rules: Variant, photo: int, number: int, blur: float
) -> Fingerprint:
    """`blur` is in columns."""
    some = ink.amount("mark") + ink.amount("passing") + ink.amount("writing") > INKED
    slots, patches = np.zeros(_SLOTS, np.uint8), []
    place = {box: n for n, box in enumerate(ink.ids) if box not in ink.out_of_sight}
    for box, slot in slots_of(rules).items():
        if box in place:
            slots[slot] = MARK if box in marked else STROKES if some[place[box]] else BARE
            patches += [place[box]] * int(slots[slot] >= STROKES)
    return Fingerprint(photo, number, min(round(1 / blur), 255), slots, _levels(ink.layer[patches]))


def _levels(layer: Array) -> Array:
    fine = (layer[..., 0] + layer[..., 1] + layer[..., 2]).clip(0, 1)
    lines = fine[:, ::2] + fine[:, 1::2]
    strokes = (lines[..., ::2] + lines[..., 1::2]) / 4
    darkest = np.maximum(strokes.max((1, 2), keepdims=True), _FAINTEST)
    return np.asarray(strokes / darkest * 15 + 0.3).astype(np.uint8)
