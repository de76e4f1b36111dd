"""Boxes that are marked by colour alone: with a highlighter or a crayon, or by an app."""

from dataclasses import replace

import numpy as np

from training.synth.canvas import Rect, turned
from training.synth.hand import Hand
from training.synth.paper import BoxInk, Paper
from training.synth.pens import MARK, highlighter
from training.synth.rng import WHITE, grey


def highlight_marks(hand: Hand, paper: Paper) -> None:
    rng, pen = hand.rng, highlighter(hand.rng)
    manner = rng.pick({"dash": 5, "blot": 3, "slash": 1, "crayon": 2})
    if manner == "crayon":
        pen = replace(pen, colour=rng.colour(40, 255), width=0.2, grain=0.3, opacity=0.5)
    path = np.array([[-0.3, 0], [0.3, 0]])
    if manner in ("blot", "crayon"):
        path = np.array([[-1, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [1, 1]]) * 0.24
    for box in paper.variant.in_order(paper.marked):
        x, y, w, h = paper.boxes[box]
        stroke = turned(path, rng.gauss(-0.8 * (manner == "slash"), 0.1)) * (w, h)
        own = replace(pen, width=pen.width * min(1, w / 0.8))
        own.draw(rng, paper.canvas, [stroke + rng.normal(len(path), 2) * 0.035 + (x, y)])
        paper.note(box, BoxInk("shaded", pen))
    paper.notes["review"] = "may"


def shade_marks(hand: Hand, paper: Paper) -> None:
    """Greyed, tinted, or with box and number changing colours; a sticker or a stamp is the same."""
    rng, canvas = hand.rng, paper.canvas
    colour = grey(rng.uniform(20, 190)) if rng.maybe(0.5) else rng.colour(0, 240)
    manner, strength = rng.pick({"tint": 4, "solid": 3, "inverse": 3}), rng.uniform(0.3, 0.9)
    share, rounding = rng.pick({1.0: 3, rng.uniform(0.6, 1): 1}), rng.choice([0, 0.12, 0.2, 0.5])
    font, digit = rng.choice(rng.choice(hand.materials.fonts)), rng.choice([WHITE, grey(70)])
    for box in paper.variant.in_order(paper.marked):
        x, y, w, h = paper.boxes[box]
        part = canvas.part(np.array([x - w, y - h]), np.array([x + w, y + h]))
        cell = canvas.part(np.array([x - w / 3, y - h / 3]), np.array([x + w / 3, y + h / 3]))
        if not cell.pixels.size:
            continue
        inks = cell.pixels.reshape(-1, 3).astype(float)
        red, green, blue = inks[np.abs(inks - np.median(inks, 0)).sum(1).argmax()]
        part.pixels = np.zeros(part.pixels.shape[:2], np.uint8)
        part.polygon(Rect(x, y, w * share, h * share).outline(rounding * w), WHITE)
        alpha, (left, top) = (
            part.pixels / np.float32(255),
            canvas.to_pixels(part.origin).round().astype(int),
        )
        number = paper.printed.get(box, "").isdigit()
        fill = (red, green, blue) if manner == "inverse" and number else colour
        canvas.paint(
            alpha * (strength if manner == "tint" else 1), left, top, fill, manner == "tint"
        )
        canvas.record(alpha, left, top, MARK)
        if manner != "tint" and number:
            ink = WHITE if manner == "inverse" else digit
            canvas.text(paper.printed[box], Rect(x, y, w * 0.7, h * 0.48), font, ink)
        paper.colours.pop(box, None)
        paper.note(box, BoxInk("shaded", hand.pen))
    paper.notes["review"] = "may"
