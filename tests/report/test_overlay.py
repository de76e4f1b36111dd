"""Overlays, of sheets that the tests make up on a white page."""

import numpy as np
import pytest

from sheetscan.inputs.load import open_pages
from sheetscan.printing.geometry import geometry
from sheetscan.report.overlay import draw_overlay, draw_page_overlay
from sheetscan.report.result import PageResult
from sheetscan.report.straighten import Straightened
from sheetscan.rules.sheet import Reading, Sheet
from sheetscan.rules.variants import all_variants, find_variant
from sheetscan.vision.arrays import UNIT_SQUARE

GREEN, MAGENTA, RED = (0x00, 0x69, 0x5C), (0xC4, 0x00, 0xC4), (0xD5, 0x00, 0x00)
HEIGHT = 800


def flat_of(rules):
    template = geometry(rules).template
    outlines = {
        name: ((UNIT_SQUARE - 0.5) * rect[2:] + rect[:2]) * 53.3 + 70
        for name, rect in (template.boxes | template.totals).items()
    }
    return Straightened(np.full((HEIGHT, 1000, 3), 255, np.uint8), outlines)


def left_edge(picture, outline):
    x, y = np.round([outline[:, 0].min(), outline[:, 1].mean() + 3]).astype(int)
    return tuple(picture[y, x + 1])


@pytest.mark.parametrize("key", all_variants())
def test_every_box_of_every_variant_can_be_framed(key):
    rules = find_variant(key)
    flat, doubtful = flat_of(rules), rules.boxes[::2]
    picture = draw_overlay(flat, Sheet(rules=rules, marked=(), doubtful=doubtful))
    framed = [box for box in rules.boxes if left_edge(picture, flat.outlines[box]) == MAGENTA]
    assert framed == list(doubtful)


def test_marks_faults_and_disputed_boxes_look_different():
    rules, marked = find_variant("classic"), ("red-4", "blue-2")
    flat, readings = (
        flat_of(rules),
        (Reading("skipped", marked), Reading("count", ("red-2", *marked))),
    )
    plain = draw_overlay(flat, Sheet(rules=rules, marked=marked))
    picture = draw_overlay(flat, Sheet(rules=rules, marked=marked, readings=readings))
    edges = [left_edge(picture, flat.outlines[box]) for box in ("red-4", "blue-2", "red-2")]
    assert edges == [GREEN, RED, MAGENTA]
    assert len(picture) - len(plain) == 2 * 26, "a line for each reading"


def test_accented_letters_are_drawn_as_themselves():
    rules = find_variant("classic")
    flat, sheet = flat_of(rules), Sheet(rules=rules, marked=())
    captions = {draw_overlay(flat, sheet, name)[HEIGHT:].tobytes() for name in "eéoöLŁЖΩ?"}
    assert len(captions) == 9


def test_what_was_not_read_is_framed_on_the_whole_picture():
    page = next(open_pages(np.full((2100, 2800, 3), 255, np.uint8)))
    corners = ((400, 600), (1600, 600), (1600, 1200), (400, 1200))
    picture = draw_page_overlay(page, PageResult("a.jpg", unread=(corners,), size=page.size))
    assert [tuple(picture[y, x]) for x, y in ((200, 450), (500, 600), (900, 450))] == [
        *(RED, RED, (255, 255, 255))
    ]
