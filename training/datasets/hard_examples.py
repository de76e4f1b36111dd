"""Boxes that the reader is unsure of, which the examiner learns from."""

from dataclasses import replace

import numpy as np

from sheetscan.vision import outputs, views
from sheetscan.vision.read.blank_reference import find_references, paired_view
from sheetscan.vision.read.boxes import read_boxes
from training.datasets.examples import as_exposed, fill_at_random, laid_flat, random_blank
from training.datasets.records import Examples, box_truth, random_slips
from training.synth.camera import Exposure
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.rng import Rng
from training.synth.scenes import box_centres, random_exposure, shoot

_HANDS_A_BLANK = 4
_ALWAYS_KEPT = 0.08
"""A box in this much doubt is always kept, and a surer one in proportion."""
_EASY_SHARE = 0.015
_HARMLESS = [outputs.SIGNS.index(sign) for sign in ("nothing", "dot", "line")]


def add_hard_examples(rng: Rng, materials: Materials, examples: Examples) -> None:
    """One blank under several hands."""
    blank = random_blank(rng, materials, (48, 62))
    rects = np.array(list(blank.boxes.values()))
    reach = rects[:, 2:] * views.CLOSE_CONTEXT / 2
    part = blank.canvas.part((rects[:, :2] - reach).min(0), (rects[:, :2] + reach).max(0))
    blank = replace(blank, canvas=part)
    for _ in range(_HANDS_A_BLANK):
        paper = blank.fresh()
        fill_at_random(rng, materials, paper)
        _photograph(rng, materials, paper, blank, examples)


def _photograph(
    rng: Rng, materials: Materials, paper: Paper, blank: Paper, examples: Examples
) -> None:
    # Most stand for a large photo, which is sharp and clean once it is halved.
    clean = rng.maybe(0.6)
    column = rng.uniform(42, 56) if clean else rng.triangular(21, 56, 46)
    exposure = random_exposure(rng, column)
    if clean:
        exposure = Exposure(exposure.shadow, exposure.dim, defocus=0.3, quality=95)
    as_exposed(paper, blank, exposure)
    placement, size = laid_flat(rng, paper.canvas, column)
    photo = shoot(rng, materials, size, [placement], exposure, box_centres(paper, placement))
    pyramid, boxes = views.Pyramid(photo.picture), list(paper.boxes)
    poses = placement.poses(list(paper.boxes.values())) @ random_slips(rng, len(boxes))
    truth = box_truth(paper, boxes, photo.hidden_share(poses), exposure.blur / column)
    seen = read_boxes(pyramid, poses)
    right = seen.sign[np.arange(len(boxes)), truth["sign"]]
    # Taking one kind of non-mark for another costs little.
    harmless = np.isin(truth["sign"], _HARMLESS) * (seen.sign[:, _HARMLESS].sum(1) - right)
    doubts = 1 - right - 0.95 * harmless
    references = find_references(seen)
    for n in range(len(boxes)):
        if truth["hidden"][n] < 0.2 and rng.maybe(_EASY_SHARE + doubts[n] / _ALWAYS_KEPT):
            view = paired_view(pyramid, poses[n], references[n] if rng.maybe(0.95) else None)
            examples["hard"].append((view, seen.context[n], truth[n], doubts[n]))
