"""Puts what the stages found together as a Sheet, in pixels of the full-size picture."""

from dataclasses import replace

import numpy as np

from sheetscan.rules.findings import Finding
from sheetscan.rules.qr_label import Label
from sheetscan.rules.sheet import Quad, Sheet
from sheetscan.vision.arrays import UNIT_SQUARE, Array, project, quad_to_quad
from sheetscan.vision.decide.marks import Marks
from sheetscan.vision.decide.players import choose_player
from sheetscan.vision.decide.written import Written
from sheetscan.vision.detect.box_ids import NamedBoxes
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.trouble import missing_boxes
from sheetscan.vision.read.names import WORTH_SHOWING, Word, encode_words
from sheetscan.vision.template.model import Template
from sheetscan.vision.template.shipped import nearest_template

USUAL_BLOCK = (-0.085, -0.15, 1.055, 1.15)
"""In frames: left, top, right and bottom of the coloured rows, where no template says so."""
_BOX_CORNERS = np.column_stack([UNIT_SQUARE - 0.5, np.ones(4)])


def assemble(
    grid: Grid,
    boxes: NamedBoxes,
    marks: Marks,
    written: Written,
    trouble: list[Finding],
    label: Label | None,
    template: Template | None,
    zoom: Array,
) -> Sheet:
    """`zoom` leads from the pixels of the grid to those of the full-size picture."""
    rules, poses = marks.blank.rules, boxes.poses
    template = template or nearest_template(rules, {box: pose[:, 2] for box, pose in poses.items()})
    outlines = _quads(_BOX_CORNERS @ np.array(list(poses.values())).transpose(0, 2, 1), zoom)
    missing = list(missing_boxes(boxes, rules))
    return replace(
        marks.sheet_with(marks.marked),
        template=template.name if template else "generic",
        corners=block_corners(grid.alignment.frame, zoom, template, rules.has_locks),
        doubtful=rules.in_order({*marks.doubts, *(box for each in missing for box in each.boxes)}),
        probabilities={b: round(marks.probabilities[b], 3) for b in rules.in_order(set(boxes.ids))},
        readings=marks.readings,
        written=written.numbers,
        photo_findings=(*trouble, *missing, *marks.findings(), *written.findings),
        outlines=dict(zip(poses, outlines, strict=True)),
        label=str(label) if label else None,
    )


def with_name(sheet: Sheet, words: list[Word], players: tuple[str, ...], zoom: Array) -> Sheet:
    if not words:
        return sheet
    text, shown = encode_words(words), [w[0] for w in words if w[0].strength > WORTH_SHOWING]
    corners = _quads((_BOX_CORNERS @ shown[0].pose.T)[None], zoom)[0] if shown else ()
    return replace(
        sheet, words=text, name_corners=corners, player=choose_player(text, players).player
    )


def block_corners(
    frame: Array, zoom: Array, template: Template | None = None, has_locks: bool = True
) -> Quad:
    """Around the coloured rows."""
    if template:
        own, block = template.frame, (UNIT_SQUARE - 0.5) * template.block[2:] + template.block[:2]
    else:
        left, top, right, bottom = USUAL_BLOCK
        right -= (not has_locks) / 11  # a column
        own, block = UNIT_SQUARE, UNIT_SQUARE * (right - left, bottom - top) + (left, top)
    return _quads(project(quad_to_quad(own, frame), block)[None], zoom)[0]


def _quads(points: Array, zoom: Array) -> list[Quad]:
    """For (n, 4, 2) points."""
    full_size = ((points + 0.5) * zoom - 0.5).round(1).tolist()
    return [tuple(map(tuple, quad)) for quad in full_size]
