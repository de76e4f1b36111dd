"""What makes real print differ from a clean drawing."""

import cv2
import numpy as np

from sheetscan.vision.arrays import Array
from training.synth.camera import saturation
from training.synth.canvas import Canvas, turned
from training.synth.paper import Paper
from training.synth.rng import WHITE, Rng, grey


def misprint(rng: Rng, pixels: Array) -> None:
    """Other inks, bolder or thinner type, plates out of register, a copy of a copy."""
    height, width = pixels.shape[:2]
    tones = np.stack([(np.arange(256) / 255) ** rng.spread(0.93, 1.07) for _ in range(3)], -1)
    pixels[:] = cv2.LUT(pixels, (tones[None] ** rng.spread(0.65, 1.6) * 255).astype(np.uint8))
    if rng.maybe(0.5):
        spread = rng.choice([cv2.erode, cv2.erode, cv2.dilate])
        share = rng.uniform(0.2, 0.8)
        other = spread(pixels, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))
        pixels[:] = cv2.addWeighted(pixels, 1 - share, other, share, 0)
    if rng.maybe(0.25):
        plate = rng.randrange(3)
        pixels[..., plate] = np.roll(pixels[..., plate], rng.choice([1, -1]), rng.randrange(2))
    if rng.maybe(0.35):
        xs, ys = np.meshgrid(
            np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)
        )
        size, amount = rng.uniform(8, 25), rng.uniform(0.2, 0.7)
        for axis in (xs, ys):
            axis += rng.clouds(height, width, size) * amount
        pixels[:] = cv2.remap(pixels, xs, ys, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    if rng.maybe(0.3):
        zoom = rng.uniform(0.6, 1)
        small = cv2.resize(pixels, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        jpeg = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(45, 90)])[1]
        copy = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        pixels[:] = cv2.resize(copy, (width, height), interpolation=cv2.INTER_CUBIC)


def add_flourishes(rng: Rng, paper: Paper) -> None:
    """Some type has strokes of its own, such as a slashed zero. They are alike in every row."""
    slash = np.array([[-1, 1], [1, -1]]) * (rng.uniform(0.3, 0.55), 1) * rng.uniform(0.6, 1.2)
    strokes = {"10": (slash * rng.pick({1.0: 8, 0.1: 1}) + (rng.uniform(0.4, 0.55), 0))}
    for number in rng.sample(range(2, 13), rng.choice([0, 0, 2, 4])):
        strokes[str(number)] = rng.normal(2, 2).clip(-1.5, 1.5) * 0.7
    width, canvas = rng.uniform(0.025, 0.07), paper.canvas
    for box, printed in paper.printed.items():
        if printed in strokes and box not in paper.decorations:
            middle, size = np.array(paper.boxes[box][:2]), np.array(paper.boxes[box][2:])
            cell = canvas.part(middle - 0.36 * size, middle + 0.36 * size).pixels.astype(float)
            contrast = np.abs(cell - np.median(cell, (0, 1))).sum(2)
            numeral = contrast >= 0.6 * contrast.max()
            half = np.ptp(np.argwhere(numeral), axis=0)[::-1] / 2 / canvas.scale
            red, green, blue = np.median(cell[numeral], 0).tolist()
            canvas.line(strokes[printed] * half + middle, (red, green, blue), width)


def add_frames(rng: Rng, paper: Paper) -> None:
    """A club may frame some numbers in any colour. That is print, and no shading."""
    colour, width, radius = rng.colour(0, 230), rng.uniform(0.04, 0.12), rng.uniform(0, 0.2)
    plain = [box for box in paper.variant.cells if box not in paper.decorations]
    framed = rng.sample(plain, min(len(plain), rng.randint(4, 12)))
    for box in framed:
        paper.canvas.line(paper.boxes[box].outline(radius), colour, width, closed=True)
    paper.decorations = paper.decorations | dict.fromkeys(framed, "frame")


def emboss(rng: Rng, canvas: Canvas, lines: list[Array]) -> None:
    """Grooves, as a pen leaves in the sheets below: one side in shadow, the other lit."""
    grooves = Canvas(np.zeros(canvas.pixels.shape[:2], np.uint8), canvas.scale)
    grooves.origin, width = canvas.origin, rng.uniform(0.02, 0.07)
    for line in lines:
        grooves.line(line, grey(rng.uniform(70, 255)), width)
    depth = cv2.GaussianBlur(grooves.pixels.astype(np.float32) / 255, (0, 0), rng.uniform(0.6, 1.3))
    along, across = turned(np.array([1.0, 0]), rng.uniform(0, 7))
    kernel = np.array([[0, -across, 0], [-along, -rng.uniform(0, 0.4), along], [0, across, 0]])
    light = cv2.filter2D(depth, -1, kernel) * rng.uniform(8, 42)
    canvas.pixels[:] = cv2.add(canvas.pixels, cv2.merge([light] * 3), dtype=cv2.CV_8U)


def age_print(rng: Rng, pixels: Array, greyscale: bool) -> None:
    """Paper fibre, print screen and faded colour, before anybody writes on it."""
    height, width = pixels.shape[:2]
    strength = 0 if greyscale else rng.triangular(0.7, 1.1, 1)
    pixels[:] = cv2.transform(pixels, saturation(strength))
    if rng.maybe(0.7):
        fibre = rng.clouds(height, width, rng.uniform(1, 2.5)) * rng.spread(1, 7)
        if rng.maybe(0.2):
            rows, columns = (np.sin(np.arange(n) * rng.uniform(1, 2.6)) for n in (height, width))
            fibre += np.outer(rows, columns).astype(np.float32) * rng.uniform(3, 16)
        pixels[:] = cv2.add(pixels, cv2.merge([fibre] * 3), dtype=cv2.CV_8U)
    for _ in range(rng.choice([0, 0, 0, 0, 0, 0, 1, 2])):
        fold = np.zeros((height, width), np.uint8)
        spot = np.array([rng.uniform(0, width), rng.uniform(0, height)])
        line = turned(np.array([[-2000, 0], [2000, 0]]), rng.choice([0, 1.57, rng.uniform(0, 3)]))
        Canvas(fold, 1).line(line + spot, WHITE, rng.uniform(1, 3))
        shade = rng.choice([WHITE, (60, 60, 60)])
        alpha = cv2.blur(fold, (3, 3)) * np.float32(rng.uniform(0.1, 0.35) / 255)
        Canvas(pixels, 1).paint(alpha, 0, 0, shade)
