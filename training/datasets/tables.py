"""The locator's examples: whole tables and printed pages, small."""

from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from sheetscan.vision import outputs
from sheetscan.vision.arrays import UNIT_SQUARE, Array, project, quad_to_quad
from training.datasets.records import (
    SCENE_GRID,
    SCENE_SIZE,
    Examples,
)
from training.synth.canvas import Canvas
from training.synth.looks import duplex_back
from training.synth.materials import Materials
from training.synth.other_prints import other_print
from training.synth.paper import Paper
from training.synth.placement import Placement, place
from training.synth.rng import Rng
from training.synth.scenes import (
    box_centres,
    fit_into,
    fit_together,
    random_exposure,
    random_placement,
    sheet_on_top,
    sheet_underneath,
    shoot,
    stack_underneath,
)


def shrunk(paper: Paper) -> Paper:
    """The paper at half its resolution, which is plenty for a scene."""
    canvas = paper.canvas
    pixels = cv2.resize(canvas.pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return replace(
        paper, canvas=Canvas(pixels, canvas.scale / 2, (canvas.origin[0], canvas.origin[1]))
    )


Laid = list[tuple[Paper | None, Placement]]
"""None stands for a paper that is no sheet."""


def _table(rng: Rng, materials: Materials, papers: list[Paper]) -> Laid:
    across, down = rng.pick({(1, 1): 58, (2, 1): 8, (1, 2): 8, (2, 2): 16, (3, 2): 6, (3, 3): 4})
    cell, laid = np.array(SCENE_SIZE) / (across, down), Laid()
    for n in range(across * down):
        paper, kind = rng.choice(papers), rng.pick({"sheet": 86, "other": 11, "back": 3})
        canvas = paper.canvas
        if kind == "other":
            canvas = other_print(rng, materials)
        elif kind == "back":
            canvas = Canvas(duplex_back(rng, canvas.pixels), canvas.scale)
        placement = random_placement(rng, canvas)
        corner = cell * (n % across, n // across)
        share = rng.triangular(0.25, 1.2, 0.85) if across * down == 1 else rng.uniform(0.7, 1.04)
        fit_into(rng, placement, np.concatenate([corner, corner + cell]), share)
        if kind == "sheet" and rng.maybe(0.08):
            laid.append((paper, sheet_underneath(rng, canvas, placement)))
        laid.append((paper if kind == "sheet" else None, placement))
    return laid


def _page(rng: Rng, paper: Paper) -> Laid:
    """Like sheets side by side, as a printer or an uncut pad has them."""
    across, down = rng.choice([(1, 2), (1, 3), (2, 2), (2, 3), (3, 2), (2, 4)])
    angle = rng.randrange(4) * np.pi / 2 + rng.gauss(0, 0.03)
    first = place(rng, paper.canvas, angle, rng.uniform(0, 0.15), 0)
    step = 2 * first.half * rng.uniform(1, 1.08)
    offsets = [
        step * (n % across - across / 2 + 0.5, n // across - down / 2 + 0.5)
        for n in range(across * down)
    ]
    placements = [first.beside(paper.canvas, offset) for offset in offsets]
    fit_together(placements, SCENE_SIZE, rng.uniform(0.8, 1.25))
    return [(paper, placement) for placement in placements]


def _pile(rng: Rng, papers: list[Paper]) -> Laid:
    """Sheets that lie partly on each other, as often as not from one pad."""
    paper = rng.choice(papers)
    laid: Laid = [(paper, random_placement(rng, paper.canvas))]
    for _ in range(rng.pick({1: 7, 2: 2, 3: 1})):
        paper = rng.choice([paper, rng.choice(papers)])
        askew = rng.choice([0.3, 1, 1.5])
        laid.append((paper, sheet_on_top(rng, paper.canvas, laid[-1][1], askew)))
    fit_together([placement for _, placement in laid], SCENE_SIZE, rng.uniform(0.75, 1.15))
    # On a steep table, a long pile can run to the horizon.
    return laid if min(placement.column() for _, placement in laid) > 3 else _pile(rng, papers)


def _stack(rng: Rng, papers: list[Paper]) -> Laid:
    """Sheets of one pad, not quite squared up."""
    paper = rng.choice(papers)
    top = random_placement(rng, paper.canvas)
    below = stack_underneath(rng, paper.canvas, top)
    fit_together([*below, top], SCENE_SIZE, rng.uniform(0.6, 1.15))
    return [(paper, placement) for placement in (*below, top)]


def _no_sheet(rng: Rng, materials: Materials) -> Laid:
    placement = random_placement(rng, other_print(rng, materials, 24))
    fit_into(rng, placement, np.array([0, 0, *SCENE_SIZE]), rng.spread(0.8, 2.6))
    return [(None, placement)]


def _places(laid: Laid) -> Array:
    """For each of the locator's pixels: where it lies in the nearest sheet's frame that shows."""
    grid = np.stack(np.meshgrid(*(np.arange(n) for n in SCENE_GRID[::-1])), -1)
    pixels = (grid + 0.5) * outputs.LOCATOR_STRIDE - 0.5
    uv = np.full(pixels.shape, 9.0)
    for paper, placement in laid:
        uv[placement.covers(pixels)] = 9
        if paper:
            inside = project(quad_to_quad(paper.frame, UNIT_SQUARE), placement.on_paper(pixels))
            nearer = np.abs(inside - 0.5).max(-1) < np.abs(uv - 0.5).max(-1)
            uv[nearer] = inside[nearer]
    return uv


def add_scene(rng: Rng, materials: Materials, papers: list[Paper], examples: Examples) -> None:
    layouts = {
        partial(_table, rng, materials, papers): 34,
        partial(_page, rng, rng.choice(papers)): 8,
        partial(_pile, rng, papers): 33,
        partial(_stack, rng, papers): 15,
        partial(_no_sheet, rng, materials): 10,
    }
    laid = rng.pick(layouts)()
    spots = [np.array([SCENE_SIZE]) / 2, *(box_centres(p, placed) for p, placed in laid if p)]
    placements, uv = [placement for _, placement in laid], _places(laid)
    exposure, covers = random_exposure(rng, 22), rng.pick({0: 8, 1: 2})
    top = placements.pop() if len(placements) > 1 and rng.maybe(0.5) else None
    photo = shoot(rng, materials, SCENE_SIZE, placements, exposure, np.vstack(spots), covers, top)
    if rng.maybe(0.3):  # pictures of other shapes are padded with black
        axis = rng.choice([0, 1, 1])
        kept = rng.randint(22, SCENE_GRID[axis])
        np.moveaxis(photo.picture, axis, 0)[kept * outputs.LOCATOR_STRIDE :] = 0
        np.moveaxis(uv, axis, 0)[kept:] = 9
    examples["scenes"].append((photo.picture, uv))
