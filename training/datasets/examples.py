"""What is drawn and photographed to make training examples."""

import cv2
import numpy as np

from sheetscan.printing.design import Blank
from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import all_variants
from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import UNIT_SQUARE, project, quad_to_quad
from training.datasets.records import (
    BOXES_PER_SHEET,
    SCENE_GRID,
    SCENE_SIZE,
    Examples,
    add_total_records,
    box_record,
    canvas_record,
    point_labels,
)
from training.synth.blanks import printed_blank, published_blank
from training.synth.canvas import Canvas
from training.synth.edition import invent_edition
from training.synth.filling import Hand, fill_in, write_totals
from training.synth.games import played_marks
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.placement import Placement
from training.synth.rng import Rng
from training.synth.scenes import (
    box_centres,
    fit_into,
    random_exposure,
    random_placement,
    shoot,
)
from training.synth.table_tops import other_print
from training.synth.wear import age_print, misprint

_VARIANTS = {"classic": 50, "mixx_a": 8, "mixx_b": 5, "big_points": 10, "longo": 5}
_VARIANTS |= {"connected_steps": 5, "connected_chain": 9, "bonus_a": 4, "bonus_b": 4}
_FAR = 99


def random_blank(rng: Rng, materials: Materials, scales: tuple[int, int] = (42, 54)) -> Paper:
    variant = all_variants()[rng.pick(_VARIANTS)]
    letter = rng.choice(variant.letters) if variant.letters else None
    scale = rng.uniform(*scales)
    if materials.blanks and rng.maybe(0.3):
        paper = published_blank(rng, materials.blanks, scale)
    elif rng.maybe(0.08):
        paper = printed_blank(Blank(Label(variant.key, letter)), scale)
    else:
        paper = invent_edition(rng, materials, variant, letter, scale, scrambled=rng.maybe(0.15))
    if rng.maybe(0.6):
        misprint(rng, paper.canvas.pixels)
    return paper


def _random_totals(rng: Rng, paper: Paper) -> dict[str, str]:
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


def filled_paper(rng: Rng, materials: Materials) -> Paper:
    paper = random_blank(rng, materials)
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


def add_close_up(rng: Rng, materials: Materials, paper: Paper, examples: Examples) -> None:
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
    examples["canvases"].append(canvas_record(rng, pyramid, paper, placement))
    always = [*PENALTIES, *(row.lock for row in paper.variant.rows)]
    others = [box for box in paper.boxes if box not in always]
    boxes = always + rng.sample(others, BOXES_PER_SHEET - len(always))
    examples["boxes"].append(box_record(rng, photo, paper, placement, boxes, exposure.blur))
    add_total_records(rng, pyramid, photo, paper, placement, examples)


def add_totals_strip(rng: Rng, materials: Materials, examples: Examples) -> None:
    """More handwriting than whole sheets give, at a fraction of their cost."""
    paper = random_blank(rng, materials)
    rects = np.array(list(paper.totals.values())).reshape(-1, 4)
    if not len(rects) or np.ptp(rects[:, 1]) > 0.5:
        return
    below = rects[0, 1] - rects[0, 3]
    strip = paper.canvas.part(np.array([-_FAR, below]), np.array([_FAR, _FAR]))
    age_print(rng, strip.pixels, greyscale=rng.maybe(0.1))
    for _ in range(3):
        paper.canvas, paper.written = strip.copy(), {}
        write_totals(Hand(rng, materials), paper, _random_totals(rng, paper))
        column = rng.triangular(22, 52, 44)
        placement, size = laid_flat(rng, paper.canvas, column)
        spots, exposure = placement.points(rects[:, :2]), random_exposure(rng, column)
        photo = shoot(rng, materials, size, [placement], exposure, spots, rng.maybe(0.04))
        add_total_records(rng, views.Pyramid(photo.picture), photo, paper, placement, examples)


