"""The way of a page. Each stage takes a value and returns one."""

from dataclasses import dataclass, replace

import numpy as np

from sheetscan.rules.sheet import Quad, Sheet
from sheetscan.vision.arrays import Array
from sheetscan.vision.assemble import assemble, block_corners, with_name
from sheetscan.vision.combine.fingerprint import take_fingerprint
from sheetscan.vision.decide.marks import decide_marks
from sheetscan.vision.decide.written import (
    decide_written,
    hear_totals,
    named_fields,
)
from sheetscan.vision.detect.box_ids import name_boxes
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.identify import identify
from sheetscan.vision.detect.search import search_page
from sheetscan.vision.detect.trouble import photo_trouble
from sheetscan.vision.options import Options
from sheetscan.vision.page import Page
from sheetscan.vision.read.ink import read_ink
from sheetscan.vision.read.names import read_words
from sheetscan.vision.read.qr_code import read_label
from sheetscan.vision.read.totals import read_fields
from sheetscan.vision.timing import stage


@dataclass(frozen=True)
class PageScan:
    sheets: list[Sheet]
    unread: list[Quad]
    """The corners of each thing that looks like a sheet and could not be read."""
    gave_up: bool = False
    """The picture is too busy to be searched to the end."""


def scan_page(page: Page, options: Options) -> PageScan:
    with stage("decode"):
        page.at(page.first_side)
    with stage("locate, align and confirm"):
        search = search_page(page)
    zoom = np.divide(page.size, (search.pyramid.width, search.pyramid.height))
    sheets = [read_sheet(grid, number, options, zoom) for number, grid in enumerate(search.grids)]
    return PageScan(sheets, [block_corners(each, zoom) for each in search.unread], search.gave_up)


def read_sheet(grid: Grid, number: int, options: Options, zoom: Array) -> Sheet:
    with stage("identify"):
        label = read_label(grid.pyramid, grid.penalty_poses)
        layout = identify(grid, label, options)
        blank = options.blank_sheet(layout.rules, layout.letter)
        template = options.template_for(layout.rules, label)
        boxes = name_boxes(grid, layout.rules, template)
        trouble = [*photo_trouble(grid, boxes, layout.rules), *layout.findings]
    with stage("read the ink"):
        ink = read_ink(grid.pyramid, boxes, layout.rules)
    with stage("decide the marks"):
        marks = decide_marks(ink, blank)
    with stage("read the totals"):
        fields = named_fields(read_fields(grid.pyramid, boxes.fields, marks.expected), marks)
        marks = marks if trouble else hear_totals(marks, fields)
        written = decide_written(fields, marks)
    sheet = assemble(grid, boxes, marks, written, trouble, label, template, zoom)
    with stage("take the fingerprint"):
        photo, rules = grid.pyramid.checksum, layout.rules
        fingerprint = take_fingerprint(ink, marks.marked, rules, photo, number, grid.blur)
        sheet = replace(sheet, fingerprint=fingerprint.encode())
    if options.players is None or (label and label.seat and not options.players):
        return sheet
    with stage("read the name"):
        words = read_words(grid.pyramid, grid.alignment)
        return with_name(sheet, words, options.players, zoom)
