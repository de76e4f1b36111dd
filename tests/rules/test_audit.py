import numpy as np
import pytest
from conftest import FINISHED, boxes, codes

from sheetscan import Sheet, check
from sheetscan.rules.audit import fair_values
from sheetscan.rules.variants import find_variant
from sheetscan.vision.decide.marks import Decision, doubt_faint_boxes
from sheetscan.vision.decide.written import choose, decide_written, settle
from sheetscan.vision.outputs import WRITING
from sheetscan.vision.read.totals import likely_texts

CLASSIC = find_variant("classic")
RIGHT = {"red": 36, "yellow": 10, "green": 15, "blue": 6, "penalties": 5, "total": 62}


def messages(written, marked=FINISHED):
    sheet = Sheet(rules=CLASSIC, marked=tuple(marked), written=written)
    return [f.message for f in sheet.findings if f.code == "written-mismatch"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({"green": None, "total": None}, []),
        ({"total": 67}, ["The rows add up to 62; the sheet says 67."]),
        ({"green": 21, "total": 68}, ["Green has 5 crosses, worth 15; the sheet says 21."]),
        ({"penalties": 0, "total": 67}, ["The crossed penalty boxes cost 5; the sheet says 0."]),
    ],
)
def test_the_likely_cause_is_named_once(changes, expected):
    assert messages(RIGHT | changes) == expected


def test_a_mismatch_sends_to_review_and_the_score_stands():
    sheet = Sheet(rules=CLASSIC, marked=FINISHED, written=RIGHT | {"total": 67})
    assert (sheet.status, sheet.score.total) == ("review", 62)


def test_counting_an_illegal_mark_is_no_mismatch_too():
    marked = tuple(boxes(red="2 5 12 lock"))
    sheet = Sheet(rules=CLASSIC, marked=marked, written={"red": 10, "total": 10})
    assert (codes(sheet), sheet.status) == (["early-lock"], "illegal")


@pytest.mark.parametrize(
    ("readings", "chosen"),
    [
        ({76: 0.6, 16: 0.4}, 16),
        ({76: 0.999, 16: 0.001}, 76),
        ({76: 0.96, 16: 0.03}, None),
        ({76: 0.4, 70: 0.3, 78: 0.3}, None),
        ({None: 0.7, 16: 0.3}, None),
    ],
)
def test_the_expected_number_only_wins_a_close_call(readings, chosen):
    assert choose(readings, {16}) == chosen


def test_paths_that_spell_one_text_add_up():
    steps = np.zeros((3, len(WRITING)))
    one = WRITING.index("1")
    steps[:, one], steps[1, 0] = (1, 0.25, 1), 0.75
    assert likely_texts(steps) == {"11": 0.75, "1": 0.25}


@pytest.mark.parametrize(
    ("doubts", "written", "settled"),
    [
        ({"faint": ["blue-9"]}, 6, True),
        ({"faint": ["blue-9"]}, 3, False),
        ({"faint": ["blue-9", "blue-8"]}, 6, False),
        ({"covered": ["blue-9"]}, 6, False),
        ({"scribbled": ["blue-8"]}, 6, False),
    ],
)
def test_a_row_total_settles_only_a_single_faint_box(doubts, written, settled):
    decision = Decision({}, set(FINISHED), **doubts)
    notes = list(settle(decision, {"blue": {written: 0.99}}, CLASSIC, check(FINISHED)))
    assert [note.code for note in notes] == ["settled-by-total"] * settled
    assert bool(decision.doubtful) != settled


@pytest.mark.parametrize(
    ("marked", "unsure", "doubtful"),
    [
        ("2 3 4 5 6 12 lock", {"red-7": 0.015}, set()),
        ("2 3 4 5 12 lock", {"red-7": 0.015}, {"red-7"}),
        ("2 3 12", {"red-lock": 0.008}, {"red-lock"}),
        ("2 3 lock", {"red-lock": 0.992}, {"red-lock"}),
        ("2 3", {"red-lock": 0.3, "red-7": 0.3}, {"red-7"}),
        ("2 3 4 5 6 12", {"red-lock": 0.3}, {"red-lock"}),
    ],
)
def test_an_accusation_needs_a_surer_reading(marked, unsure, doubtful):
    marked = boxes(red=marked)
    decision = Decision({box: float(box in marked) for box in CLASSIC.boxes} | unsure, set(marked))
    doubt_faint_boxes(decision, CLASSIC, check(marked))
    assert (decision.doubtful, decision.marked) == (doubtful, set(marked))


@pytest.mark.parametrize(("total", "green"), [(62, None), (63, 16)])
def test_a_right_grand_total_casts_doubt_on_a_wrong_row(total, green):
    readings = {"green": {16: 0.95}, "total": {total: 0.99}}
    fair = fair_values(CLASSIC, set(FINISHED), check(FINISHED))
    written = decide_written(readings, CLASSIC, fair, check(FINISHED))
    assert (written["green"], written["total"]) == (green, total)
