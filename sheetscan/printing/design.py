"""The look of our own sheets."""

import math
import random
from dataclasses import dataclass
from functools import partial
from itertools import pairwise, zip_longest

import segno

from sheetscan.printing.drawing import GREY, INK, WHITE, Pen
from sheetscan.printing.geometry import LEFT, TOP, geometry
from sheetscan.rules.boxes import COLOURS, PENALTIES, BoxGroup
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import Variant, find_variant
from sheetscan.rules.verdict import points
from sheetscan.rules.wording import crosses, word

# Band, cell and number. The bands differ in lightness too, and the numbers stay dark in greyscale.
_PALETTE = {
    "red": ("#d5343a", "#fdf0f0", "#a81d25"),
    "yellow": ("#f5c126", "#fffbea", "#8c6400"),
    "green": ("#379e5c", "#eef9f1", "#17693a"),
    "blue": ("#27559e", "#eef3fc", "#1d4382"),
}


@dataclass(frozen=True)
class Blank:
    """One sheet to print."""

    label: Label
    name: str = ""
    seed: int = 0
    """Picks the order of the numbers, on a variant that has any."""

    @property
    def variant(self) -> Variant:
        variant, rng = find_variant(self.label.variant), random.Random(self.seed)
        if not variant.any_order:
            return variant
        return variant.renumbered([rng.sample(row, len(row)) for row in variant.numbers])


