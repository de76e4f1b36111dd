"""One person's cross. Theirs are alike, and unlike anybody else's."""

import math

import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import turned
from training.synth.rng import Rng
from training.synth.shapes import fitted, rounded, smooth

_CORNERS = np.array([[-0.5, -0.5], [0.5, 0.5], [0.5, -0.5], [-0.5, 0.5]])
_BOW = np.array([[0.5, -0.3], [0.3, -0.45], [0, 0], [0.25, 0.5], [0.55, 0.35]])
_LINKS = {"lifted": 36, "hooked": 22, "dragged": 10, "cornered": 14, "looped": 16, "bows": 2}
_HASTY_LINKS = {"lifted": 16, "hooked": 26, "dragged": 8, "cornered": 8, "looped": 40, "bows": 2}


class CrossForm:
    """Two strokes, and what the pen does before, between and after them."""

    def __init__(self, rng: Rng, link: str | None = None) -> None:
        self.rng, self.link = rng, link or rng.pick(_LINKS)
        self.ends = _CORNERS * [[rng.triangular(0.4, 1.25, 1)] for _ in range(4)]
        self.ends += rng.normal(4, 2).clip(-2, 2) * rng.uniform(0.02, 0.1)
        if self.link == "looped":  # the loop is the short end of a fish
            self.ends[1:3] *= rng.uniform(0.55, 1.1), rng.uniform(0.45, 1)
        self.bends = rng.normal(2, 2) * rng.uniform(0.01, 0.07)
        self.tails = rng.normal(2, 2) * 0.14 * [[rng.maybe(0.2)], [rng.maybe(0.25)]]
        self.slop = rng.uniform(0.025, 0.1)
        self.steady = rng.uniform(0.6, 1)
        """How often the strokes are linked in the usual way."""
        self.retraces = rng.uniform(0.2, 1) * rng.maybe(0.1)
        quarters = rng.pick({0: 70, 1: 12, 2: 6, 3: 12}) * (self.link != "bows")
        upright = turned(np.eye(2), quarters * math.pi / 2) * (rng.choice([1, -1]), 1)
        flat = rng.spread(0.33, 0.7) if rng.maybe(0.5) else rng.spread(0.7, 1.35)
        lean = np.array([[1, rng.gauss(0, 0.1)], [rng.gauss(0, 0.25), flat]])
        self.shape = upright @ lean

    def strokes(self) -> tuple[list[Array], list[float]]:
        """About 1 wide and centred on 0, with the pressure of each."""
        rng = self.rng
        a, b, c, d = self.ends + rng.normal(4, 2).clip(-2, 2) * self.slop
        bends = self.bends + rng.normal(2, 2) * self.slop * 0.4
        first, second = (
            smooth(np.array([start, (start + end) / 2 + bend, end]))
            for start, end, bend in zip((a, c), (b, d), bends, strict=True)
        )
        again = [
            rounded(np.array([arm[n] + rng.normal(2) * 0.04 for n in (0, -1, 0)]), 0.03)
            for arm in (first, second)
            if rng.maybe(self.retraces)
        ]
        before, after = self.tails * rng.uniform(0.3, 1.3)
        first, second = np.vstack([a + before, first]), np.vstack([second, d + after])
        link = self.link if rng.maybe(self.steady) else rng.choice(["lifted", "hooked", "dragged"])
        strokes, pressures = self._linked(link, first, second)
        shape = self.shape + rng.normal(2, 2) * 0.05
        return fitted([s @ shape for s in strokes + again]), pressures + [1.0] * len(again)

    def _linked(self, link: str, first: Array, second: Array) -> tuple[list[Array], list[float]]:
        rng, (end, start) = self.rng, (first[-1], second[0])
        pressures = [rng.uniform(0.75, 1.05), rng.uniform(0.75, 1.05)]
        if self.link == "bows":
            bows = (_BOW * (side, 1) + rng.normal(5, 2) * self.slop * 0.6 for side in (1, -1))
            return [smooth(bow) for bow in bows], pressures
        if link == "cornered":
            return [rounded(np.vstack([first, second]), rng.uniform(0.01, 0.05))], [1.0]
        if link == "looped":
            swing = (end + start) * rng.uniform(0.55, 0.85)
            return [rounded(np.vstack([first, swing, second]), rng.uniform(0.08, 0.18))], [1.0]
        if link == "dragged":
            drag = smooth(np.array([end, (end + start) * rng.uniform(0.4, 0.65), start]))
            return [first, second, drag], [*pressures, rng.uniform(0.2, 0.6)]
        if link == "hooked":
            gap = turned(start - end, rng.gauss(0, 0.3))
            first = np.vstack([first, end + gap * rng.uniform(0.1, 0.7)])
            second = np.vstack([start - gap * rng.uniform(0.05, 0.35) * rng.maybe(0.5), second])
        return [rounded(first, 0.03), rounded(second, 0.03)], pressures


