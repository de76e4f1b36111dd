"""All that an invented edition prints around its rows, including look-alikes of real boxes."""

from dataclasses import dataclass
from itertools import pairwise, zip_longest

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.verdict import points
from training.synth.canvas import Rect, turned
from training.synth.designs import Traits
from training.synth.layout import Layout
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.rng import WHITE, Colour, Rng, grey, mix

_PENALTY_WORDS = (
    "Misses -5",
    "Fehlwurf je -5",
    "-5 each",
    "= -5",
    "Penalties",
    "Mislukt -5",
    "Penalties (-5)",
    "Strafwürfe",
)
_SUM_WORDS = ("Total", "Summe", "totals", "Score", "Totaal", "Resultat", "Punkte", "points")
_TITLES = ("DICE GAME", "Name", "Score sheet", "Spieler", "ROLL & WRITE", "Round 3 Table 12")


@dataclass
class Surroundings:
    rng: Rng
    materials: Materials
    paper: Paper
    layout: Layout
    palette: dict[str, Colour]
    font: str
    ground: Colour
    traits: Traits

    def __post_init__(self) -> None:
        rng = self.rng
        self.canvas = self.paper.canvas
        self.ink = grey(rng.uniform(0, 90))
        self.edge = grey(rng.triangular(10, 170, 100))
        self.edge_width = rng.uniform(0.015, 0.06)
        self.radius = rng.uniform(0.04, 0.22) * rng.maybe(0.88)
        self.fill = WHITE if rng.maybe(0.7) else mix(self.ground, WHITE, rng.random())

    def draw(self) -> None:
        self._totals()
        self._points_table()
        self._penalties()
        self._strips()
        self._header()
        self._hint()

    def _text(self, text: str, x: float, y: float, width: float, height: float) -> None:
        self.canvas.text(text, Rect(x, y, width, height), self.font, self.ink, 0.85)

    def _plain_box(self, rect: Rect, radius: float) -> None:
        self.canvas.box(rect, radius, self.fill, self.edge, self.edge_width)

    def _cross(self, x: float, y: float, side: float, colour: Colour) -> None:
        for slope in (1, -1):
            ends = np.array([[-1, -slope], [1, slope]]) * side / 2 + (x, y)
            self.canvas.line(ends, colour, 0.045)

    def _crossed_die(self, x: float, y: float, side: float) -> None:
        shape = turned(Rect(0, 0, side, side).outline(side / 5), self.rng.uniform(0, 1.5))
        self.canvas.polygon(shape + np.array([x, y]), grey(self.rng.uniform(20, 190)))
        for dx, dy in self.rng.normal(4, 2).clip(-1, 1) * side / 4:
            self.canvas.box(Rect(x + dx, y + dy, side / 7, side / 7), 1, WHITE)
        self._cross(x, y, side * 0.8, self.rng.choice([(215, 30, 35), self.ink]))

    def _chequered(self, rect: Rect) -> None:
        shade, step = grey(self.rng.uniform(165, 230)), rect.w / self.rng.uniform(5, 6)
        side = step - self.rng.uniform(0, 0.025)
        for row in range(-2, 3):
            for column in range(-2 + row % 2, 3, 2):
                square = Rect(rect.x + column * step, rect.y + row * step, side, side)
                self.canvas.box(square, 0, shade)

    def _totals(self) -> None:
        rng, totals = self.rng, self.layout.totals
        if not totals:
            return
        first = totals["red"]
        in_line = first.y == totals["total"].y
        home_made = "home-made" in self.traits
        if (
            in_line
            and rng.maybe(0.75)
            and not home_made
            and self.layout.boxes[PENALTIES[0]].y < first.y
        ):
            top = first.y - first.h / 2 - rng.uniform(0.06, 0.2)
            shade = mix(self.ground, grey(90), rng.uniform(0.15, 0.6))
            self.canvas.box(Rect(0, top + 5, 60, 10), 0, shade)
        tint = rng.uniform(0.6, 0.9) if rng.maybe(0.75 if home_made else 0.35) else 1
        width, coloured, lined = rng.uniform(0.02, 0.09), rng.maybe(0.9), rng.maybe(0.03)
        for name, rect in totals.items():
            colour = self.palette.get(name) if coloured else None
            edge = colour or (self.ink if name == "total" else self.edge)
            if home_made and tint < 1:
                edge, width = self.ink, self.edge_width
            if lined:
                ends = np.array([[-1, 1], [1, 1]]) * rect[2:] / 2 + rect[:2]
                self.canvas.line(ends, edge, width)
            else:
                fill = mix(colour, self.fill, tint) if colour else self.fill
                self.canvas.box(rect, self.radius, fill, edge, width)
        if in_line:
            self._text(rng.choice(_SUM_WORDS), first.x - first.w / 2 - 0.75, first.y, 1.2, 0.27)
            size, ink = rng.uniform(0.09, 0.15), rng.choice([self.ink, self.edge])
            for (_, before), (name, rect) in pairwise(totals.items()):
                x = (before.x + before.w / 2 + rect.x - rect.w / 2) / 2
                across = np.array([[-size, 0], [size, 0]])
                gap = np.array([0, size / 2])
                signs = {"penalties": [across], "total": [across - gap, across + gap]}
                for stroke in signs.get(name, [across, across[:, ::-1]]):
                    self.canvas.line(stroke + np.array([x, rect.y]), ink, width * 0.8)

    def _points_table(self) -> None:
        rng, table = self.rng, self.layout.points_table
        if table is None:
            return
        count = self.paper.variant.most_crosses
        pitch, left = table.w / count, table.x - table.w / 2
        share, style = rng.uniform(0.8, 1), rng.pick({"tall": 75, "split": 15, "bare": 10})
        size, suffix = table.h * rng.uniform(0.2, 0.32), rng.choice(["x", "x", "x", ""])
        for n in range(count):
            x, width = left + (n + 0.5) * pitch, pitch * share
            if style == "tall":
                self._plain_box(Rect(x, table.y, width, table.h), self.radius)
                rule = np.array([[x - width * 0.35, table.y], [x + width * 0.35, table.y]])
                self.canvas.line(rule, self.edge, 0.02)
            for side, text in ((-1, f"{n + 1}{suffix}"), (1, str(points(n + 1)))):
                y = table.y + side * table.h / 4
                if style == "split":
                    self._plain_box(Rect(x, y, width, table.h / 2), self.radius / 2)
                self._text(text, x, y, width * 0.8, size)
        self._text(rng.choice(_SUM_WORDS), left - 0.55, table.y + table.h / 4, 0.9, 0.22)
        if rng.maybe(0.5):
            self._plain_box(Rect(left - 0.55, table.y - table.h / 4, 0.5, 0.5), self.radius)
            self._cross(left - 0.55, table.y - table.h / 4, 0.28, self.ink)
        else:
            self._text("Kreuze", left - 0.55, table.y - table.h / 4, 0.9, 0.22)

    def _penalties(self) -> None:
        rng = self.rng
        rects = [self.layout.boxes[box] for box in PENALTIES]
        first, last = rects[0], rects[-1]
        if first.x == last.x > 0 and "home-made" not in self.traits and rng.maybe(0.6):
            self.canvas.box(Rect(first.x, 0, first.w + 0.28, 40), 0, grey(rng.uniform(130, 220)))
        x, y = (first.x + last.x) / 2, first.y - first.h / 2 - rng.uniform(0.2, 0.36)
        if first.y == last.y and self.layout.points_table is None and rng.maybe(0.7):
            self._text(rng.choice(_PENALTY_WORDS), first.x - first.w / 2 - 1.1, first.y, 1.9, 0.26)
        elif rng.maybe(0.45):
            self._crossed_die(x - 0.35, y, rng.uniform(0.28, 0.45))
            self._text("= -5", x + 0.3, y, 0.6, 0.2)
        else:
            self._text(rng.choice(_PENALTY_WORDS), x, y, last.x - first.x + 0.9, 0.24)
        radius = 1 if rng.maybe(0.06) else rng.uniform(0, 0.2)
        numbered = rng.maybe(0.07)
        for rect in rects:
            self._plain_box(rect, radius)
            if numbered:
                self.canvas.text("-5", rect.grown(-rect.w / 4), self.font, self.edge)
        if not numbered and not self.traits and rng.maybe(0.2):
            self._chequered(last)

    def _strips(self) -> None:
        rng = self.rng
        tint, radius = rng.uniform(0.2, 0.9), rng.choice([self.radius, self.radius, 1])
        for strip in self.paper.variant.strips:
            for box, caption, name in zip_longest(strip.ids, strip.captions, strip.colours):
                colour, rect = self.palette.get(name, self.edge), self.layout.boxes[box]
                self.canvas.box(
                    rect, radius, mix(colour, WHITE, tint if name else 0.9), colour, 0.05
                )
                if not name:
                    self._text(caption, rect.x, rect.y, rect.w * 0.8, rect.h * 0.4)
        lettered, colour = rng.maybe(0.6), rng.choice([self.edge, rng.colour()])
        for rect in self.layout.extras:
            self.canvas.box(rect, radius, mix(colour, WHITE, 0.5 + tint / 2), colour, 0.05)
            if lettered:
                text = f"{rng.randint(2, 11)}/{rng.randint(2, 9)}"
                self._text(text, rect.x, rect.y, rect.w * 0.8, rect.h * 0.45)

    def _header(self) -> None:
        rng, header = self.rng, self.layout.header
        if header is None:
            return
        if rng.maybe(0.3):
            self.canvas.box(header, 0, rng.colour(0, 220))
        for row_total in list(self.layout.row_totals.values())[:1]:
            self._text(
                rng.choice(_SUM_WORDS), row_total.x, -row_total.h / 2 - 0.2, row_total.w, 0.2
            )
        height, font = min(header.h * 0.7, 0.6), rng.choice(rng.choice(self.materials.fonts))
        colour = rng.choice([self.ink, self.edge, rng.colour()])
        self.canvas.text(rng.choice(_TITLES), Rect(1.3, header.y, 3.4, height), font, colour)
        if rng.maybe(0.5):
            self._plain_box(Rect(header.w * 0.68, header.y, 3.6, header.h * 0.7), self.radius)
        for n in range(rng.choice([0, 0, 0, 3, 4])):
            die = Rect(3.4 + n * 0.65, header.y, height * 0.9, height * 0.9)
            self.canvas.box(die, 0.1, rng.choice([WHITE, *self.palette.values()]))
            self.canvas.box(die.grown(-height * 0.36), 1, self.ink)

    def _hint(self) -> None:
        hint = self.layout.hint
        if hint is None:
            return
        if self.rng.maybe(0.4):
            modules = self.rng.grain(21, 21).repeat(2, 0).repeat(2, 1) > 0
            left, top = self.canvas.to_pixels(np.array(hint[:2])).astype(int) - 21
            self.canvas.paint(modules, left, top, self.ink)
            return
        sample = Rect(hint.x - hint.w * 0.25, hint.y, 0.42, 0.42)
        self._plain_box(sample, self.radius / 2)
        self._chequered(sample)
        self._text("or 2x", hint.x + 0.05, hint.y, 0.5, 0.22)
        self._crossed_die(hint.x + hint.w * 0.38, hint.y, 0.6)