class Design:
    def __init__(self, pen: Pen, blank: Blank, language: str = "en") -> None:
        self.pen, self.blank, self.language = pen, blank, language
        self.word = partial(word, language=language)
        self.initials = dict(zip(COLOURS, self.word("R Y G B").split(), strict=True))
        self.variant = blank.variant
        self.geometry = geometry(self.variant)
        self.boxes = self.geometry.template.boxes
        self.right = LEFT + self.geometry.width - 0.25

    def draw(self) -> None:
        width, height = self.geometry.width, self.geometry.height
        self.pen.box(
            (LEFT + width / 2, TOP + height / 2, width, height), 0.2, None, "#c4c7cc", 0.015
        )
        self._header()
        self._rows()
        self._groups()
        self._decorations()
        self._points_table()
        self._penalties()
        self._totals()
        self._qr()

    def _header(self) -> None:
        pen, label, y = self.pen, self.blank.label, TOP + 0.55
        title = self.word(self.variant.name) + (f"  {label.letter}" if label.letter else "")
        pen.text(title, -0.72, y, 0.32, bold=True, anchor=0, room=4.7)
        if label.seat:
            place = {"Round {}": label.seat.round, "Table {}": label.seat.table}
            note = "  ·  ".join(self.word(text).format(number) for text, number in place.items())
        else:
            two = self.variant.rows[0].closing_count > 1
            note = self.word("{} before a closing number" if two else "{} before the last number")
            note = note.format(crosses(self.variant.lock_after, self.language))
        pen.text(note, -0.72, y + 0.46, 0.2 if label.seat else 0.16, GREY, anchor=0)
        start = self.right - 6.2
        pen.text(self.word("Name"), start - 0.15, y + 0.32, 0.18, GREY, anchor=1)
        pen.shape([(start, y + 0.45), (self.right, y + 0.45)], edge=GREY, width=0.02)
        pen.text(self.blank.name, start + 0.1, y + 0.1, 0.36, bold=True, anchor=0, room=6)

    def _rows(self) -> None:
        pen = self.pen
        for row, band in zip(self.variant.rows, self.geometry.bands, strict=True):
            _, y, _, height = band
            pen.box(band, 0.16, _PALETTE[row.id][0])
            if row.multicoloured:
                pen.box((-0.35, y, 0.8, height), 0.16, _PALETTE[row.colours[0]][0])
                for x, colour in enumerate(row.colours):
                    pen.box((x, y, 1.005, height), 0, _PALETTE[colour][0])
            pen.shape([(-0.69, y - 0.14), (-0.52, y), (-0.69, y + 0.14)], WHITE)
            for box, number, colour in zip(row.cells, row.numbers, row.colours, strict=True):
                _, cell, ink = _PALETTE[colour]
                pen.box(self.boxes[box], 0.14, cell)
                pen.text(str(number), self.boxes[box][0], y, 0.42, ink, bold=True, room=0.7)
                if row.multicoloured:  # for greyscale printers and colour-blind players
                    pen.text(self.initials[colour], self.boxes[box][0], y + 0.35, 0.1, ink)
            self._lock(row.lock, row.id)

    def _lock(self, box: str, colour: str) -> None:
        x, y, _, _ = rect = self.boxes[box]
        _, cell, ink = _PALETTE[colour]
        self.pen.box(rect, 1, cell)
        self.pen.box((x, y - 0.06, 0.24, 0.38), 0.12, None, ink, 0.05)
        self.pen.box((x, y + 0.09, 0.38, 0.29), 0.05, ink)
        self.pen.box((x, y + 0.09, 0.06, 0.13), 0.03, cell)

    def _groups(self) -> None:
        draw = {"circles": self._circles, "small boxes": self._small_boxes, "strip": self._strip}
        for group in self.variant.groups:
            draw[group.shape](group)

    def _circles(self, group: BoxGroup) -> None:
        above, below = group.rows
        for box, caption in zip(group.ids, group.captions, strict=True):
            x, y, side, _ = self.boxes[box]
            self.pen.box(self.boxes[box], 1, _PALETTE[above][1])
            for row, start in ((below, 0), (above, math.pi)):
                arc = _arc(x, y, side / 2 - 0.02, start, math.pi)
                self.pen.shape(arc, edge=_PALETTE[row][0], width=0.06)
            self.pen.text(caption, x, y, 0.29, bold=True)

    def _small_boxes(self, group: BoxGroup) -> None:
        band, cell, _ = _PALETTE[group.rows[0]]
        for box in group.ids:
            x, y, _, side = self.boxes[box]
            self.pen.shape([(x, y - side / 2 - 0.1), (x, y)], edge=band, width=0.12)
            self.pen.box(self.boxes[box], 0.09, cell, band, 0.05)

    def _strip(self, group: BoxGroup) -> None:
        for box, caption, colour in zip_longest(group.ids, group.captions, group.colours):
            x, y, _, _ = self.boxes[box]
            band, cell, ink = _PALETTE.get(colour, (GREY, WHITE, INK))
            self.pen.box(self.boxes[box], 0.12, cell, band, 0.07)
            self.pen.text(self.initials.get(colour, caption), x, y, 0.2, ink, room=0.52)
        y = self.boxes[group.ids[0]][1]
        self.pen.text(self.word(group.title), -0.7, y, 0.19, GREY, anchor=0, room=1.15)

    def _decorations(self) -> None:
        pen, decorations = self.pen, self.variant.decorations(self.blank.label.letter)
        for box, decoration in decorations.items():
            x, y, _, _ = self.boxes[box]
            if decoration.kind == "frame":
                pen.box(self.boxes[box], 0.14, None, INK, 0.085)
            elif decoration.kind == "ring":
                for dash in range(8):
                    arc = _arc(x, y, 0.46, dash * math.pi / 4 - 0.28, 0.56)
                    pen.shape(arc, edge=INK, width=0.065)
            elif decoration.kind == "double":
                pen.box((x, y + 0.47, 0.56, 0.26), 0.08, INK)
                pen.text(decoration.badge, x, y + 0.47, 0.16, WHITE, bold=True)
            else:
                pen.box((x + 0.31, y - 0.36, 0.42, 0.42), 1, INK)
                pen.text(decoration.badge, x + 0.31, y - 0.36, 0.16, WHITE, bold=True, room=0.33)
            if decoration.linked_to:
                bottom = self.boxes[decoration.linked_to][1]
                pen.shape([(x, y + 0.46), (x, bottom - 0.46)], edge=INK, width=0.08)
        meanings = (f"{d.badge} {self.word(d.meaning)}" for d in decorations.values() if d.badge)
        key = "   ".join(dict.fromkeys(meanings))
        pen.text(key, -0.65, TOP + self.geometry.height - 0.22, 0.12, GREY, anchor=0, room=10.3)

    def _points_table(self) -> None:
        middle, y, width, height = self.geometry.points_table
        count = self.variant.most_crosses
        step = width / count
        self.pen.text(self.word("Crosses"), -0.7, y - 0.22, 0.18, GREY, anchor=0, room=1.1)
        self.pen.text(self.word("Points"), -0.7, y + 0.22, 0.18, GREY, anchor=0, room=1.1)
        for n in range(1, count + 1):
            x = middle - width / 2 + (n - 0.5) * step
            self.pen.box((x, y, step - 0.07, height), 0.1, "#f0f1f3")
            self.pen.text(f"{n}x", x, y - 0.22, 0.18, GREY, room=step - 0.14)
            self.pen.text(str(points(n)), x, y + 0.22, 0.2, bold=True, room=step - 0.14)

    def _penalties(self) -> None:
        for box in PENALTIES:
            self.pen.box(self.boxes[box], 0.09, WHITE, GREY, 0.035)
        (first, y, _, _), (last, _, _, _) = self.boxes[PENALTIES[0]], self.boxes[PENALTIES[-1]]
        caption = self.word("Penalties, -5 each")
        self.pen.text(caption, (first + last) / 2, y - 0.52, 0.18, GREY, room=2.55)

    def _totals(self) -> None:
        totals = self.geometry.template.totals
        for name, rect in totals.items():
            edge = _PALETTE[name][0] if name in _PALETTE else INK if name == "total" else GREY
            self.pen.box(rect, 0.14, WHITE, edge, 0.055)
            self.pen.text(self.word(name), rect[0], rect[1] + 0.65, 0.13, GREY, room=rect[2] + 0.3)
        for (_, before), (name, rect) in pairwise(totals.items()):
            sign = {"penalties": "\N{MINUS SIGN}", "total": "="}.get(name, "+")
            x = (before[0] + before[2] / 2 + rect[0] - rect[2] / 2) / 2
            self.pen.text(sign, x, rect[1], 0.26, GREY, bold=True)

    def _qr(self) -> None:
        x, y, side, _ = self.geometry.qr
        modules = segno.make_qr(str(self.blank.label), error="M").matrix
        step = side / len(modules)
        dark = [(c, r) for r, row in enumerate(modules) for c, on in enumerate(row) if on]
        corners = [(x - side / 2 + c * step, y - side / 2 + r * step) for c, r in dark]
        self.pen.squares(corners, step, "#000000")


def _arc(
    x: float, y: float, radius: float, start: float, sweep: float
) -> list[tuple[float, float]]:
    steps = math.ceil(sweep * 10)
    angles = [start + sweep * n / steps for n in range(steps + 1)]
    return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