class HastyCross(CrossForm):
    """Written in one swing: bent arms of any length, round hooks, and loops on any side."""

    def __init__(self, rng: Rng) -> None:
        super().__init__(rng, rng.pick(_HASTY_LINKS))
        self.bends = rng.normal(2, 2) * rng.uniform(0.03, 0.11)
        self.tails = rng.normal(2, 2) * 0.17 * [[rng.maybe(0.35)], [rng.maybe(0.4)]]
        self.retraces, self.slop = 0.3 * self.retraces, rng.uniform(0.04, 0.13)
        if self.link == "looped":
            self.ends[1:3] *= rng.uniform(0.8, 1.5), rng.uniform(0.7, 1.8)
            self.ends[[0, 3]] *= [[rng.uniform(0.55, 1.1)], [rng.uniform(0.55, 1.1)]]
        quarters = rng.randrange(4) * (self.link != "bows")
        upright = turned(np.eye(2), quarters * math.pi / 2 + rng.gauss(0, 0.15))
        lean = np.array([[1, rng.gauss(0, 0.12)], [rng.gauss(0, 0.3), rng.spread(0.4, 1.05)]])
        self.shape = upright * (rng.choice([1, -1]), 1) @ lean
        self.roundness, self.waves = rng.spread(0.015, 0.09), rng.normal(2, 2) * 3
        self.phase, self.swing = rng.normal(2) * 3, rng.uniform(0.01, 0.06)

    def strokes(self) -> tuple[list[Array], list[float]]:
        rng, (strokes, pressures) = self.rng, super().strokes()
        waves, phase = self.waves + rng.normal(2, 2), self.phase + rng.normal(2) * 0.6
        strokes = [rounded(stroke, self.roundness) for stroke in strokes]
        pressures[rng.randrange(len(pressures))] *= rng.triangular(0.45, 1.1, 1)
        return fitted([s + self.swing * np.sin(s @ waves + phase) for s in strokes]), pressures


class TightCross(HastyCross):
    """Now and then the pen stays down, in a loop so narrow that a broad line fills it."""

    def __init__(self, rng: Rng) -> None:
        super().__init__(rng)
        self.link, self.steady = rng.pick({"looped": 3, "cornered": 1}), rng.uniform(0.1, 0.9)
        self.ends = _CORNERS * [[rng.triangular(0.5, 1.35, 1)] for _ in range(4)]
        self.ends[1:3, 1] *= rng.uniform(0.4, 1)
        self.retraces = rng.uniform(0.05, 0.3) * rng.maybe(0.3)
        quarters = rng.pick({0: 2, 1: 1, 2: 2, 3: 1})
        lean = np.array([[1, rng.gauss(0, 0.1)], [rng.gauss(0, 0.2), rng.spread(0.55, 1.1)]])
        self.shape = turned(np.eye(2), quarters * math.pi / 2) * (rng.choice([1, -1]), 1) @ lean
