"""Training examples for the four networks, cut from simulated photos."""

import math
from typing import Any

import cv2
import numpy as np

from sheetscan.label import Label
from sheetscan.printing.design import Blank
from sheetscan.rules.variants import COLOURS, PENALTIES, all_variants
from sheetscan.vision import labels, views
from sheetscan.vision.arrays import UNIT_SQUARE, Array, project, quad_to_quad
from training.generator.blanks import printed_blank, published_blank
from training.generator.canvas import Canvas, Rect
from training.generator.chance import Chance
from training.generator.edition import invent_edition
from training.generator.filling import Hand, fill_in, write_totals
from training.generator.games import played_marks
from training.generator.materials import Materials
from training.generator.paper import Paper
from training.generator.placement import Placement
from training.generator.scenes import (
    Photo,
    box_centres,
    fit_into,
    random_exposure,
    random_placement,
    shoot,
)
from training.generator.tables import other_print
from training.generator.wear import age_print, misprint

SCENE_SIZE = (320, 256)
BOXES_PER_SHEET = 48
MOST_POINTS = 100
UNKNOWN = -1

_SCENE_GRID = tuple(side // labels.LOCATOR_STRIDE for side in SCENE_SIZE[::-1])
_WRITING = [("text", "i1", 4), ("length", "i1")]
RECORDS: dict[str, np.dtype[Any]] = {
    "scenes": np.dtype([("view", "u1", (*SCENE_SIZE[::-1], 3)), ("uv", "f2", (*_SCENE_GRID, 2))]),
    # A point is kind, x, y, width, height, and its row or field.
    "canvases": np.dtype(
        [("view", "u1", (*views.CANVAS_SIZE[::-1], 3)), ("points", "f4", (MOST_POINTS, 6))]
    ),
    # A box's labels are state, hidden share, log blur, print, colour and decoration.
    "boxes": np.dtype(
        [
            ("view", "u1", (BOXES_PER_SHEET, views.BOX_SIDE, views.BOX_SIDE, 3)),
            ("labels", "f4", (BOXES_PER_SHEET, 6)),
        ]
    ),
    **{
        f"totals{width}": np.dtype([("view", "u1", (views.TOTAL_HEIGHT, width, 3)), *_WRITING])
        for width in views.TOTAL_WIDTHS
    },
}
Examples = dict[str, list[tuple[Any, ...]]]

_VARIANTS = {"classic": 50, "mixx_a": 8, "mixx_b": 5, "big_points": 10, "longo": 5}
_VARIANTS |= {"connected_steps": 5, "connected_chain": 9, "bonus_a": 4, "bonus_b": 4}


def _blank(rng: Chance, materials: Materials) -> Paper:
    variant = all_variants()[rng.pick(_VARIANTS)]
    letter = rng.choice(variant.letters) if variant.letters else None
    scale = rng.uniform(42, 54)
    if materials.blanks and rng.maybe(0.3):
        paper = published_blank(rng, materials.blanks, scale)
    elif rng.maybe(0.08):
        paper = printed_blank(Blank(Label(variant.key, letter)), scale)
    else:
        paper = invent_edition(rng, materials, variant, letter, scale, scrambled=rng.maybe(0.15))
    if rng.maybe(0.6):
        misprint(rng, paper.canvas.pixels)
    return paper


def _random_totals(rng: Chance, paper: Paper) -> dict[str, str]:
    """Numbers that owe nothing to the marks, so that the digit reader cannot guess them."""
    texts = {}
    for name in paper.totals:
        if rng.maybe(0.9):
            digits = rng.pick({1: 15, 2: 50, 3: 35} if name == "total" else {1: 27, 2: 68, 3: 5})
            number = rng.randint(10 ** (digits - 1) * (digits > 1), min(10**digits - 1, 299))
            minus = digits < 3 and rng.maybe({"penalties": 0.45, "total": 0.12}.get(name, 0.01))
            text = "-" if rng.maybe(0.015) else "-" * minus + str(number)
            texts[name] = text + "#" * (text != "-" and rng.maybe(0.04))
    return texts


def filled_paper(rng: Chance, materials: Materials) -> Paper:
    paper = _blank(rng, materials)
    age_print(rng, paper.canvas.pixels, greyscale=rng.maybe(0.1))
    if rng.maybe(0.3):
        marked = played_marks(rng, paper.variant, paper.letter)
    else:
        density = rng.pick({0.0: 7, 0.05: 5, rng.uniform(0.2, 0.7): 88})
        marked = {box for box in paper.boxes if rng.maybe(density)}
    hand = Hand(rng, materials)
    fill_in(hand, paper, marked, corrections=rng.pick({0: 75, 1: 8, 2: 8, 5: 9}))
    if rng.maybe(0.85):
        write_totals(hand, paper, _random_totals(rng, paper))
    return paper


def add_close_up(rng: Chance, materials: Materials, paper: Paper, examples: Examples) -> None:
    """Photograph one sheet, and cut the examples of the finder and both readers from it."""
    placement = random_placement(rng, paper.canvas)
    column = rng.triangular(19, 52, 42)
    margin = column * np.array([rng.uniform(-0.5, 1.6) for _ in range(4)])
    if rng.maybe(0.05):
        margin[rng.randrange(4)] = -column * rng.uniform(1, 3)
    outline = placement.outline() * column
    placement.move(column, margin[:2] - outline.min(0))
    width, height = (np.ptp(outline, axis=0) + margin[:2] + margin[2:]).astype(int)
    exposure = random_exposure(rng, column)
    if rng.maybe(0.07):
        exposure.defocus = column * rng.uniform(0.02, 0.1)
        exposure.shake = column * rng.uniform(0.05, 0.4) * rng.maybe(0.5)
    if rng.maybe(0.05):
        exposure.glare = rng.uniform(0.7, 1.4)
    spots, covers = box_centres(paper, placement), rng.pick({0: 78, 1: 12, 3: 10})
    photo = shoot(rng, materials, (width, height), [placement], exposure, spots, covers)
    pyramid = views.Pyramid(photo.picture)
    examples["canvases"].append(_canvas(rng, pyramid, paper, placement))
    examples["boxes"].append(_boxes(rng, pyramid, photo, paper, placement, exposure.blur))
    _add_totals(rng, pyramid, photo, paper, placement, examples)


def add_totals_strip(rng: Chance, materials: Materials, examples: Examples) -> None:
    """More handwriting than whole sheets give, at a fraction of their cost."""
    paper = _blank(rng, materials)
    rects = np.array(list(paper.totals.values())).reshape(-1, 4)
    if not len(rects) or np.ptp(rects[:, 1]) > 0.5:
        return
    canvas = paper.canvas
    top = int((rects[0, 1] - rects[0, 3] - canvas.origin[1]) * canvas.scale)
    origin = canvas.origin[0], canvas.origin[1] + top / canvas.scale
    strip = canvas.pixels[top:].copy()
    age_print(rng, strip, greyscale=rng.maybe(0.1))
    for _ in range(3):
        paper.canvas, paper.written = Canvas(strip.copy(), canvas.scale, origin), {}
        write_totals(Hand(rng, materials), paper, _random_totals(rng, paper))
        column = rng.triangular(22, 52, 44)
        placement = Placement(
            paper.canvas, np.diag([1, rng.uniform(0.8, 1.2), 1]), np.zeros((2, 5)), np.zeros(3)
        )
        outline = placement.outline() * column
        placement.move(column, 8 - outline.min(0))
        width, height = np.ptp(outline, axis=0).astype(int) + 16
        spots, exposure = placement.points(rects[:, :2]), random_exposure(rng, column)
        photo = shoot(
            rng, materials, (width, height), [placement], exposure, spots, rng.maybe(0.04)
        )
        _add_totals(rng, views.Pyramid(photo.picture), photo, paper, placement, examples)


def _jittered(rng: Chance, poses: Array) -> Array:
    """Poses as imperfect as the finder's."""
    count, error = len(poses), rng.uniform(0.01, 0.05)
    change = np.tile(np.eye(3), (count, 1, 1))
    change[:, :2, :2] += (
        rng.normal(2, 2) * (np.eye(2) * 0.04 + 0.02) + rng.normal(count, 2, 2) * 0.012
    )
    change[:, :2, 2] = rng.normal(count, 2) * error
    return np.asarray(poses @ change)


def _canvas(
    rng: Chance, pyramid: views.Pyramid, paper: Paper, placement: Placement
) -> tuple[Array, Array]:
    error = rng.pick({1.5: 40, 5.0: 35, 9.0: 25})
    moved = views.CANVAS_FRAME + rng.normal(4, 2).clip(-2, 2) * (error, error * 0.6)
    moved += rng.normal(2) * error * 0.6
    frame = project(quad_to_quad(views.CANVAS_FRAME, placement.points(paper.frame)), moved)
    view, to_picture = views.canvas_view(pyramid, frame)
    known: list[tuple[str, Rect, int]] = [("extra", rect, 0) for rect in paper.extras]
    for box, rect in paper.boxes.items():
        row, _, name = box.rpartition("-")
        if row in COLOURS:
            known.append(("lock" if name == "lock" else "number", rect, COLOURS.index(row)))
        else:
            known.append(({"penalty": "penalty", "bar": "extra"}.get(row, "circle"), rect, 0))
    known += [("total", rect, labels.TOTAL_FIELDS.index(n)) for n, rect in paper.totals.items()]
    poses = placement.poses([rect for _, rect, _ in known])
    to_canvas, centres = np.linalg.inv(to_picture), poses[:, :, 2]
    points = np.full((MOST_POINTS, 6), UNKNOWN, np.float32)
    seen = points[: len(known)]
    seen[:, 0] = [labels.BOX_KINDS.index(kind) for kind, _, _ in known]
    seen[:, 1:3] = project(to_canvas, centres)
    for axis in (0, 1):
        ends = [project(to_canvas, centres + side * poses[:, :, axis]) for side in (0.5, -0.5)]
        seen[:, 3 + axis] = np.linalg.norm(ends[0] - ends[1], axis=1)
    seen[:, 5] = [index for _, _, index in known]
    seen[((centres < 0) | (centres > (pyramid.width, pyramid.height))).any(1), 0] = UNKNOWN
    return view, points


def _boxes(
    rng: Chance,
    pyramid: views.Pyramid,
    photo: Photo,
    paper: Paper,
    placement: Placement,
    blur: float,
) -> tuple[Array, Array]:
    always = [*PENALTIES, *(row.lock for row in paper.variant.rows)]
    others = [box for box in paper.boxes if box not in always]
    boxes = always + rng.sample(others, BOXES_PER_SHEET - len(always))
    poses = placement.poses([paper.boxes[box] for box in boxes])
    softness = math.hypot(blur / placement.column(), paper.blur) / labels.READER_BLUR_UNIT
    truth = [
        (
            2 if box in paper.filled else box in paper.marked,
            hidden,
            math.log(softness),
            labels.PRINTED.index(paper.printed.get(box, "nothing")),
            labels.CELL_COLOURS.index(paper.colours[box]) if box in paper.colours else UNKNOWN,
            labels.DECORATIONS.index(paper.decorations.get(box, "none")),
        )
        for box, hidden in zip(boxes, photo.hidden_share(poses), strict=True)
    ]
    crops = [views.box_view(pyramid, pose) for pose in _jittered(rng, poses)]
    return np.array(crops), np.array(truth)


def _add_totals(
    rng: Chance,
    pyramid: views.Pyramid,
    photo: Photo,
    paper: Paper,
    placement: Placement,
    examples: Examples,
) -> None:
    if not paper.totals:
        return
    poses = placement.poses(list(paper.totals.values()))
    hidden = photo.hidden_share(poses)
    for name, pose, share in zip(paper.totals, _jittered(rng, poses), hidden, strict=True):
        text = "#" if share > 0.3 else paper.written.get(name, "")
        if not 0.05 < share <= 0.3 and (text or rng.maybe(0.6)):
            view = views.total_view(pyramid, pose)
            signs = [labels.WRITING.index(sign) for sign in text.ljust(4, "_")]
            examples[f"totals{view.shape[1]}"].append((view, signs, len(text)))


def shrunk(paper: Paper) -> Paper:
    """The paper at half its resolution, which is plenty for a scene."""
    canvas = paper.canvas
    pixels = cv2.resize(canvas.pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    paper.canvas = Canvas(pixels, canvas.scale / 2, (canvas.origin[0], canvas.origin[1]))
    return paper


def add_scene(rng: Chance, materials: Materials, papers: list[Paper], examples: Examples) -> None:
    """A table with some of these sheets, and where each of its pixels lies in a sheet's frame."""
    across, down = rng.pick({(1, 1): 58, (2, 1): 8, (1, 2): 8, (2, 2): 16, (3, 2): 6, (3, 3): 4})
    cell = np.array(SCENE_SIZE) / (across, down)
    grid = np.stack(np.meshgrid(*(np.arange(n) for n in _SCENE_GRID[::-1])), -1)
    pixels = (grid + 0.5) * labels.LOCATOR_STRIDE - 0.5
    uv = np.full(pixels.shape, 9.0)
    placements, spots = [], [np.array([SCENE_SIZE]) / 2]
    for n in range(across * down):
        paper = rng.choice(papers) if rng.maybe(0.9) else None
        canvas = paper.canvas if paper else Canvas(other_print(rng, materials), 16)
        placement = random_placement(rng, canvas)
        corner = cell * (n % across, n // across)
        share = rng.triangular(0.25, 1.2, 0.85) if across * down == 1 else rng.uniform(0.7, 1.04)
        fit_into(rng, placement, np.concatenate([corner, corner + cell]), share)
        placements.append(placement)
        if paper:
            inside = project(quad_to_quad(paper.frame, UNIT_SQUARE), placement.on_paper(pixels))
            nearer = np.abs(inside - 0.5).max(-1) < np.abs(uv - 0.5).max(-1)
            uv[nearer] = inside[nearer]
            spots.append(box_centres(paper, placement))
    exposure = random_exposure(rng, 22)
    covers = rng.pick({0: 8, 1: 2})
    photo = shoot(rng, materials, SCENE_SIZE, placements, exposure, np.concatenate(spots), covers)
    if rng.maybe(0.3):  # pictures of other shapes are padded with black
        axis = rng.choice([0, 1, 1])
        kept = rng.randint(22, _SCENE_GRID[axis])
        np.moveaxis(photo.picture, axis, 0)[kept * labels.LOCATOR_STRIDE :] = 0
        np.moveaxis(uv, axis, 0)[kept:] = 9
    examples["scenes"].append((photo.picture, uv))
