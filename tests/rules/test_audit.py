import pytest
from conftest import FINISHED, boxes, codes

from sheetscan import Sheet
from sheetscan.rules.variants import find_variant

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
