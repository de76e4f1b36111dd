"""How likely each letter is along the words that are written on a sheet."""

import base64
import zlib
from dataclasses import dataclass

import numpy as np

from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, softmax
from sheetscan.vision.detect.align import Alignment
from sheetscan.vision.platform import networks
from sheetscan.vision.views import Pyramid, word_view

PLACES, MOST_WORDS = 8, 4
WIDTHS = (1, 1.4)
"""Of the finder's frame, which may cut the H off a Hanna."""
_VERSION = "1:"
_STEPS_A_NAT, _LEAST = 4, 63


@dataclass(frozen=True)
class Word:
    pose: Array
    letters: Array
    """(steps, letters): log probabilities."""

    @property
    def clear_letters(self) -> float:
        begins = letter_starts(self.letters)
        return float((np.exp(self.letters.max(1))[begins] ** 2).sum())


def letter_starts(letters: Array) -> Array:
    """The steps at which a letter of the likeliest spelling begins."""
    path = letters.argmax(1)
    return np.asarray((path > 0) & (np.diff(path, prepend=0) != 0))


def read_words(pyramid: Pyramid, alignment: Alignment) -> list[Word]:
    """The clearest first. A number or print has no letters, and is left out."""
    found, words = alignment.peaks["word"][:PLACES], []
    for pose in alignment.poses(found.centres, found.sizes) if len(found) else ():
        looks = (_read(pyramid, pose * (wider, 1, 1)) for wider in WIDTHS)
        words.append(max(looks, key=lambda word: word.clear_letters))
    words = [word for word in words if (word.letters.argmax(1) > 0).sum() > 1]
    return sorted(words, key=lambda word: -word.clear_letters)[:MOST_WORDS]


def _read(pyramid: Pyramid, pose: Array) -> Word:
    (steps,) = networks.run("letters", views=word_view(pyramid, pose)[None])
    return Word(pose, np.log(softmax(steps[0].astype(float)) + 1e-12))


def encode_words(words: list[Word]) -> str | None:
    """To be stored with a reading, and scored against any names later. See docs/formats.md."""
    levels = [
        np.minimum(-word.letters * _STEPS_A_NAT + 0.5, _LEAST).astype(np.uint8) for word in words
    ]
    texts = (base64.b64encode(zlib.compress(each.tobytes(), 9)).decode() for each in levels)
    return _VERSION + " ".join(texts) if words else None


def decode_words(text: str | None) -> list[Array]:
    """Nothing for a reading that has none, or one of another version."""
    if not text or not text.startswith(_VERSION):
        return []
    try:
        parts = map(base64.b64decode, text.removeprefix(_VERSION).split()[:MOST_WORDS])
        levels = [np.frombuffer(zlib.decompressobj().decompress(p, 4096), np.uint8) for p in parts]
        return [
            each.reshape(-1, len(outputs.LETTERS)) / -_STEPS_A_NAT for each in levels if each.size
        ]
    except (ValueError, zlib.error):
        return []
