"""Handwritten words: real scans, recorded letters, script fonts, and letters of our own."""

import string
from dataclasses import replace

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas, Rect, lettering, turned
from training.synth.materials import Materials
from training.synth.other_shapes import figure
from training.synth.pens import WRITING, Pen
from training.synth.rng import Rng
from training.synth.shapes import smooth

# Forms of each letter, parted by "|", in the notation of `other_shapes.figure`.
_CAPITALS = """09 40,40 99/25 75|09 13 40 73 89/15 85
10 19/10 61 63 24,24 76 78 19|19 10,10 71 34,34 86 68 29
81 40 04 38 88
10 19/10 62 85 68 19
80 10,10 19,19 89/14 64|81 40 12 44,44 16 39 88
19 10,10 80/14 64
81 40 04 38 87,87 85,85 45|71 40 04 38 74,74 79
10 19/80 89/15 85
40 49|40 49/10 70/19 79
70 77 49 17|20 70,70 77 49 17
10 19/80 15,15 89
10 19,19 89
09 10,10 46,46 80,80 99|09 20,20 49,49 70,70 99
19 10,10 89,89 80
50 12 16 49 86 83 40
19 10,10 61 83 55 15
50 12 16 49 86 83 40/56 99
19 10,10 61 63 14,14 89
81 40 12 44 86 58 18
00 90/40 49
10 16 49 76 80|10 16 39 75 80,80 89
00 49,49 90
00 29,29 43,43 79,79 90
10 89/80 19
00 45,45 90/45 49|10 23 54 80,80 49
10 80,80 19,19 89|10 80,80 19,19 89/25 75"""
_SMALL = """71 30 05 38 72,72 70,70 78 99|21 50 72 79,79 75 25 18 49 77
10 19,19 26 54 86 68 19|06 41 30 15 38 76 54,54 84
81 40 04 38 88
75 34 07 39 76,76 70,70 79
15 64 71 40 04 38 88
71 50 32 39/04 64|06 52 40 33 39/15 65
71 30 03 35 71,71 77 49 18
10 19,19 26 54 76 79
43 49/40 41
52 57 39 18/50 51
10 19/74 16,16 79
40 49|08 53 40 24 38 79
00 09,09 12 30 43 49,49 52 70 93 99
10 19,19 23 50 83 89
50 12 16 49 86 83 40
10 19/11 50 82 55 14
71 30 03 35 71,71 79
10 19,19 23 50 81|09 30,30 61,61 68 99
81 40 12 44 86 58 18|09 50,50 86 59 28
30 37 59 88/03 73
10 16 39 75 80,80 89
00 49,49 90
00 29,29 43,43 79,79 90
10 89/80 19
00 45/80 29|10 14 44 70,70 77 49 18
10 80,80 19,19 89"""
_FORMS = dict(zip(string.ascii_letters, f"{_SMALL}\n{_CAPITALS}".splitlines(), strict=True))
_ONSETS = "b br c ch cl d dr f fr g gr h j k kl l l m m n n p ph qu r r s sch st t th v w x y z"
_VOWELS = "a a a a e e e e i i i o o o u u y ie ia ei au ee oe ou ae"
_CODAS = "n n nn l ll r s ss m t tt x k ck d f ff ph rt nd rg ke z b p h w"


def made_up_name(rng: Rng) -> str:
    """Syllables by chance, so that a reader learns letters, and no list of names."""
    parts = [
        rng.choice(sounds.split()) * rng.maybe(often)
        for _ in range(rng.pick({1: 25, 2: 57, 3: 18}))
        for sounds, often in ((_ONSETS, 0.8), (_VOWELS, 1), (_CODAS, 0.35))
    ]
    name = "".join(parts).title()
    return name if 2 < len(name) < 11 else made_up_name(rng)


