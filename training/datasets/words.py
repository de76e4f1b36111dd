"""The letter reader's examples: words on every part of a sheet, and what is no word."""

from dataclasses import replace

import numpy as np

from sheetscan.rules.spelling import plain_letters
from sheetscan.vision import outputs, views
from training.datasets.examples import laid_flat
from training.datasets.records import MOST_LETTERS, Examples
from training.synth.canvas import Rect
from training.synth.hand import Hand
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.rng import Rng, grey
from training.synth.scenes import random_exposure, shoot
from training.synth.words import made_up_name

_PHOTOS_A_BLANK = 3
_TITLE_COLOURS = ((200, 40, 40), (30, 90, 170), (20, 120, 70), (220, 130, 30), (110, 50, 140))


def _rooms(rng: Rng, paper: Paper) -> list[Rect]:
    """Side by side in lines all over the paper, which has a wide margin."""
    canvas = paper.canvas
    (left, top), (height, width) = canvas.origin, np.divide(canvas.pixels.shape[:2], canvas.scale)
    rooms, y = [], top + rng.uniform(0.3, 0.7)
    while y < top + height - 0.4:
        for n in range(3):
            middle = left + width * (n + 0.5) / 3, y + rng.gauss(0, 0.05)
            room = Rect(*middle, width / 3 - 0.7, rng.uniform(0.38, 1))
            in_rows = -0.5 < y < paper.frame[2, 1] + 0.5
            rooms += [room] * (not in_rows or rng.maybe(0.3))
        y += 1.3
    if field := paper.fields.get("total"):  # a name there often runs over the outline
        room = Rect(field.x + rng.gauss(0, 0.25), field.y, max(field.w * 1.1, 1.8), field.h * 0.8)
        rooms = [r for r in rooms if abs(r.y - room.y) > 0.9 or abs(r.x - room.x) > 4] + [room]
    return rooms


def _print_words(rng: Rng, materials: Materials, paper: Paper, room: Rect) -> Rect:
    """A title or a label is nobody's name."""
    text = " ".join(made_up_name(rng) for _ in range(rng.pick({1: 3, 2: 1})))
    text = (text.upper() if rng.maybe(0.25) else text) + ":" * rng.maybe(0.3)
    font = rng.choice(rng.choice([f for f in materials.fonts if f[0] not in materials.scripts]))
    colour = grey(rng.randint(0, 130)) if rng.maybe(0.7) else rng.choice(_TITLE_COLOURS)
    return paper.canvas.text(text, room._replace(h=min(room.h, 0.6)), font, colour)


def _labelled(rng: Rng, materials: Materials, paper: Paper, word: Rect) -> Rect:
    """Prints beside a written word, as in a field for the name. The frame may take that in."""
    side, width = rng.pick({-1: 3, 1: 1}), rng.uniform(0.7, 1.3)
    x = word.x + side * ((word.w + width) / 2 + rng.uniform(0, 0.25))
    _print_words(rng, materials, paper, Rect(x, word.y, width, word.h * rng.uniform(0.4, 0.8)))
    more = width * rng.random()
    return word._replace(x=word.x + side * more / 2, w=word.w + more)


def add_words(rng: Rng, materials: Materials, blank: Paper, examples: Examples) -> None:
    for _ in range(_PHOTOS_A_BLANK):
        paper, written = blank.fresh(), []
        pixels, scale = paper.canvas.pixels, paper.canvas.scale
        if rng.maybe(0.7):  # most names are written on bare paper
            rows = round((paper.frame[2, 1] + 0.6 - paper.canvas.origin[1]) * scale)
            pixels[:rows] = np.quantile(pixels[::5, ::5].reshape(-1, 3), rng.uniform(0.7, 1), 0)
            paper = replace(paper, boxes={b: r._replace(y=-9) for b, r in paper.boxes.items()})
        for room in _rooms(rng, paper):
            hand, kind = (
                Hand(rng, materials),
                rng.pick({"word": 66, "two": 9, "number": 4, "print": 6, "heading": 15}),
            )
            if kind == "number":
                room = room._replace(h=room.h / hand.writer.size)
                written.append(
                    ("", hand.writer.write(paper.canvas, str(rng.randint(0, 130)), room))
                )
            elif kind == "print":
                written.append(("", room._replace(w=room.w * rng.uniform(0.3, 1))))
            elif kind == "heading":
                written.append(("", _print_words(rng, materials, paper, room)))
            else:
                labelled = rng.maybe(0.25)
                text = f"{made_up_name(rng)} {made_up_name(rng)[: rng.choice([1, 6])]}"
                text = text if kind == "two" else ""
                text, taken = hand.words.write(
                    paper.canvas, room, text or None, rng.gauss(0, 0.025)
                )
                written.append(
                    (text, _labelled(rng, materials, paper, taken) if labelled else taken)
                )
        column = rng.triangular(24, 56, 50)
        placement, size = laid_flat(rng, paper.canvas, column)
        spots = placement.points(np.array([room[:2] for _, room in written]))
        photo = shoot(rng, materials, size, [placement], random_exposure(rng, column), spots)
        for text, (x, y, w, h) in written:
            # As loosely as the finder frames a word.
            dx, dy, dw, dh = rng.normal(4).clip(-2, 2) * (0.05 * w, 0.1 * h, 0.09 * w, 0.16 * h)
            dw += rng.maybe(0.5) * rng.uniform(0, 0.7) * w
            dx += max(dw, 0) * rng.uniform(-0.4, 0.4)
            pose = placement.poses([Rect(x + dx, y + dy, max(w + dw + 0.08, 0.3), h + dh + 0.06)])[
                0
            ]
            view, letters = views.word_view(photo.pyramid, pose), plain_letters(text)
            if len(letters) <= min(MOST_LETTERS, view.shape[1] // 6):
                signs = [outputs.LETTERS.index(sign) for sign in letters.ljust(MOST_LETTERS, "_")]
                examples[f"words{view.shape[1]}"].append((view, signs, len(letters)))
