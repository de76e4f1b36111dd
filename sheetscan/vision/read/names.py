"""How likely each letter is along the words that are written on a sheet."""

import base64
import zlib
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.detect.align import Alignment
from sheetscan.vision.platform import networks
from sheetscan.vision.views import Pyramid, word_view

PLACES, MOST_WORDS, MOST_LOOKS = 12, 5, 4
WIDER = 1.4
"""The finder's frame may cut the H off a Hanna."""
AS_CLEAR = 0.8
"""Letters. A look that shows this many fewer than the best has lost one."""
WORTH_SHOWING = 0.04
"""A fainter word is tried against the players' names, but is mostly print."""
_EDGES = np.vstack([np.diag([0.3, 0.3, 0.25, 0.25]), np.eye(4) * -0.2])
"""Each moves a frame's left, right, top or bottom outwards, by a share of its size."""
_ROUNDS = 3
_VERSION = "1:"
_STEPS_A_NAT, _LEAST = 4, 55


@dataclass(frozen=True)
class Look:
    """At a word, in one frame."""

    pose: Array
    strength: float
    """How sure the finder was of a written word here."""
    letters: Array
    """(steps, letters): log probabilities."""

    @cached_property
    def clear_letters(self) -> float:
        begins = letter_starts(self.letters)
        return float((np.exp(self.letters.max(1))[begins] ** 2).sum())


Word = list[Look]
"""The clearest first. A reader's slips differ from frame to frame."""


def letter_starts(letters: Array) -> Array:
    """The steps at which a letter of the likeliest spelling begins."""
    path = letters.argmax(1)
    return np.asarray((path > 0) & (np.diff(path, prepend=0) != 0))


def read_words(pyramid: Pyramid, alignment: Alignment) -> list[Word]:
    """The clearest first. A number or print has no letters, and is left out."""
    found = alignment.peaks["word"][:PLACES]
    poses = alignment.poses(found.centres, found.sizes) if len(found) else ()
    words = [
        _clearest([_read(pyramid, pose * (width, 1, 1), strength) for width in (1, WIDER)])
        for pose, strength in zip(poses, found.strength.tolist(), strict=True)
    ]
    words = [word for word in words if (word[0].letters.argmax(1) > 0).sum() > 1]
    words = sorted(words, key=lambda word: -word[0].clear_letters)[:MOST_WORDS]
    return sorted((_reframed(pyramid, w) for w in words), key=lambda word: -word[0].clear_letters)


def _clearest(looks: list[Look]) -> Word:
    looks = sorted(looks, key=lambda look: -look.clear_letters)[:MOST_LOOKS]
    return [look for look in looks if look.clear_letters > looks[0].clear_letters - AS_CLEAR]


def _reframed(pyramid: Pyramid, word: Word) -> Word:
    """Moves the frame's edges for as long as more letters show."""
    for _ in range(_ROUNDS):
        best = word[0]
        moved = [_read(pyramid, _moved(best.pose, *by), best.strength) for by in _EDGES]
        word = _clearest(word + moved)
        if word[0] is best:
            break
    return word


def _moved(pose: Array, left: float, right: float, top: float, bottom: float) -> Array:
    change = [[1 + left + right, 0, (right - left) / 2], [0, 1 + top + bottom, (bottom - top) / 2]]
    return np.asarray(pose @ [*change, [0, 0, 1]])


def _read(pyramid: Pyramid, pose: Array, strength: float) -> Look:
    (steps,) = networks.run("letters", views=word_view(pyramid, pose)[None])
    return Look(pose, strength, np.log(softmax(steps[0].astype(float)) + 1e-12))


def encode_words(words: list[Word]) -> str | None:
    """To be stored with a reading, and scored against any names later. See docs/formats.md."""
    return _VERSION + " ".join(",".join(map(_encode, word)) for word in words) if words else None


def _encode(look: Look) -> str:
    levels = np.minimum(-look.letters * _STEPS_A_NAT + 0.5, _LEAST).astype(np.uint8)
    return base64.b64encode(zlib.compress(levels.tobytes(), 9)).decode()


def decode_words(text: str | None) -> list[list[Array]]:
    """The letters of each word's looks. Nothing for a reading that has none of this version."""
    if not text or not text.startswith(_VERSION):
        return []
    words = text.removeprefix(_VERSION).split()[:MOST_WORDS]
    try:
        return [list(map(_decode, word.split(",")[:MOST_LOOKS])) for word in words]
    except (ValueError, zlib.error):
        return []


def _decode(text: str) -> Array:
    if not (data := zlib.decompressobj().decompress(base64.b64decode(text), 4096)):
        raise ValueError(text)
    return np.frombuffer(data, np.uint8).reshape(-1, len(outputs.LETTERS)) / -_STEPS_A_NAT
