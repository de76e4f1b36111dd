import pytest
from conftest import FINISHED, boxes
from inks import CLASSIC, decided, each

from sheetscan.vision.decide.written import choose, decide_written, hear_totals, named_fields

CROSSES = each(FINISHED, "cross")
LIKELY, UNLIKELY = {"cross": 0.7, "nothing": 0.3}, {"cross": 0.3, "nothing": 0.7}


@pytest.mark.parametrize(
    ("numbers", "chosen"),
    [
        ({76: 0.6, 16: 0.4}, 16),
        ({76: 0.999, 16: 0.001}, 76),
        ({76: 0.96, 16: 0.03}, None),
        ({76: 0.4, 70: 0.3, 78: 0.3}, None),
        ({None: 0.7, 16: 0.3}, 16),
        ({16: 0.3}, None),
        ({6: 0.999}, None),
    ],
)
def test_the_expected_number_only_wins_a_close_call(numbers, chosen):
    assert choose(numbers, {16}) == chosen


@pytest.mark.parametrize(
    ("ink", "fields", "left"),
    [
        ({"blue-9": LIKELY}, {"blue": 6}, []),
        ({"blue-9": LIKELY}, {"total": 62}, []),
        ({"blue-9": LIKELY, "blue-6": LIKELY}, {"blue": 6}, []),
        ({"penalty-2": UNLIKELY}, {"penalties": 5}, []),
        ({"blue-9": LIKELY}, {"blue": 3}, ["blue-9"]),
        ({"blue-9": LIKELY}, {"green": 15}, ["blue-9"]),
        ({"blue-9": LIKELY, "blue-8": UNLIKELY}, {"blue": 6}, ["blue-9", "blue-8"]),
        ({"blue-9": {"cross": 0.25, "struck": 0.75}}, {"blue": 6}, []),
        ({"blue-9": {"cross": 0.25, "struck": 0.75}}, {"blue": 3}, ["blue-9"]),
        ({"blue-8": "filled"}, {"blue": 6}, ["blue-8"]),
    ],
)
def test_a_total_settles_faint_boxes_that_cannot_cancel_out(ink, fields, left):
    marks = hear_totals(decided(CROSSES | ink), {name: {n: 0.99} for name, n in fields.items()})
    assert (list(marks.doubts), marks.marked) == (left, set(FINISHED))
    assert bool(marks.notes) != bool(left)


def test_a_total_never_settles_a_hidden_box():
    marks = decided(CROSSES, hidden=["blue-8"])
    assert list(hear_totals(marks, {"blue": {6: 0.99}}).doubts) == ["blue-8"]


@pytest.mark.parametrize(("total", "count"), [(62, 21), (89, 26), (70, None)])
def test_the_written_total_chooses_between_two_readings(total, count):
    marks = decided(CROSSES | each(boxes(yellow="2 6 11", blue="10 4"), "slash"))
    marks = hear_totals(marks, {"total": {total: 0.99}})
    assert (None if marks.readings else len(marks.marked)) == count
    assert bool(marks.doubts) == (count is None)


@pytest.mark.parametrize(("total", "green"), [(62, None), (63, 16)])
def test_a_right_grand_total_casts_doubt_on_a_wrong_row(total, green):
    written = decide_written({"green": {16: 0.95}, "total": {total: 0.99}}, decided(CROSSES))
    assert (written.numbers["green"], written.numbers["total"]) == (green, total)


def test_writing_that_cannot_be_read_is_said_and_an_empty_field_is_not():
    fields = {"red": {}, "blue": {None: 0.9}, "total": {71: 0.5, 77: 0.4}}
    (note,) = decide_written(fields, decided(CROSSES)).findings
    assert (note.code, note.severity) == ("total-not-read", "note")
    assert "blue and total" in note.message


def test_totals_may_follow_the_rows_in_their_printed_order_or_stand_beside_them():
    marks = decided(CROSSES, rules=CLASSIC.laid_out(("blue", "red", "green", "yellow")))
    in_line = {"red": {6: 1}, "yellow": {36: 1}, "green": {15: 1}, "blue": {10: 1}}
    for fields in (in_line, {"beside red": {36: 1}, "beside blue": {6: 1}, "red": {}}):
        named = named_fields(fields, marks)
        assert (named["red"], named["blue"]) == ({36: 1}, {6: 1})


@pytest.mark.parametrize(("rival", "green"), [(13, 15), (10, None)])
def test_a_row_that_might_say_13_says_15_as_no_row_scores_13(rival, green):
    fields = {"green": {rival: 0.9, 15: 0.1}, "blue": {6: 0.99}}
    assert decide_written(fields, decided(CROSSES)).numbers["green"] == green


@pytest.mark.parametrize(("blue", "green"), [({}, None), ({6: 0.99}, 6)])
def test_a_row_is_not_blamed_for_the_number_of_a_field_that_was_not_found(blue, green):
    written = decide_written({"green": {6: 0.999}, "blue": blue, "red": {}}, decided(CROSSES))
    assert (written.numbers or {}).get("green") == green
