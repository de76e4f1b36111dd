"""The records that the networks learn from, and how they are cut from a photo and labelled."""

import math
from typing import Any

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array, project, quad_to_quad
from training.synth.canvas import Rect
from training.synth.paper import Paper
from training.synth.placement import Placement
from training.synth.rng import Rng
from training.synth.scenes import Photo

SCENE_SIZE = (320, 256)
BOXES_PER_SHEET = 32
MOST_POINTS = 128
UNKNOWN = -1

SCENE_GRID = tuple(side // outputs.LOCATOR_STRIDE for side in SCENE_SIZE[::-1])
MOST_TILES = 64
MOST_LETTERS = 24
PRINT_TRUTH = np.dtype(
    [
        *((name, "i8") for name in ("printed", "colour", "decoration")),
        *((name, "f4") for name in ("clean", "blotted", "hidden", "log_blur")),
    ]
)
INK_TRUTH = np.dtype(
    [
        ("sign", "i8"),
        ("additions", "f4", len(outputs.ADDITIONS)),
        ("pen", "f4", 3),
        ("hidden", "f4"),
    ]
)


def _ribbon(tiles: int) -> list[tuple[str, str, tuple[int, ...]]]:
    (width, height), stride = views.TILE_SIZE, outputs.LAYER_STRIDE
    return [
        ("view", "u1", (height, width * tiles, 3)),
        ("layer", "u1", (height // stride, width * tiles // stride, len(outputs.LAYERS))),
    ]


def _writing(width: int, height: int, signs: int) -> np.dtype[Any]:
    return np.dtype([("view", "u1", (height, width, 3)), ("text", "i1", signs), ("length", "i1")])


RECORDS: dict[str, np.dtype[Any]] = {
    "scenes": np.dtype([("view", "u1", (*SCENE_SIZE[::-1], 3)), ("uv", "f2", (*SCENE_GRID, 2))]),
    # A point is kind, x, y, width, height, and its row or field.
    "canvases": np.dtype(
        [("view", "u1", (*views.CANVAS_SIZE[::-1], 3)), ("points", "f4", (MOST_POINTS, 6))]
    ),
    "patches": np.dtype(
        [("view", "u1", (*views.PATCH_SIZE[::-1], 3)), ("points", "f4", (MOST_POINTS, 6))]
    ),
    "prints": np.dtype(
        [
            ("view", "u1", (BOXES_PER_SHEET, views.BOX_SIDE, views.BOX_SIDE, 3)),
            ("truth", PRINT_TRUTH, BOXES_PER_SHEET),
        ]
    ),
    "pairs": np.dtype(
        [
            ("view", "u1", (*views.CLOSE_SIZE[::-1], 6)),
            ("first_look", "f4", len(outputs.SIGNS)),
            ("sign", "i8"),
            ("sheet", "i8"),
        ]
    ),
    # The truth is that of the box in which each tile ends.
    "ribbons": np.dtype(
        [
            *_ribbon(MOST_TILES),
            ("truth", INK_TRUTH, MOST_TILES),
            ("tiles", "i8"),
            ("two_games", "f4"),
        ]
    ),
    **{f"totals{n}": _writing(n, views.TOTAL_HEIGHT, 4) for n in views.TOTAL_WIDTHS},
    **{f"words{n}": _writing(n, views.WORD_HEIGHT, MOST_LETTERS) for n in views.WORD_WIDTHS},
}
_KINDS = {"circles": "circle", "small boxes": "small", "strip": "extra"}
_BLOTS = ("filled", "struck", "shaded")

Examples = dict[str, list[tuple[Any, ...]]]


def random_slips(rng: Rng, count: int, wobble: float) -> Array:
    """(count, 3, 3) factors that make poses as imperfect as the finder's."""
    error = rng.uniform(0.01, 0.05)
    change = np.tile(np.eye(3), (count, 1, 1))
    change[:, :2, :2] += (
        rng.normal(2, 2) * (np.eye(2) * 0.04 + 0.02) + rng.normal(count, 2, 2) * wobble
    )
    change[:, :2, 2] = rng.normal(count, 2) * error
    return change


def jittered(rng: Rng, poses: Array, wobble: float = 0.012) -> Array:
    return np.asarray(poses @ random_slips(rng, len(poses), wobble))


def canvas_record(
    rng: Rng, photo: Photo, paper: Paper, placement: Placement, stacked: bool
) -> tuple[Array, Array]:
    error = rng.pick({1.5: 40, 5.0: 35, 9.0: 25})
    moved = views.CANVAS_FRAME + rng.normal(4, 2).clip(-2, 2) * (error, error * 0.6)
    moved += rng.normal(2) * error * 0.6
    if rng.maybe(0.6 if stacked else 0.05):  # the locator may take in a row of a sheet underneath
        moved[:2, 1] += rng.uniform(8, 28)
    if rng.maybe(0.2):  # as in the wider look for boxes that lie far from the rows
        moved += rng.uniform(-50, 35), rng.uniform(-50, 25)
    frame = project(quad_to_quad(views.CANVAS_FRAME, placement.points(paper.frame)), moved)
    view, to_picture = views.canvas_view(photo.pyramid, frame)
    return view, point_labels(photo, paper, placement, to_picture)


def point_labels(photo: Photo, paper: Paper, placement: Placement, to_picture: Array) -> Array:
    known: list[tuple[str, Rect, int]] = [("extra", rect, 0) for rect in paper.extras]
    variant = paper.variant
    for n, row in enumerate(variant.printed_rows):
        known += [
            ("lock" if b == row.lock else "number", paper.boxes[b], n) for b in variant.line(row)
        ]
    for group in variant.groups:
        known += [(_KINDS[group.shape], paper.boxes[b], 0) for b in group.ids if b in paper.boxes]
    known += [("penalty", paper.boxes[box], 0) for box in PENALTIES]
    known += [("label", rect, 0) for rect in paper.labels.values()]
    known += [("word", rect, 0) for _, rect in paper.names]
    known += [("total", rect, UNKNOWN) for rect in paper.row_totals.values()]
    known += [("total", rect, outputs.TOTAL_FIELDS.index(n)) for n, rect in paper.totals.items()]
    poses = placement.poses([rect for _, rect, _ in known])
    to_canvas, centres = np.linalg.inv(to_picture), poses[:, :, 2]
    points = np.full((MOST_POINTS, 6), UNKNOWN, np.float32)
    seen = points[: len(known)]
    seen[:, 0] = [outputs.BOX_KINDS.index(kind) for kind, _, _ in known]
    seen[:, 1:3] = project(to_canvas, centres)
    for axis in (0, 1):
        ends = [project(to_canvas, centres + side * poses[:, :, axis]) for side in (0.5, -0.5)]
        seen[:, 3 + axis] = np.linalg.norm(ends[0] - ends[1], axis=1)
    seen[:, 5] = [index for _, _, index in known]
    seen[((centres < 0) | (centres > photo.picture.shape[1::-1])).any(1), 0] = UNKNOWN
    if photo.on_top:  # the finder must not take the boxes of that paper for these
        seen[photo.on_top.covers(centres), 0] = UNKNOWN
    return points


def print_record(
    rng: Rng, photo: Photo, paper: Paper, placement: Placement, boxes: list[str], blur: float
) -> tuple[Array, Array]:
    """`boxes` may name a row, for its label. `blur` is the photo's, in pixels."""
    poses = placement.poses([(paper.boxes | paper.labels)[box] for box in boxes])
    truth = np.zeros(len(boxes), PRINT_TRUTH)
    truth["hidden"] = photo.hidden_share(poses)
    blur = math.hypot(blur / placement.column(), paper.blur)
    truth["log_blur"] = math.log(blur / outputs.PRINT_BLUR_UNIT)
    for n, (entry, box) in enumerate(zip(truth, boxes, strict=True)):
        label = box in paper.labels
        sign = "nothing" if label else paper.sign(box)
        entry["clean"], entry["blotted"] = sign in ("nothing", "dot", "line"), sign in _BLOTS
        printed = "label" if label else paper.printed.get(box, "nothing")
        colour = box if label else paper.colours.get(box)
        entry["printed"] = outputs.PRINTED.index(printed)
        entry["colour"] = outputs.CELL_COLOURS.index(colour) if colour else UNKNOWN
        entry["decoration"] = outputs.DECORATIONS.index(paper.decorations.get(box, "none"))
        if label:
            stretch = rng.spread(0.85, 1.2), rng.spread(0.8, 1.25), 1
            poses[n] = views.label_pose(poses[n] * stretch)
    small_print = paper.notes.get("edition") == "cells" or set(boxes) <= set(paper.labels)
    zoom = rng.uniform(0.65, 0.9) if rng.maybe(0.4 if small_print else 0.05) else 1
    return views.box_views(photo.pyramid, jittered(rng, poses) * (zoom, zoom, 1)), truth


def add_total_records(
    rng: Rng,
    photo: Photo,
    paper: Paper,
    placement: Placement,
    examples: Examples,
) -> None:
    if not paper.fields:
        return
    poses = placement.poses(list(paper.fields.values()))
    hidden = photo.hidden_share(poses)
    fields = views.total_views(photo.pyramid, jittered(rng, poses))
    for name, view, share in zip(paper.fields, fields, hidden, strict=True):
        text = "#" if share > 0.3 else paper.written.get(name, "")
        if not 0.05 < share <= 0.3 and (text or rng.maybe(0.8)):
            signs = [outputs.DIGITS.index(sign) for sign in text.ljust(4, "_")]
            examples[f"totals{view.shape[1]}"].append((view, signs, len(text)))