class WordWriter:
    """One person's way of writing words."""

    def __init__(self, rng: Rng, materials: Materials, pen: Pen) -> None:
        self.rng, self.materials, self.pen = rng, materials, pen
        stocks = {
            "scan": materials.words,
            "recorded": materials.letters,
            "script": materials.scripts,
        }
        self.source = rng.pick(materials.word_sources | {s: 0 for s in stocks if not stocks[s]})
        self.writer = rng.choice(sorted(materials.letters) or [""])
        self.capitals = rng.maybe(0.35)
        self.joins = rng.uniform(0.3, 1) * (not self.capitals and rng.maybe(0.35))
        self.small, self.gap = rng.uniform(0.45, 0.78), rng.triangular(-0.04, 0.3, 0.1)
        self.slant, self.stretch = rng.gauss(0.06, 0.17), rng.spread(0.7, 1.3)

    def write(
        self, canvas: Canvas, room: Rect, text: str | None = None, angle: float = 0
    ) -> tuple[str, Rect]:
        """As high as `room` and no wider. Gives the text, and the room that it took when level."""
        rng, materials = self.rng, self.materials
        scanned = self.source == "scan" and text is None
        text = text or made_up_name(rng)
        text = text.upper() if self.capitals else text
        if scanned:
            text, scan, _ = rng.choice(materials.words)
            scan = scan if materials.held_out else _bent(rng, scan)
        elif scanned := self.source == "script":
            scan = _bent(rng, lettering(rng.choice(materials.scripts), text))
        if scanned:
            extent = np.array(scan.shape[::-1], float)
        else:
            strokes = self._strokes(text)
            low, high = np.vstack(strokes).min(0), np.vstack(strokes).max(0)
            extent = high - low
        across = min(room.h / extent[1] * self.stretch, room.w / extent[0])
        scale = np.array([across, min(room.h / extent[1], 1.5 * across)])
        wide, height = extent * scale
        middle = np.array([room.x + rng.uniform(-0.5, 0.5) * (room.w - wide), room.y])
        linear = turned(np.array([[scale[0], 0], [-self.slant * scale[1], scale[1]]]), angle)
        pen = replace(self.pen, width=min(self.pen.width, height * 0.13))
        if scanned:
            bold = cv2.dilate(scan, np.ones((2, 2), np.uint8)) if rng.maybe(0.4) else scan
            pen.stamp(rng, canvas, bold, np.column_stack([linear.T, middle]), WRITING)
        else:
            pen.draw(
                rng, canvas, [(s - (low + high) / 2) @ linear + middle for s in strokes], WRITING
            )
        return text, Rect(middle[0], middle[1], wide, height)

    def _strokes(self, text: str) -> list[Array]:
        """A capital is 1 high."""
        rng, strokes, x, end = self.rng, list[Array](), 0.0, None
        for letter in text:
            if letter not in _FORMS:
                x, end = x + 0.45, None
                continue
            glyph = self._glyph(letter)
            across = np.vstack(glyph)[:, 0]
            glyph = [stroke + (x - across.min(), 0) for stroke in glyph]
            if end is not None and rng.maybe(self.joins):
                strokes.append(smooth(np.array([end, (end + glyph[0][0]) / 2 + 0.04, glyph[0][0]])))
            strokes += glyph
            x, end = x + np.ptp(across) + self.gap + rng.gauss(0, 0.03), max(glyph, key=len)[-1]
        return strokes

    def _glyph(self, letter: str) -> list[Array]:
        rng, letters = self.rng, self.materials.letters
        top = -1 if letter.isupper() or letter in "bdfhkl" else -self.small
        top -= 0.28 * (letter in "ijt")
        bottom = 0.4 * (letter in "gjpqy")
        if self.source in ("recorded", "scan"):
            glyph = rng.choice(letters[self.writer].get(letter) or letters[""][letter])
        else:
            wide = 0.7 * (1.4 if letter in "mwMW" else 1) * (1.25 if bottom - top < 0.8 else 0.9)
            form = rng.choice(_FORMS[letter].split("|"))
            glyph = [stroke * (wide, 1) for stroke in figure(rng, form, rng.uniform(0.15, 0.5))]
        points = np.vstack(glyph)
        extent = np.ptp(points, axis=0)
        size = (bottom - top) * rng.uniform(0.88, 1.12) / max(extent[1], 0.55 * extent[0])
        shape = (np.eye(2) + rng.normal(2, 2) * 0.06) * size
        middle = (0, (top + bottom) / 2 + rng.gauss(0, 0.035))
        return [(stroke - points.min(0) - extent / 2) @ shape + middle for stroke in glyph]


def _bent(rng: Rng, scan: Array) -> Array:
    """A font's letters are all alike, and so is a scan each time. A hand's never are."""
    scan = np.pad(scan, 4)
    places, (height, width) = np.indices(scan.shape, np.float32), scan.shape
    xs, ys = (np.asarray(places[axis] + rng.clouds(height, width, 22) * 1.6) for axis in (1, 0))
    return np.asarray(cv2.remap(scan, xs, ys, cv2.INTER_LINEAR))