def add_penalty_patches(rng: Rng, materials: Materials, examples: Examples) -> None:
    """One blank's penalty boxes under many hands. Crosses there dwarf their boxes."""
    paper = random_blank(rng, materials)
    rects = np.array([paper.boxes[box] for box in PENALTIES])
    middle, reach = rects[:, :2].mean(0), np.array([3.6, max(2.3, np.ptp(rects[:, 1]) / 2 + 1)])
    part = paper.canvas.part(middle - reach, middle + reach)
    age_print(rng, part.pixels, greyscale=rng.maybe(0.1))
    read = []
    for _ in range(BOXES_PER_SHEET // len(PENALTIES)):
        paper.canvas, hand = part.copy(), Hand(rng, materials)
        hand.small_box_growth = rng.uniform(1, 2)
        paper.marked = set(rng.choice([PENALTIES[: rng.randint(0, 5)], rng.sample(PENALTIES, 2)]))
        paper.filled = paper.marked if hand.style == "fill" else set()
        for box in paper.variant.in_order(paper.marked):
            hand.mark(paper, paper.boxes[box])
        if rng.maybe(0.4):
            write_totals(hand, paper, {"total": str(rng.randint(1, 150))})
        column = rng.triangular(19, 60, 48)
        placement, size = laid_flat(rng, paper.canvas, column)
        spots, exposure = placement.points(rects[:, :2]), random_exposure(rng, column)
        photo = shoot(rng, materials, size, [placement], exposure, spots, rng.maybe(0.03))
        pyramid = views.Pyramid(photo.picture)
        frame = placement.points(paper.frame + rng.normal(4, 2) * (0.25, 0.12))
        to_picture = quad_to_quad(views.CANVAS_FRAME, frame)
        centre = project(np.linalg.inv(to_picture), spots.mean(0)) + rng.normal(2) * (5, 3)
        view, to_canvas = views.patch_view(pyramid, to_picture, centre)
        examples["patches"].append(
            (view, point_labels(pyramid, paper, placement, to_picture @ to_canvas))
        )
        read.append(box_record(rng, photo, paper, placement, list(PENALTIES), exposure.blur))
    examples["boxes"].append(tuple(np.concatenate(parts) for parts in zip(*read, strict=True)))


def laid_flat(rng: Rng, canvas: Canvas, column: float) -> tuple[Placement, tuple[int, int]]:
    """A piece of paper square to the camera, and the size of a photo that just holds it."""
    stretch = np.diag([1, rng.uniform(0.8, 1.2), 1])
    placement = Placement(canvas, stretch, np.zeros((2, 5)), np.zeros(3))
    outline = placement.outline() * column
    placement.move(column, 8 - outline.min(0))
    width, height = np.ptp(outline, axis=0).astype(int) + 16
    return placement, (width, height)


def shrunk(paper: Paper) -> Paper:
    """The paper at half its resolution, which is plenty for a scene."""
    canvas = paper.canvas
    pixels = cv2.resize(canvas.pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    paper.canvas = Canvas(pixels, canvas.scale / 2, (canvas.origin[0], canvas.origin[1]))
    return paper


def add_scene(rng: Rng, materials: Materials, papers: list[Paper], examples: Examples) -> None:
    """A table with some of these sheets, and where each of its pixels lies in a sheet's frame."""
    across, down = rng.pick({(1, 1): 58, (2, 1): 8, (1, 2): 8, (2, 2): 16, (3, 2): 6, (3, 3): 4})
    cell = np.array(SCENE_SIZE) / (across, down)
    grid = np.stack(np.meshgrid(*(np.arange(n) for n in SCENE_GRID[::-1])), -1)
    pixels = (grid + 0.5) * outputs.LOCATOR_STRIDE - 0.5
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
        kept = rng.randint(22, SCENE_GRID[axis])
        np.moveaxis(photo.picture, axis, 0)[kept * outputs.LOCATOR_STRIDE :] = 0
        np.moveaxis(uv, axis, 0)[kept:] = 9
    examples["scenes"].append((photo.picture, uv))
