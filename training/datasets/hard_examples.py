"""Boxes that the first reader is unsure of, which the examiner learns from."""

from dataclasses import replace

import cv2
import numpy as np

from sheetscan.vision import views
from sheetscan.vision.arrays import Array
from sheetscan.vision.read.blank_reference import find_twins, paired_view
from sheetscan.vision.read.boxes import measure
from training.datasets.examples import laid_flat, random_blank
from training.datasets.records import INK_SIDE, Examples, random_slips
from training.synth.camera import Exposure
from training.synth.filling import Hand, add_erasures, add_skip_lines, fill_in
from training.synth.materials import Materials
from training.synth.paper import Paper
from training.synth.rng import Rng
from training.synth.scenes import box_centres, random_exposure, shoot
from training.synth.wear import age_print

_HANDS_A_BLANK = 3
_ALWAYS_KEPT = 0.01
"""A box in this much doubt is always kept, and a surer one in proportion."""
_EASY_SHARE = 0.015


def add_puzzles(rng: Rng, materials: Materials, examples: Examples) -> None:
    """One blank under several hands."""
    blank = random_blank(rng, materials, (48, 64))
    rects = np.array(list(blank.boxes.values()))
    reach = rects[:, 2:] * views.CLOSE_CONTEXT / 2
    unmarked = blank.canvas.part((rects[:, :2] - reach).min(0), (rects[:, :2] + reach).max(0))
    age_print(rng, unmarked.pixels, greyscale=rng.maybe(0.1))
    for _ in range(_HANDS_A_BLANK):
        paper = replace(blank, canvas=unmarked.copy(), filled=set(), inks={})
        _fill(rng, materials, paper)
        _photograph(rng, materials, paper, unmarked.pixels, examples)


def _fill(rng: Rng, materials: Materials, paper: Paper) -> None:
    hand = Hand(rng, materials, style="cross" if rng.maybe(0.25) else None)
    if hand.style == "cross" and rng.maybe(0.4):
        hand.size = max(rng.uniform(*rng.choice([(0.36, 0.6), (1.1, 1.45)])), hand.pen.width * 4.2)
    density = rng.uniform(0.15, 0.65)
    marked = {box for box in paper.boxes if rng.maybe(density * (0.7 if "lock" in box else 1))}
    fill_in(hand, paper, marked, corrections=rng.pick({0: 85, 2: 10, 5: 5}))
    if rng.maybe(0.08):
        add_skip_lines(hand, paper)
    if hand.pen.kind == "pencil" and rng.maybe(0.3):
        add_erasures(hand, paper)


def _photograph(
    rng: Rng, materials: Materials, paper: Paper, unmarked: Array, examples: Examples
) -> None:
    # Half stand for a large photo, which is sharp and clean once it is halved.
    clean = rng.maybe(0.5)
    column = rng.uniform(42, 58) if clean else rng.triangular(21, 58, 46)
    exposure = random_exposure(rng, column)
    if clean:
        exposure = Exposure(exposure.shadow * rng.maybe(0.5), defocus=0.3, quality=97)
    placement, size = laid_flat(rng, paper.canvas, column)
    photo = shoot(rng, materials, size, [placement], exposure, box_centres(paper, placement))
    pyramid, boxes = views.Pyramid(photo.picture), list(paper.boxes)
    slips = random_slips(rng, len(boxes))
    poses = placement.poses(list(paper.boxes.values())) @ slips
    seen = measure(pyramid, poses)
    states = [2 if box in paper.filled else int(box in paper.marked) for box in boxes]
    doubts = 1 - seen.state[np.arange(len(boxes)), states]
    twins, hidden = find_twins(seen), photo.hidden_share(poses)
    for n, box in enumerate(boxes):
        if hidden[n] < 0.2 and rng.maybe(_EASY_SHARE + doubts[n] / _ALWAYS_KEPT):
            twin = twins[n] if rng.maybe(0.95) else None
            view, ink = paired_view(pyramid, poses[n], twin), _ink(paper, unmarked, box, slips[n])
            examples["puzzles"].append((view, ink, seen.context[n], states[n], doubts[n]))


def _ink(paper: Paper, unmarked: Array, box: str, slip: Array) -> Array:
    """The box's own mark, and all that is not print, where its close view shows them."""
    rect, canvas = paper.boxes[box], paper.canvas
    pose = np.column_stack([np.diag(rect[2:]) * canvas.scale, canvas.to_pixels(np.array(rect[:2]))])
    pose = pose @ slip
    after, before = (views.close_view(views.Pyramid(p), pose) for p in (canvas.pixels, unmarked))
    change = cv2.cvtColor(cv2.absdiff(after, before), cv2.COLOR_RGB2GRAY) / np.float32(60)
    own = np.zeros_like(change)
    if ink := paper.inks.get(box):
        pose[:, 2] -= (ink.left, ink.top)
        own = 2 * views.close_view(views.Pyramid(ink.alpha), pose)
    both = np.dstack([own, change]).clip(0, 1)
    small = cv2.resize(both, (INK_SIDE, INK_SIDE), interpolation=cv2.INTER_AREA)
    return cv2.convertScaleAbs(small, alpha=2 * 255)
