"""The records that the networks learn from, and how they are cut from a photo and labelled."""

import math
from typing import Any

import numpy as np

from sheetscan.rules.boxes import PENALTIES
from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array, project, quad_to_quad
from training.synth.camera import Exposure
from training.synth.canvas import Rect
from training.synth.paper import Paper
from training.synth.placement import Placement
from training.synth.rng import Rng
from training.synth.scenes import Photo

SCENE_SIZE = (320, 256)
BOXES_PER_SHEET = 48
MOST_POINTS = 120
UNKNOWN = -1

SCENE_GRID = tuple(side // outputs.LOCATOR_STRIDE for side in SCENE_SIZE[::-1])
_WRITING = [("text", "i1", 4), ("length", "i1")]
BOX_TRUTH = np.dtype(
    [
        *((name, "i8") for name in ("sign", "printed", "colour", "decoration")),
        ("additions", "f4", len(outputs.ADDITIONS)),
        ("pen", "f4", 4),
        ("hidden", "f4"),
        ("log_blur", "f4"),
    ]
)
RECORDS: dict[str, np.dtype[Any]] = {
    "scenes": np.dtype([("view", "u1", (*SCENE_SIZE[::-1], 3)), ("uv", "f2", (*SCENE_GRID, 2))]),
    # A point is kind, x, y, width, height, and its row or field.
    "canvases": np.dtype(
        [("view", "u1", (*views.CANVAS_SIZE[::-1], 3)), ("points", "f4", (MOST_POINTS, 6))]
    ),
    "patches": np.dtype(
        [("view", "u1", (*views.PATCH_SIZE[::-1], 3)), ("points", "f4", (MOST_POINTS, 6))]
    ),
    "boxes": np.dtype(
        [
            ("view", "u1", (BOXES_PER_SHEET, views.BOX_SIDE, views.BOX_SIDE, 3)),
            ("truth", BOX_TRUTH, BOXES_PER_SHEET),
        ]
    ),
    "hard": np.dtype(
        [
            ("view", "u1", (views.CLOSE_SIDE, views.CLOSE_SIDE, 6)),
            ("context", "f2", outputs.READER_CONTEXT),
            ("truth", BOX_TRUTH),
            ("doubt", "f4"),
        ]
    ),
    **{
        f"totals{width}": np.dtype([("view", "u1", (views.TOTAL_HEIGHT, width, 3)), *_WRITING])
        for width in views.TOTAL_WIDTHS
    },
}
_KINDS = {"circles": "circle", "small boxes": "small", "strip": "extra"}
Examples = dict[str, list[tuple[Any, ...]]]


def random_slips(rng: Rng, count: int) -> Array:
    """(count, 3, 3) factors that make poses as imperfect as the finder's."""
    error = rng.uniform(0.01, 0.05)
    change = np.tile(np.eye(3), (count, 1, 1))
    change[:, :2, :2] += (
        rng.normal(2, 2) * (np.eye(2) * 0.04 + 0.02) + rng.normal(count, 2, 2) * 0.012
    )
    change[:, :2, 2] = rng.normal(count, 2) * error
    return change


def _jittered(rng: Rng, poses: Array) -> Array:
    return np.asarray(poses @ random_slips(rng, len(poses)))


def canvas_record(
    rng: Rng, pyramid: views.Pyramid, paper: Paper, placement: Placement
) -> tuple[Array, Array]:
    error = rng.pick({1.5: 40, 5.0: 35, 9.0: 25})
    moved = views.CANVAS_FRAME + rng.normal(4, 2).clip(-2, 2) * (error, error * 0.6)
    moved += rng.normal(2) * error * 0.6
    if rng.maybe(0.2):  # as in the wider look for boxes that lie far from the rows
        moved += rng.uniform(-50, 35), rng.uniform(-50, 25)
    frame = project(quad_to_quad(views.CANVAS_FRAME, placement.points(paper.frame)), moved)
    view, to_picture = views.canvas_view(pyramid, frame)
    return view, point_labels(pyramid, paper, placement, to_picture)


def point_labels(
    pyramid: views.Pyramid, paper: Paper, placement: Placement, to_picture: Array
) -> Array:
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
    seen[((centres < 0) | (centres > (pyramid.width, pyramid.height))).any(1), 0] = UNKNOWN
    return points


def box_truth(paper: Paper, boxes: list[str], hidden: Array, blur: float) -> Array:
    """`boxes` may name a row, for its label. `blur` is the photo's, in columns."""
    truth = np.zeros(len(boxes), BOX_TRUTH)
    truth["hidden"] = hidden
    truth["log_blur"] = math.log(math.hypot(blur, paper.blur) / outputs.READER_BLUR_UNIT)
    for entry, box in zip(truth, boxes, strict=True):
        if ink := paper.ink.get(box):
            entry["sign"], entry["pen"] = outputs.SIGNS.index(ink.sign), ink.pen.look
            entry["additions"] = ink.second_pen, ink.ring, ink.second_cross
        label = box in paper.labels
        printed = "label" if label else paper.printed.get(box, "nothing")
        colour = box if label else paper.colours.get(box)
        entry["printed"] = outputs.PRINTED.index(printed)
        entry["colour"] = outputs.CELL_COLOURS.index(colour) if colour else UNKNOWN
        entry["decoration"] = outputs.DECORATIONS.index(paper.decorations.get(box, "none"))
    return truth


def box_record(
    rng: Rng,
    photo: Photo,
    paper: Paper,
    placement: Placement,
    boxes: list[str],
    exposure: Exposure,
    zoom: float = 1,
) -> tuple[Array, Array]:
    pyramid = views.Pyramid(photo.picture)
    poses = placement.poses([(paper.boxes | paper.labels)[box] for box in boxes])
    truth = box_truth(paper, boxes, photo.hidden_share(poses), exposure.blur / placement.column())
    for n, box in enumerate(boxes):
        if box in paper.labels:
            poses[n] = views.label_pose(
                poses[n] * (rng.spread(0.85, 1.2), rng.spread(0.8, 1.25), 1)
            )
    return views.box_views(pyramid, _jittered(rng, poses) * (zoom, zoom, 1)), truth


def add_total_records(
    rng: Rng,
    pyramid: views.Pyramid,
    photo: Photo,
    paper: Paper,
    placement: Placement,
    examples: Examples,
) -> None:
    if not paper.fields:
        return
    poses = placement.poses(list(paper.fields.values()))
    hidden = photo.hidden_share(poses)
    fields = views.total_views(pyramid, _jittered(rng, poses))
    for name, view, share in zip(paper.fields, fields, hidden, strict=True):
        text = "#" if share > 0.3 else paper.written.get(name, "")
        if not 0.05 < share <= 0.3 and (text or rng.maybe(0.8)):
            signs = [outputs.WRITING.index(sign) for sign in text.ljust(4, "_")]
            examples[f"totals{view.shape[1]}"].append((view, signs, len(text)))
