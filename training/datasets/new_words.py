"""Words that nobody wrote, in real hands. The reader would learn the few scans by heart."""

import string
from difflib import SequenceMatcher
from itertools import pairwise

import cv2
import numpy as np

from sheetscan.rules.spelling import plain_letters
from sheetscan.vision.arrays import Array
from sheetscan.vision.decide.players import best_spelling
from sheetscan.vision.platform import networks
from sheetscan.vision.platform.imaging import shrink
from sheetscan.vision.read.names import letter_starts
from sheetscan.vision.views import WORD_HEIGHT
from training.synth.canvas import lettering
from training.synth.materials import Materials, WordScan
from training.synth.rng import Rng
from training.synth.words import made_up_name

_WRITERS, _WORDS_A_WRITER = 16, 50
_LONGEST = 11
"""Letters. Longer scans are street names, too small to read where a first name fits."""
_MARGIN = 16
_HEIGHT, _BODY = 96, 7
"""Pixels of a piece's picture, and of the spread of its word's ink around the middle line."""

Piece = tuple[str, Array]


def new_words(rng: Rng, materials: Materials) -> list[WordScan]:
    """Pieces of one writer's words joined anew, some whole scans, and words in script fonts."""
    words, draws = [], min(_WRITERS, len(materials.words))
    for writer in dict.fromkeys(rng.choice(materials.words).writer for _ in range(draws)):
        own = [word for word in materials.words if word.writer == writer]
        own = rng.sample(own, min(len(own), _WORDS_A_WRITER))
        if cut := [pieces for word in own if (pieces := _pieces(word))]:
            words += [WordScan(*_joined(rng, cut), writer) for _ in own]
        words += [word for word in own if len(word.text) <= _LONGEST and rng.maybe(0.5)]
    for _ in range(_WRITERS * _WORDS_A_WRITER // 2 * bool(materials.handwriting)):
        letters = [
            rng.choice(string.ascii_lowercase) if rng.maybe(0.15) else letter
            for letter in made_up_name(rng)
        ]
        text, font = "".join(letters).title(), rng.choice(materials.handwriting)
        words.append(WordScan(text, lettering(font, text), font))
    return words


def _pieces(word: WordScan) -> list[Piece]:
    """Cut between any two letters that the draft reads right. None if the label seems wrong."""
    text, scan = plain_letters(word.text), _upright(word.picture)
    letters, zoom = _read(scan)
    match = SequenceMatcher(None, text, best_spelling(letters))
    if match.ratio() < 0.6:
        return []
    places = (np.flatnonzero(letter_starts(letters)) * 4 + 3 - _MARGIN) / zoom
    ink, cuts = scan.sum(0, float), [(0, 0)]
    for first, read, count in match.get_matching_blocks():
        for n in range(1, count):
            left, right = places[read + n - 1 : read + n + 1]
            off_middle = (np.arange(len(ink)) - (left + right) / 2) / (right - left)
            column = int(np.argmin(ink / ink.mean() + 9 * off_middle**2))
            sharp_s = text[first + n - 1 : first + n + 1] == "ss" and "ß" in word.text
            if cuts[-1][1] < column and not sharp_s:
                cuts.append((first + n, column))
    cuts.append((len(text), len(ink)))
    level, zoom = _levelled(scan)
    return [
        (text[a:b], level[:, round(left * zoom) : round(right * zoom)])
        for (a, left), (b, right) in pairwise(cuts)
    ]


def _upright(scan: Array) -> Array:
    """Else a cut would take the top off a slanted l."""
    height, width = scan.shape
    sheared = (
        cv2.warpAffine(
            scan, np.array([[1, lean, max(0, -lean) * height], [0, 1, 0]]), (width + height, height)
        )
        for lean in np.arange(-0.2, 0.8, 0.1)
    )
    return _cropped(max(sheared, key=lambda each: (each.sum(0, float) ** 2).sum()))


def _cropped(picture: Array) -> Array:
    x, y, width, height = cv2.boundingRect(picture // 64)
    return picture[y : y + height, x : x + width]


def _read(scan: Array) -> tuple[Array, float]:
    """The logits of the letters along a scan, and the zoom at which it was seen."""
    zoom = (WORD_HEIGHT - 6) / len(scan)
    small = shrink(scan, (round(scan.shape[1] * zoom), WORD_HEIGHT - 6))
    padded = np.pad(small, ((3, 3), (_MARGIN, _MARGIN + -small.shape[1] % 8)))
    view = np.dstack([(220 - padded * 0.7).astype(np.uint8)] * 3)
    return networks.run("draft-letters", views=view[None])[0][0], zoom


def _levelled(scan: Array) -> tuple[Array, float]:
    """With its small letters at one place and size, and the zoom. Each scan fills its height."""
    shares = np.cumsum(scan.sum(1, float))
    top, bottom = np.interp([0.25, 0.75], shares / shares[-1], np.arange(len(scan)))
    zoom = float(np.clip(2 * _BODY / (bottom - top + 1), 0.7, 1.8))
    matrix = np.array([[zoom, 0, 0], [0, zoom, _HEIGHT / 2 - zoom * (top + bottom) / 2]])
    return cv2.warpAffine(scan, matrix, (round(scan.shape[1] * zoom), _HEIGHT)), zoom


def _joined(rng: Rng, words: list[list[Piece]]) -> tuple[str, Array]:
    """It begins as one word does, and goes on with short runs from others."""
    wanted, pieces = rng.randint(3, 9), rng.choice(words)[: rng.randint(1, 3)]
    while sum(len(text) for text, _ in pieces) < wanted:
        word = rng.choice(words)
        start = rng.randrange(len(word) > 1, len(word))
        pieces += word[start : start + rng.randint(1, 3)]
    texts, pictures = zip(*pieces, strict=True)
    picture, lean = np.hstack(pictures), rng.triangular(-0.1, 0.6, 0)
    leaning = np.array([[1, -lean, _HEIGHT * max(0, lean)], [0, 1, 0]])
    size = picture.shape[1] + _HEIGHT, _HEIGHT
    return "".join(texts), _cropped(cv2.warpAffine(picture, leaning, size))
