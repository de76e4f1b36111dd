"""The way of a page. Each stage takes a value and returns one."""

from dataclasses import dataclass, replace

import numpy as np

from sheetscan.rules.sheet import Quad, Sheet
from sheetscan.vision.arrays import Array
from sheetscan.vision.assemble import assemble, block_corners
from sheetscan.vision.decide.marks import Marks, decide_marks, worth_a_second_look
from sheetscan.vision.decide.written import (
    decide_written,
    hear_totals,
    named_fields,
)
from sheetscan.vision.detect.box_ids import NamedBoxes, name_boxes
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.identify import identify
from sheetscan.vision.detect.search import search_page
from sheetscan.vision.detect.trouble import ink_of, photo_trouble
from sheetscan.vision.options import Options
from sheetscan.vision.page import Page
from sheetscan.vision.read.qr_code import read_label
from sheetscan.vision.read.second_look import look_again
from sheetscan.vision.read.totals import read_fields
from sheetscan.vision.timing import stage


@dataclass(frozen=True)
class PageScan:
    sheets: list[Sheet]
    unread: list[Quad]
    """The corners of each thing that looks like a sheet and could not be read."""


def scan_page(page: Page, options: Options) -> PageScan:
    with stage("decode"):
        _ = page.pyramid
    with stage("locate, align and confirm"):
        search = search_page(page)
    zoom = np.divide(page.size, (search.pyramid.width, search.pyramid.height))
    sheets = [read_sheet(grid, options, zoom) for grid in search.grids]
    return PageScan(sheets, [block_corners(frame, zoom) for frame in search.unread])


def read_sheet(grid: Grid, options: Options, zoom: Array) -> Sheet:
    with stage("identify"):
        label = read_label(grid.pyramid, grid.penalty_poses)
        layout = identify(grid, label, options)
        blank = options.blank_sheet(layout.rules, layout.letter)
        template = options.template_for(layout.rules, label)
        boxes = name_boxes(grid, layout.rules, template)
        trouble = [*photo_trouble(grid, boxes, layout.rules), *layout.findings]
    boxes, marks = read_marks(grid, boxes, blank)
    with stage("read the totals"):
        fields = named_fields(read_fields(grid.pyramid, boxes.fields, marks.expected), marks)
        marks = marks if trouble else hear_totals(marks, fields)
        written = decide_written(fields, marks)
    return assemble(grid, boxes, marks, written, trouble, label, template, zoom)


def read_marks(grid: Grid, boxes: NamedBoxes, blank: Sheet) -> tuple[NamedBoxes, Marks]:
    """Also gives the boxes as they are seen after the second look."""
    with stage("decide the marks"):
        ink = ink_of(boxes, blank.rules)
        marks = decide_marks(ink, blank)
    with stage("second look"):
        if (unsure := worth_a_second_look(ink, marks)).any():
            boxes = replace(boxes, seen=look_again(grid.pyramid, boxes.seen, unsure))
            marks = decide_marks(ink_of(boxes, blank.rules), blank)
    return boxes, marks
