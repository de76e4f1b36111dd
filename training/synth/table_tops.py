"""What lies under, around and on top of a sheet."""

import math

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.canvas import Canvas, Rect, turned
from training.synth.materials import Materials
from training.synth.rng import BLACK, WHITE, Colour, Rng, grey, mix

_DICE: list[Colour] = [
    grey(240),
    grey(235),
    (205, 35, 40),
    (240, 200, 30),
    (25, 140, 70),
    (30, 70, 170),
]
_SKIN: list[Colour] = [(238, 195, 170), (215, 160, 125), (175, 120, 90), (110, 72, 50)]
_PIPS = ["4", "08", "048", "0268", "02468", "023568"]
_WORDS = ("the dice are rolled and", "each player may cross", "Summe 12,45 EUR", "2 3 4 5 6 7 8 9")


def table_top(rng: Rng, materials: Materials, height: int, width: int) -> Array:
    if materials.tables and rng.maybe(materials.table_share):
        texture = rng.choice(materials.tables)
        zoom = max(height, width, 500) / 1000 * rng.spread(0.6, 2)
        matrix = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), zoom)
        top = cv2.warpAffine(texture, matrix, (width, height), borderMode=cv2.BORDER_REFLECT)
        return cv2.transform(top, np.eye(3) * rng.uniform(0.7, 1.4) + rng.normal(3, 3) * 0.08)
    kind = rng.pick({"plain": 30, "grain": 25, "speckle": 10, "checks": 15, "page": 20})
    first = grey(rng.uniform(205, 255)) if kind == "page" or rng.maybe(0.4) else rng.colour(20, 235)
    second = mix(first, rng.colour(), 0.08 if kind in ("plain", "page") else rng.uniform(0.2, 1))
    size = max(height, width)
    if kind == "checks":
        step = size * rng.spread(0.01, 0.12)
        across = (np.arange(width) // step % 2)[None] * rng.maybe(0.7)
        share = (across + (np.arange(height) // step % 2)[:, None]) / 2
    elif kind == "grain":
        share = 0.5 + 0.25 * cv2.resize(rng.grain(rng.randint(20, 200), 5), (width, height))
    else:
        blob = rng.uniform(2, 9) if kind == "speckle" else size / 5
        share = 0.5 + 0.35 * rng.clouds(height, width, blob)
    shades = np.linspace(first, second, 256).astype(np.uint8)[:, None]
    top = cv2.applyColorMap(cv2.convertScaleAbs(share.clip(0, 1), alpha=255), shades)
    if kind == "page" and rng.maybe(0.7):
        font, line = rng.choice(rng.choice(materials.fonts)), rng.uniform(0.025, 0.06)
        canvas, ink = Canvas(top, size), rng.colour(0, 120)
        for y in np.arange(0, 1, line):
            for x in (0.17, 0.5, 0.83):
                canvas.text(rng.choice(_WORDS), Rect(x, y, 0.3, line * 0.7), font, ink)
    return top


def drop_object(
    kind: str, rng: Rng, picture: Array, cover: Array, spot: Array, column: float
) -> None:
    """Lay a "die", "thumb", "pen" or "thing" at a pixel, and add it to the mask `cover`."""
    angle = rng.uniform(0, 2 * math.pi)
    if kind == "die":
        side = rng.uniform(1.0, 1.7)
        body, radius, colour = (
            Rect(0, 0, side, side),
            side * rng.uniform(0.08, 0.3),
            rng.choice(_DICE),
        )
    elif kind == "thumb":
        side = rng.uniform(1.1, 2.1)
        body, radius, colour = Rect(5 - side * 0.55, 0, 10, side), side, rng.choice(_SKIN)
    elif kind == "thing":  # a coin, a rubber, a card
        side = rng.spread(1.2, 3.5)
        body, radius = Rect(0, 0, side * rng.choice([1, 1.6]), side), side * rng.choice([0.04, 1])
        colour = rng.choice([rng.colour(), grey(rng.uniform(20, 250)), (190, 150, 80)])
    else:
        side = rng.uniform(0.55, 1.1)
        body, radius, colour = Rect(rng.uniform(-5, 5), 0, 13, side), side / 2, rng.colour()
    colour = rng.near(colour, 10)

    def placed(rect: Rect, rounding: float) -> Array:
        return np.asarray(turned(rect.outline(rounding), angle) * column + spot)

    canvas, outline = Canvas(picture, 1), placed(body, radius)
    cast_shadow(rng, canvas, outline, column)
    canvas.polygon(outline, mix(colour, BLACK, rng.uniform(0.05, 0.4)))
    Canvas(cover, 1).polygon(outline, WHITE)
    for step in (1, 2, 3):
        inner = body.grown(-side * (0.025 if kind == "die" else 0.09) * step)
        canvas.polygon(placed(inner, radius), mix(colour, BLACK, 0.15 - 0.05 * step))
    if kind == "die":
        pip = grey(20) if sum(colour) > 440 else grey(240)
        dot = side * rng.uniform(0.14, 0.22)
        for place in map(int, rng.choice(_PIPS)):
            x, y = (place % 3 - 1) * side * 0.26, (place // 3 - 1) * side * 0.26
            canvas.polygon(placed(Rect(x, y, dot, dot), 1), pip)
    elif kind == "thumb" and rng.maybe(0.7):
        nail = Rect(0.05, 0, side * 0.8, side * 0.62)
        canvas.polygon(
            placed(nail, side * 0.28), mix(colour, (255, 215, 215), rng.uniform(0.2, 0.6))
        )


def cast_shadow(rng: Rng, canvas: Canvas, outline: Array, column: float) -> None:
    shifted = outline + rng.normal(2) * 0.15 * column
    # On a steep table, a paper's corner can lie near the horizon.
    near = shifted.clip(-column, np.array(canvas.pixels.shape[1::-1]) + column)
    left, top = (near.min(0) - column / 2).astype(int)
    wide, high = (near.max(0) + column / 2).astype(int) - (left, top) + 1
    mask = np.zeros((high, wide), np.uint8)
    Canvas(mask, 1, (left, top)).polygon(shifted, WHITE)
    soft = max(1, round(column * rng.uniform(0.1, 0.4)))
    alpha = cv2.blur(mask, (soft, soft)) * np.float32(rng.uniform(0.15, 0.5) / 255)
    canvas.paint(alpha, left, top, BLACK)
