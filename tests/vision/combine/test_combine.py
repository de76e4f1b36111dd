"""One paper in several simulated photos."""

import json
from dataclasses import replace
from functools import cache
from itertools import permutations

import cv2
import numpy as np
import pytest
from conftest import FINISHED, boxes, codes

from sheetscan import SheetscanError, combine, scan
from sheetscan.printing.design import Blank
from sheetscan.rules.qr_label import Label
from sheetscan.rules.record import from_record, to_record
from sheetscan.vision.combine.fingerprint import decode
from sheetscan.vision.platform.imaging import jpeg
from training.synth.staged import cover, marked_paper, neat_hand, snapshot, table_marks

OWN = Blank(Label("classic"))
LATE = boxes(red="10 12 lock", yellow="9", green="7 5", blue="6")


def paper(seed=0, marks=FINISHED):
    return marked_paper(marks, OWN, seed=seed)


def photo_of(*papers, seed=0):
    return scan(snapshot(*papers, seed=seed))


@cache
def plain(angle, seed=0):
    (sheet,) = photo_of(paper(seed), seed=angle)
    return sheet


def test_two_angles_and_a_chat_copy_are_one_paper():
    small = cv2.resize(snapshot(paper()), (800, 600), interpolation=cv2.INTER_AREA)
    (sheet,) = combine([plain(1), plain(2), *scan(jpeg(small, 55))])
    assert (sheet.marked, sheet.status) == (FINISHED, "ok")
    assert [each.message for each in sheet.findings] == ["Read from 3 photos of this paper."]
    assert sheet.overlay().width > 100


def test_the_same_crosses_by_the_same_neat_hand_are_another_paper():
    sheets = combine([plain(1), plain(2, seed=1), plain(3, seed=2)])
    assert [codes(sheet) for sheet in sheets] == [[], [], []]


def test_an_apps_identical_crosses_do_not_make_two_sheets_one():
    stamped = paper(marks=[])
    for box in FINISHED:
        x, y, w, h = stamped.boxes[box]
        for slope in (1, -1):
            ends = np.array([[-w, -slope * h], [w, slope * h]]) * 0.35 + (x, y)
            stamped.canvas.line(ends, (20, 20, 90), 0.05)
    assert len(combine(photo_of(stamped, seed=1) + photo_of(stamped, seed=2))) == 2


def test_blur_that_makes_all_crosses_alike_does_not_make_two_papers_one():
    photos = [cv2.GaussianBlur(snapshot(paper(n), seed=n), (0, 0), 8) for n in range(4)]
    sheets = [sheet for photo in photos for sheet in scan(photo)]
    assert (len(sheets), len(combine(sheets))) == (4, 4)


def test_a_sheet_with_few_crosses_is_known_by_them():
    marks = boxes(red="3 6", yellow="5", green="10 8")
    sheets = [photo_of(paper(hand, marks), seed=n)[0] for n, hand in enumerate([0, 1, 0])]
    assert [codes(sheet) for sheet in combine(sheets)] == [["same-paper"], []]


def test_two_sheets_of_one_photo_are_never_one_paper_even_if_one_is_a_photocopy():
    both = photo_of(paper(), paper())
    assert (len(combine(both)), len(combine([*both, plain(1), *both]))) == (2, 2)


def test_each_photo_answers_what_a_die_hides_in_the_other():
    views = [photo_of(cover(paper(), box), seed=box)[0] for box in ("green-7", "yellow-2")]
    assert [view.status for view in views] == ["review", "review"]
    (sheet,) = combine(views)
    assert (sheet.marked, sheet.status) == (FINISHED, "ok")


def test_a_table_of_four_photographed_twice():
    games = table_marks(5, 4)
    sheets = []
    for n, box in enumerate(["red-4", "blue-8"]):
        papers = [paper(seed, marks) for seed, marks in enumerate(games)]
        cover(papers[n], box)
        sheets += scan(snapshot(*papers[:: 1 - 2 * n], size=(2000, 1500), seed=n))
    assert [(set(s.marked), s.status) for s in combine(sheets)] == [(g, "ok") for g in games]


def played_on(hidden=None):
    """A photo from the middle of the game, and one from its end."""
    sheet, hand = paper(marks=set(FINISHED) - set(LATE)), neat_hand("later")
    (early,) = photo_of(sheet, seed=1)
    for box in LATE:
        hand.put(sheet, box)
    return early, photo_of(cover(sheet, hidden) if hidden else sheet, seed=2)[0]


def test_the_later_photo_stands_in_any_order_and_against_any_number_of_copies():
    early, late = played_on()
    for order in permutations([early, late, early]):
        assert [(s.marked, s.status) for s in combine(order)] == [(FINISHED, "ok")]


def test_an_earlier_photo_cannot_say_that_a_hidden_box_is_still_empty():
    (sheet,) = combine(played_on(hidden="blue-6"))
    assert "blue-6" in sheet.doubtful


def test_a_blurred_photo_does_not_spoil_a_sharp_one():
    (blurred,) = scan(cv2.GaussianBlur(snapshot(paper()), (0, 0), 5.5))
    assert blurred.status == "review"
    assert [(s.marked, s.status) for s in combine([blurred, plain(1)])] == [(FINISHED, "ok")]


def test_views_that_disagree_give_a_question():
    other = plain(2).corrected(clear=["green-8"])
    (sheet,) = combine([plain(1), *[other] * 10])
    assert (sheet.doubtful, sheet.status) == (("green-8",), "review")


def test_other_qr_codes_are_other_papers():
    assert len(combine([replace(plain(n), label=f"SS1 {n}") for n in (1, 2)])) == 2


def test_a_stored_reading_is_recognised_without_its_photo():
    stored = json.dumps(to_record(plain(1)))
    assert len(plain(1).fingerprint) < 1500
    assert len(combine([from_record(json.loads(stored)), plain(2)])) == 1


@pytest.mark.parametrize("text", [None, "", "2:AAAA", "1:", "1:not base64", "1:AAAAAAAAAAAA"])
def test_a_reading_without_a_usable_fingerprint_stays_apart(text):
    assert decode(text) is None
    assert len(combine([replace(plain(1), fingerprint=text), plain(2)])) == 2


@pytest.mark.parametrize("wrong", ["a.jpg", [[]], None])
def test_only_sheets_are_combined(wrong):
    assert combine([]) == []
    with pytest.raises(SheetscanError, match="all in one list"):
        combine(wrong)
