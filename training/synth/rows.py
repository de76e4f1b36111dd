"""Draws the rows of an invented edition: its palette, numbers, locks and printed decorations."""

import numpy as np

from sheetscan.rules.boxes import COLOURS
from training.synth.canvas import Rect, turned
from training.synth.designs import ROW_NAMES, Traits
from training.synth.layout import Layout
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.rng import BLACK, WHITE, Colour, Rng, grey, mix

_HUES: dict[str, list[Colour]] = {
    "red": [(225, 25, 35), (200, 45, 70), (160, 25, 40), (220, 85, 75), (230, 5, 5)],
    "yellow": [(252, 205, 20), (245, 180, 25), (235, 215, 95), (250, 235, 40), (225, 165, 50)],
    "green": [(30, 155, 65), (10, 125, 85), (70, 160, 10), (110, 185, 90), (25, 95, 55)],
    "blue": [(45, 75, 135), (15, 105, 190), (35, 40, 95), (75, 115, 200), (70, 150, 215)],
}
_LOCK_WORDS = ("Lock", "Lock", "LOCK", "L", "Slot", "Zu", "Schloss", "Close", "+1", "*", "#")


class Rows:
    def __init__(
        self, rng: Rng, materials: Materials, paper: Paper, layout: Layout, traits: Traits
    ) -> None:
        self.rng, self.paper, self.layout, self.canvas = rng, paper, layout, paper.canvas
        self.font = rng.choice(rng.choice(materials.fonts))
        self.style = rng.pick({"band": 80, "solid": 8, "outline": 6, "pastel": 6})
        fade = rng.uniform(0, 0.25) * rng.maybe(0.3)
        self.palette = {
            name: mix(
                rng.near(mix(rng.choice(hues), rng.choice(hues), rng.random()), 7), WHITE, fade
            )
            if rng.maybe(0.5)
            else rng.near(rng.choice(hues), 7)
            for name, hues in _HUES.items()
        }
        self.cell_colours = dict(paper.colours)
        plain = "plain-print" in traits
        if plain or (not traits and paper.variant.key != "mixx_a" and rng.maybe(0.03)):
            self.palette = dict.fromkeys(_HUES, grey(rng.uniform(10, 150)))
            paper.lose_colour()
        self.tint = rng.triangular(0.58, 1.0, 0.88)
        self.radius = rng.pick({rng.uniform(0.06, 0.28): 80, 0.0: 13, 0.5: 7})
        self.edge_dark = rng.choice([0, 0, rng.uniform(0.1, 0.5), rng.uniform(0.1, 0.5), 0.9])
        self.edge_width = rng.uniform(0.015, 0.06)
        self.digit_height = rng.triangular(0.36, 0.72, 0.54)
        self.stretch = rng.triangular(0.62, 1.15, 0.9)
        self.digit_dark = rng.pick({0.0: 65, rng.uniform(0.1, 0.5): 20, 0.92: 15})
        self.digit_white = self.style == "solid" and rng.maybe(0.6)
        self.home_made = "home-made" in traits
        self.edge: Colour | None = None
        if self.home_made:
            self._like_a_spreadsheet(plain)
        paper.notes["edition"] = self.style

    def _like_a_spreadsheet(self, plain: bool) -> None:
        rng = self.rng
        self.style, self.digit_white = "cells", False
        self.tint = rng.pick({1.0: 85, 0.85: 15}) if plain else rng.triangular(0.1, 0.85, 0.55)
        self.radius = rng.uniform(0.05, 0.25) * rng.maybe(0.35)
        self.digit_height, self.stretch = rng.triangular(0.24, 0.55, 0.33), rng.uniform(0.9, 1.1)
        self.edge = grey(rng.uniform(0, 90) if plain or rng.maybe(0.88) else 250)
        self.edge_width, self.digit_dark = rng.uniform(0.012, 0.05), rng.pick({0.95: 9, 0.6: 1})

    def draw(self) -> None:
        if not self.home_made:
            self._bands()
        paper = self.paper
        for row in paper.variant.rows:
            for box in row.cells:
                self._cell(paper.boxes[box], self.palette[self.cell_colours[box]])
        self._decorations()
        for row in paper.variant.rows:
            for box in row.cells:
                self._number(box, self._ink(self.palette[self.cell_colours[box]]))
        self._columns_beside()
        self._between_rows()
        if paper.variant.has_locks:
            self._locks()
        if paper.variant.has_locks and not self.home_made and self.rng.maybe(0.45):
            self._bracket()

    def _ink(self, colour: Colour) -> Colour:
        if self.style == "solid":
            return WHITE if self.digit_white else grey(20)
        return mix(colour, BLACK, self.digit_dark)

    def _number(self, box: str, ink: Colour) -> None:
        x, y, w, h = self.paper.boxes[box]
        room = Rect(x, y, w * 0.84, min(h, w * 1.1) * self.digit_height)
        self.canvas.text(self.paper.printed[box], room, self.font, ink, self.stretch)

    def _bands(self) -> None:
        rng, canvas = self.rng, self.canvas
        radius = rng.uniform(0, 0.3) * rng.maybe(0.35)
        arrow, tip = rng.uniform(0.15, 0.4) * rng.maybe(0.85), rng.uniform(-0.1, 0.45)
        arrow_colour, length = grey(rng.uniform(0, 80)), rng.uniform(1.2, 2.2)
        rim = rng.uniform(0.02, 0.11)
        backing = rng.uniform(0.1, 0.5) * rng.maybe(0.35)
        for row, band in zip(self.paper.variant.printed_rows, self.layout.bands, strict=True):
            left, colours = band.x - band.w / 2, [self.cell_colours[box] for box in row.cells]
            multicoloured = len(set(colours)) > 1
            if self.style in ("band", "pastel"):
                pale = 0.55 * (self.style == "pastel")
                canvas.box(band, radius, mix(self.palette[row.id], WHITE, pale))
                for n in reversed(range(len(row.cells)) if multicoloured else []):
                    end = self.paper.boxes[row.cells[n]].x + 0.5
                    part = Rect((left + end) / 2, band.y, end - left, band.h)
                    canvas.box(part, 0, mix(self.palette[colours[n]], WHITE, pale))
                if backing and not multicoloured:
                    first, last = (self.paper.boxes[row.cells[n]] for n in (0, -1))
                    strip = Rect((first.x + last.x) / 2, band.y, last.x + first.w, first.h)
                    canvas.box(
                        strip.grown(0.02), self.radius, mix(self.palette[row.id], BLACK, backing)
                    )
            if arrow and not self.layout.labels:
                shape = np.array([[0, 0], [-length, -1], [-length, 1]]) * arrow
                shape += (min(left + tip, -0.52), band.y)
                canvas.line(shape, grey(235), rim, closed=True)
                canvas.polygon(shape, arrow_colour)

    def _cell(self, rect: Rect, colour: Colour, radius: float | None = None) -> None:
        fill = colour if self.style == "solid" else mix(colour, WHITE, self.tint)
        radius = self.radius if radius is None else radius
        edge = self.edge or mix(colour, BLACK, self.edge_dark)
        self.canvas.box(rect, radius, fill, edge, self.edge_width)

    def _columns_beside(self) -> None:
        rng, canvas = self.rng, self.canvas
        names = dict(zip(COLOURS, rng.choice(ROW_NAMES), strict=True))
        case, boxed = (
            rng.choice([str.title, str.title, str.title, str.upper, str.lower]),
            rng.maybe(0.85),
        )
        height, tinted = rng.uniform(0.19, 0.34), rng.maybe(0.25)
        for row, rect in self.layout.labels.items():
            if boxed:
                self._cell(rect, self.palette[row])
            room = Rect(rect.x, rect.y, rect.w * 0.88, min(height, rect.h * 0.6))
            ink = self._ink(self.palette[row]) if boxed else grey(20)
            self.paper.labels[row] = canvas.text(case(names[row]), room, self.font, ink)
        for row, rect in self.layout.row_totals.items():
            fill = mix(self.palette[row], WHITE, 0.8 if tinted else 1)
            canvas.box(
                rect, self.radius, fill, mix(self.edge or BLACK, BLACK, 0.6), self.edge_width
            )

    def _locks(self) -> None:
        rng, canvas = self.rng, self.canvas
        radius = 0.6 if rng.maybe(0.05 if self.home_made else 0.85) else self.radius
        tilt = rng.uniform(-0.55, 0.55) * rng.maybe(0.8)
        size, wide, tall = rng.uniform(0.8, 1.4), rng.uniform(0.36, 0.48), rng.uniform(0.28, 0.38)
        arc = np.linspace(np.pi, rng.choice([2, 1.9, 1.8]) * np.pi, 9)
        reach, lift = wide * rng.uniform(0.3, 0.42), rng.uniform(0.02, 0.1)
        shackle = np.column_stack([np.cos(arc), np.sin(arc)]) * reach - (0, 0.06 + lift)
        shackle = np.vstack([[-reach, 0], shackle, *([[reach, 0]] if rng.maybe(0.4) else [])])
        shackle *= (rng.choice([1, -1]), 1)
        body = Rect(0, 0.1, wide, tall).outline(rng.uniform(0, 0.08))
        wire, darker = rng.uniform(0.03, 0.075), rng.uniform(0, 0.5) * rng.maybe(0.6)
        joined, word = rng.maybe(0.6), rng.choice(_LOCK_WORDS) * rng.maybe(0.04)
        if self.home_made:
            joined, word = False, rng.choice(_LOCK_WORDS) * rng.maybe(0.5)
            size, tilt = rng.uniform(0.55, 1.1), tilt * rng.maybe(0.15)
        lettering = rng.uniform(0.2, 0.4)
        for row in self.paper.variant.rows:
            rect, colour = self.paper.boxes[row.lock], self.palette[row.id]
            ink = mix(self._ink(colour), BLACK, 0 if self.digit_white else darker)
            if joined:
                last = self.paper.boxes[row.cells[-1]]
                canvas.line(np.array([[last.x + last.w / 2, rect.y], rect[:2]]), ink, wire)
            self._cell(rect, colour, radius)
            if word:
                canvas.text(word, Rect(*rect[:2], rect.w * 0.8, rect.h * lettering), self.font, ink)
                continue
            keyhole = np.array([[0, 0.05], [0, 0.16]])
            parts = [
                turned(p, tilt) * min(rect[2:]) * size + rect[:2] for p in (body, shackle, keyhole)
            ]
            canvas.polygon(parts[0], ink)
            canvas.line(parts[1], ink, wire)
            if not self.home_made or size > 0.9:
                canvas.line(parts[2], colour if self.digit_white else grey(240), 0.06)

    def _between_rows(self) -> None:
        radius = self.rng.choice([0, 0.08, 0.12])
        for group in self.paper.variant.groups:
            for box in group.ids if group.shape == "small boxes" else ():
                self._cell(self.paper.boxes[box], self.palette[group.rows[0]], radius)
        pale = self.rng.pick({0.0: 70, self.rng.uniform(0.5, 0.9): 30})
        for line in (group for group in self.paper.variant.groups if group.shape == "circles"):
            upper, lower = (self.palette[row] for row in line.rows)
            for box in line.ids:
                rect = self.paper.boxes[box]
                self.canvas.box(rect, 1, mix(upper, WHITE, pale), mix(upper, BLACK, 0.2), 0.02)
                self.canvas.polygon(rect.outline(1)[:12], mix(lower, WHITE, pale))
                self._number(box, grey(40) if pale else WHITE)

    def _bracket(self) -> None:
        """The thin frame that some editions draw around the last numbers and the locks."""
        rng, row = self.rng, self.paper.variant.printed_rows[0]
        last, lock = self.paper.boxes[row.closing_cells[0]], self.paper.boxes[row.lock]
        left, right = last.x - rng.uniform(0.44, 0.56), lock.x + lock.w / 2 + rng.uniform(0, 0.12)
        first_band, last_band = self.layout.bands[0], self.layout.bands[-1]
        top, bottom = -first_band.h / 2 - 0.38, last_band.y + last_band.h / 2 + rng.uniform(0, 0.1)
        rect = Rect((left + right) / 2, (top + bottom) / 2, right - left, bottom - top)
        ink = grey(rng.uniform(20, 120))
        self.canvas.line(rect.outline(0.15), ink, rng.uniform(0.01, 0.04), closed=True)
        self.canvas.text("5 or more", Rect(rect.x, top + 0.2, rect.w * 0.8, 0.2), self.font, ink)

    def _decorations(self) -> None:
        rng, canvas, paper = self.rng, self.canvas, self.paper
        ink = grey(rng.uniform(0, 70)) if rng.maybe(0.9) else grey(255 * (self.style == "solid"))
        width, grow = rng.uniform(0.045, 0.11), rng.uniform(-0.1, 0.04)
        dashes, gap = rng.choice([1, 6, 8, 8, 10, 12, 14]), rng.uniform(0.2, 0.45)
        halo, phase = rng.maybe(0.5), rng.uniform(0, 7)
        corner = np.array([rng.choice([-1, 1]), rng.choice([-1, 1])]) * rng.uniform(0.28, 0.42)
        badge, large = rng.uniform(0.3, 0.48), rng.maybe(0.25)
        for box, kind in paper.decorations.items():
            rect = paper.boxes[box]
            if kind == "frame":
                canvas.line(rect.grown(grow).outline(min(self.radius, 0.2)), ink, width * 1.2, True)
            elif kind == "double":
                self._double(rect, ink, dashes)
            elif kind == "symbol":
                self._symbol(rect, corner, badge, large)
            else:
                radius = (rect.w + rect.h) / 4 + grow
                if halo:
                    circle = Rect(rect.x, rect.y, 2 * radius, 2 * radius).outline(1)
                    canvas.line(circle, grey(235), width + 0.03, closed=True)
                for dash in range(dashes):
                    turn = np.linspace(0, 1 - gap * (dashes > 1), 2 + 24 // dashes) + dash
                    angles = phase + turn * 2 * np.pi / dashes
                    arc = np.column_stack([np.cos(angles), np.sin(angles)]) * radius + rect[:2]
                    canvas.line(arc, ink, width * 0.8)
                for below in paper.decorations:
                    other = paper.boxes[below]
                    if other.x == rect.x and 0 < other.y - rect.y < 1.7:
                        ends = np.array([[rect.x, rect.y + radius], [rect.x, other.y - radius]])
                        canvas.line(ends, grey(235), width + 0.06 * halo)
                        canvas.line(ends, ink, width)

    def _double(self, rect: Rect, ink: Colour, manner: int) -> None:
        x, y, w, h = rect
        if manner < 8:
            for side in (-1, 1):
                small = Rect(x + side * w * 0.2, y + h * 0.42, w * 0.26, w * 0.26)
                self.canvas.box(small, 0.03, WHITE, ink, 0.03)
        elif manner == 8:
            self.canvas.box(Rect(x, y + h * 0.5, w * 0.6, 0.26), 0.08, ink)
            self.canvas.text("2x", Rect(x, y + h * 0.5, w * 0.4, 0.17), self.font, WHITE)
        else:
            for inset in (0, -0.08):
                self.canvas.line(rect.grown(inset).outline(self.radius), ink, 0.03, closed=True)

    def _symbol(self, rect: Rect, corner: np.ndarray, badge: float, large: bool) -> None:
        rng = self.rng
        points = rng.choice([3, 4, 5, 6, 10, 10, 16, 24])
        angles = np.arange(points) * 2 * np.pi / points - np.pi / 2
        radii = np.where(np.arange(points) % 2 & (points in (10, 16)), 0.55, 1.0)
        shape = np.column_stack([np.cos(angles), np.sin(angles)]) * radii[:, None]
        if large:
            self.canvas.line(shape * (0.5 if points < 24 else 0.2) + rect[:2], grey(50), 0.04, True)
            return
        x, y = corner * rect[2:] + rect[:2]
        fill = rng.choice([grey(25), grey(70), WHITE, rng.colour()])
        self.canvas.polygon(shape * badge * 0.6 + (x, y), fill)
        self.canvas.line(shape * badge * 0.6 + (x, y), grey(20), 0.025, closed=True)
        if rng.maybe(0.6):
            ink = WHITE if sum(fill) < 400 else BLACK
            word = rng.choice(["+13", "x2", "+2", "0", "+1", "!"])
            self.canvas.text(word, Rect(x, y, badge * 0.75, badge * 0.5), self.font, ink)
