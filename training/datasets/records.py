"""The records that the networks learn from, and how they are cut from a photo and labelled."""

import math
from typing import Any

import numpy as np

from sheetscan.rules.boxes import COLOURS
from sheetscan.vision import outputs, views
from sheetscan.vision.arrays import Array, project, quad_to_quad
from training.synth.canvas import Rect
from training.synth.paper import Paper
from training.synth.placement import Placement
from training.synth.rng import Rng
from training.synth.scenes import Photo

SCENE_SIZE = (320, 256)
BOXES_PER_SHEET = 48
MOST_POINTS = 100
UNKNOWN = -1
INK_SIDE = views.CLOSE_SIDE // 4

SCENE_GRID = tuple(side // outputs.LOCATOR_STRIDE for side in SCENE_SIZE[::-1])
_WRITING = [("text", "i1", 4), ("length", "i1")]
RECORDS: dict[str, np.dtype[Any]] = {
    "scenes": np.dtype([("view", "u1", (*SCENE_SIZE[::-1], 3)), ("uv", "f2", (*SCENE_GRID, 2))]),
    # A point is kind, x, y, width, height, and its row or field.
    "canvases": np.dtype(
        [("view", "u1", (*views.CANVAS_SIZE[::-1], 3)), ("points", "f4", (MOST_POINTS, 6))]
    ),
    "patches": np.dtype(
        [("view", "u1", (*views.PATCH_SIZE[::-1], 3)), ("points", "f4", (MOST_POINTS, 6))]
    ),
    # A box's labels are state, hidden share, log blur, print, colour and decoration.
    "boxes": np.dtype(
        [
            ("view", "u1", (BOXES_PER_SHEET, views.BOX_SIDE, views.BOX_SIDE, 3)),
            ("labels", "f4", (BOXES_PER_SHEET, 6)),
        ]
    ),
    # The two maps of ink show the box's own mark, and all that is not print.
    "puzzles": np.dtype(
        [
            ("view", "u1", (views.CLOSE_SIDE, views.CLOSE_SIDE, 6)),
            ("ink", "u1", (INK_SIDE, INK_SIDE, 2)),
            ("context", "f2", outputs.READER_CONTEXT),
            ("state", "i1"),
            ("doubt", "f4"),
        ]
    ),
    **{
        f"totals{width}": np.dtype([("view", "u1", (views.TOTAL_HEIGHT, width, 3)), *_WRITING])
        for width in views.TOTAL_WIDTHS
    },
}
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
    frame = project(quad_to_quad(views.CANVAS_FRAME, placement.points(paper.frame)), moved)
    view, to_picture = views.canvas_view(pyramid, frame)
    return view, point_labels(pyramid, paper, placement, to_picture)


def point_labels(
    pyramid: views.Pyramid, paper: Paper, placement: Placement, to_picture: Array
) -> Array:
    known: list[tuple[str, Rect, int]] = [("extra", rect, 0) for rect in paper.extras]
    for box, rect in paper.boxes.items():
        row, _, name = box.rpartition("-")
        if row in COLOURS:
            known.append(("lock" if name == "lock" else "number", rect, COLOURS.index(row)))
        else:
            known.append(({"penalty": "penalty", "bar": "extra"}.get(row, "circle"), rect, 0))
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


def box_record(
    rng: Rng, photo: Photo, paper: Paper, placement: Placement, boxes: list[str], blur: float
) -> tuple[Array, Array]:
    pyramid = views.Pyramid(photo.picture)
    poses = placement.poses([paper.boxes[box] for box in boxes])
    softness = math.hypot(blur / placement.column(), paper.blur) / outputs.READER_BLUR_UNIT
    truth = [
        (
            2 if box in paper.filled else box in paper.marked,
            hidden,
            math.log(softness),
            outputs.PRINTED.index(paper.printed.get(box, "nothing")),
            outputs.CELL_COLOURS.index(paper.colours[box]) if box in paper.colours else UNKNOWN,
            outputs.DECORATIONS.index(paper.decorations.get(box, "none")),
        )
        for box, hidden in zip(boxes, photo.hidden_share(poses), strict=True)
    ]
    crops = [views.box_view(pyramid, pose) for pose in _jittered(rng, poses)]
    return np.array(crops), np.array(truth)


def add_total_records(
    rng: Rng,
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
            signs = [outputs.WRITING.index(sign) for sign in text.ljust(4, "_")]
            examples[f"totals{view.shape[1]}"].append((view, signs, len(text)))
