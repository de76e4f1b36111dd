import random

import pytest
from conftest import FINISHED, boxes
from hypothesis import assume, given
from hypothesis import strategies as st
from inks import CLASSIC, decided, each, skipped

from sheetscan.rules.variants import find_variant
from sheetscan.vision.decide.marks import DOUBT
from training.synth.games import played_marks

CROSSES, SKIPPED = each(FINISHED, "cross"), skipped(FINISHED)
SKIP_SIGNS = ["slash", "filled", "dot", "line", "circle", "tick", "other"]


def reasons(marks):
    return [finding.reason for finding in marks.findings()]


@pytest.mark.parametrize("sign", SKIP_SIGNS)
def test_any_sign_on_the_skipped_numbers_is_no_mark(sign):
    marks = decided(CROSSES | each(SKIPPED, sign))
    assert (marks.marked, marks.doubts) == (set(FINISHED), {})


@pytest.mark.parametrize("sign", ["cross", "slash", "tick", "circle", "filled"])
@pytest.mark.parametrize("skips", ["nothing", "line", "dot"])
def test_a_sheet_of_one_sign_counts_it(sign, skips):
    marks = decided(each(FINISHED, sign) | each(SKIPPED, skips))
    assert (marks.marked, marks.doubts) == (set(FINISHED), {})


def test_circles_may_be_the_marks_and_crosses_the_skips():
    marks = decided(each(FINISHED, "circle") | each(SKIPPED, "cross"))
    assert (marks.marked, marks.doubts) == (set(FINISHED), {})


@pytest.mark.parametrize("sign", ["line", "slash", "filled"])
def test_the_rest_of_a_closed_row_may_be_struck_out(sign):
    marks = decided(CROSSES | each(boxes(blue="5 4 3 2 lock"), sign))
    assert (marks.marked, marks.doubts) == (set(FINISHED), {})


@given(st.integers(), st.sampled_from(SKIP_SIGNS))
def test_no_game_with_marked_skips_is_silently_wrong(seed, sign):
    played = played_marks(random.Random(seed), CLASSIC)
    assume(len(played) > 6)
    marks = decided(each(played, "cross") | each(skipped(played), sign))
    assert marks.marked ^ played <= set(marks.doubts)


def test_a_cross_with_a_missing_stroke_is_only_that_box():
    marks = decided(CROSSES | {"green-8": "slash"})
    assert (marks.marked, list(marks.doubts), marks.readings) == (set(FINISHED), ["green-8"], ())


def test_a_slash_counts_in_a_penalty_box_even_where_it_skips_numbers():
    marks = decided(CROSSES | each([*SKIPPED, "penalty-2"], "slash"))
    assert (marks.marked, marks.doubts) == ({*FINISHED, "penalty-2"}, {})


def test_slashes_with_no_system_give_both_scores():
    slashes = boxes(yellow="2 6 11", blue="10 4")
    marks = decided(CROSSES | each(slashes, "slash"))
    (finding,) = marks.findings()
    assert (finding.code, set(finding.boxes)) == ("unfamiliar-marks", set(slashes))
    assert "62 if the slashes are skipped numbers, 89 if they count" in finding.message
    assert set(marks.readings[0].marked) == marks.marked
    assert {reading.key for reading in marks.readings} == {"skipped", "count"}


def test_an_unknown_sign_names_its_box():
    marks = decided(CROSSES | {"blue-3": "other"})
    assert [(f.code, f.boxes) for f in marks.findings()] == [("unfamiliar-marks", ("blue-3",))]


@pytest.mark.parametrize(("other", "doubts"), [(0.57, ["blue-9"]), (0.05, [])])
def test_a_cross_that_may_be_a_drawing_is_asked_about(other, doubts):
    marks = decided(CROSSES | {"blue-9": {"cross": 1 - other, "other": other}})
    assert (marks.marked, list(marks.doubts)) == (set(FINISHED), doubts)


def test_doubt_that_is_split_between_a_drawing_and_a_letter_adds_up():
    marks = decided(CROSSES | {"blue-9": {"cross": 0.62, "other": 0.21, "writing": 0.17}})
    assert list(marks.doubts) == ["blue-9"]


def test_a_cross_that_may_be_struck_out_is_the_only_question():
    marks = decided(CROSSES | {"blue-9": {"cross": 0.2, "struck": 0.8}})
    assert [(f.reason, f.boxes) for f in marks.findings()] == [
        ("unclear-marks/struck", ("blue-9",))
    ]


def test_a_cross_that_is_surely_struck_out_does_not_count():
    marks = decided(CROSSES | each(["blue-10", "blue-3"], "struck"))
    assert (marks.marked, marks.doubts) == (set(FINISHED), {})


def test_writing_in_a_row_or_on_a_lock_is_no_mark():
    marks = decided(CROSSES | each([*boxes(blue="4 3 2"), "green-lock"], "writing"))
    assert (marks.marked, marks.doubts) == (set(FINISHED), {})


def test_a_five_is_a_penalty_and_other_writing_there_a_question():
    marks = decided(CROSSES | {"penalty-2": "five", "blue-2": "five"})
    assert (marks.marked, marks.doubts) == ({*FINISHED, "penalty-2"}, {})
    assert reasons(decided(CROSSES | {"penalty-2": "writing"})) == ["unclear-marks/writing"]


@pytest.mark.parametrize("unexplained", [{"layer": {"red-5": "mark"}}, {"tinted": ["red-5"]}])
def test_a_sheet_with_unexplained_ink_or_colour_is_no_blank(unexplained):
    assert not decided({}).doubts
    assert list(decided({}, **unexplained).doubts) == ["red-5"]


def test_many_tinted_boxes_name_their_cause_and_leave_no_number_unasked():
    marks = decided({}, tinted=FINISHED[:8])
    (finding,) = marks.findings()
    assert finding.message.startswith("No marks were recognised, but many boxes")
    assert len(marks.doubts) == 44


def test_doubts_among_shaded_boxes_are_not_blamed_on_a_pen():
    pale = each(FINISHED[8:16], {"shaded": 0.4, "nothing": 0.6})
    found = reasons(decided(each(FINISHED, "shaded") | pale))
    assert sorted(found) == ["unfamiliar-marks/many", "unfamiliar-marks/two-readings"]


def test_shading_among_crosses_is_never_taken_for_a_skipped_number_unasked():
    pale = each(skipped(FINISHED), "shaded")
    assert set(decided(CROSSES | pale).doubts) >= set(pale)
    marks = decided(CROSSES | {"blue-4": {"nothing": 0.1, "shaded": 0.9}})
    assert (reasons(marks), list(marks.doubts)) == (["unfamiliar-marks"], ["blue-4"])


def test_a_penalty_box_full_of_ink_is_never_taken_as_empty():
    assert list(decided(CROSSES, layer={"penalty-3": "mark"}).doubts) == ["penalty-3"]


def test_lines_on_a_sheet_without_marks_are_asked_about():
    assert list(decided({"red-5": "line"}).doubts) == ["red-5"]


def test_a_cross_that_may_be_two_long_lines_that_meet_is_asked_about():
    likely, plain = ({"cross": 1 - share, "line": share} for share in (0.45, 0.05))
    marks = decided(CROSSES | {"blue-10": likely})
    assert marks.probabilities["blue-10"] > 1 - DOUBT
    assert list(marks.doubts) == ["blue-10"]
    assert not decided(CROSSES | {"blue-10": plain}).doubts


def test_many_doubts_name_their_cause_and_no_box():
    faint = FINISHED[8:16]
    (finding,) = decided(CROSSES | each(faint, {"cross": 0.5, "nothing": 0.5})).findings()
    assert (finding.reason, finding.boxes) == ("unclear-marks/many", faint)
    assert finding.message.startswith("Many marks are hard to make out, as with a failing pen")


@pytest.mark.parametrize("sign", ["other", "line", "dot", "shaded"])
def test_a_sheet_of_unusual_marks_alone_is_never_taken_as_empty(sign):
    assert set(decided(each(FINISHED, sign)).doubts) >= set(FINISHED)


def test_a_scribbled_out_box_among_blank_skips_is_asked_about():
    marks = decided(CROSSES | {"blue-10": "filled"})
    assert (marks.marked, reasons(marks)) == (set(FINISHED), ["unclear-marks/filled"])


def test_being_legal_earns_a_reading_nothing():
    faint = {"cross": 0.8, "nothing": 0.2}
    legal = decided(each(boxes(red="2 3 4 5 6"), "cross") | {"red-12": faint, "red-lock": faint})
    illegal = decided(each(boxes(red="2"), "cross") | {"red-12": faint, "red-lock": faint})
    assert illegal.probabilities["red-12"] == pytest.approx(legal.probabilities["red-12"], abs=0.03)
    assert "red-12" in illegal.marked


def test_an_accusation_needs_a_surer_reading():
    def doubt_of_red_7(crossed):
        shares = (n / 500 for n in range(1, 500))
        ink = each(boxes(red=crossed), "cross")
        unsure = (s for s in shares if decided(ink | {"red-7": {"cross": s, "nothing": 1}}).doubts)
        return next(unsure)

    assert doubt_of_red_7("2 3 4 5 12 lock") < doubt_of_red_7("2 3 4 5 6 12 lock")


def test_a_lock_that_agrees_with_its_row_may_be_less_sure():
    faint = {"cross": 0.1, "nothing": 0.9}
    assert not decided(CROSSES | {"blue-lock": faint}).doubts
    assert list(decided(CROSSES | {"red-lock": faint}).doubts) == ["red-lock"]


def test_a_crossed_lock_casts_doubt_on_a_last_number_that_looks_empty():
    trace = {"cross": 0.02, "nothing": 0.98}
    assert not decided(CROSSES | {"blue-2": trace}).doubts
    assert list(decided(CROSSES | {"blue-2": trace, "blue-lock": "cross"}).doubts) == ["blue-2"]
    assert not decided(CROSSES | {"blue-lock": "cross"}).doubts


def test_a_stroke_in_the_last_number_beside_a_crossed_lock_is_asked_about():
    assert list(decided(CROSSES | {"blue-2": "line", "blue-lock": "cross"}).doubts) == ["blue-2"]


def test_a_hidden_box_is_doubtful_whatever_seems_to_be_in_it():
    marks = decided(CROSSES, hidden=["red-5", "red-6"])
    assert (set(marks.doubts), marks.marked) == ({"red-5", "red-6"}, set(FINISHED) - {"red-5"})


SECOND_GAME = boxes(red="3 4 7", yellow="2 5 6 9", green="12 10 6", blue="11 9 8")
BOTH = set(SECOND_GAME) & set(FINISHED)


def test_a_second_game_in_another_pen():
    marks = decided(
        CROSSES | each(SECOND_GAME, "cross"), games=2, pens=SECOND_GAME, second_pen=BOTH
    )
    assert reasons(marks) == ["two-games/two-readings"]
    games = {reading.sign: set(reading.marked) for reading in marks.readings}
    assert games == {"blue": set(FINISHED), "red": set(SECOND_GAME)}


def test_a_second_game_in_circles():
    marks = decided(each(SECOND_GAME, "circle") | CROSSES, ring=BOTH)
    assert reasons(marks) == ["two-games/two-readings"]
    assert [set(r.marked) for r in marks.readings] == [set(FINISHED), set(SECOND_GAME)]


@pytest.mark.parametrize("seed", range(12))
def test_plain_crosses_that_two_games_share_are_not_called_unclear(seed):
    first, second = (played_marks(random.Random(2 * seed + n), CLASSIC) for n in (0, 1))
    marks = decided(each(second, "tick") | each(first, "cross"), second_pen=first & second)
    assert not [reason for reason in reasons(marks) if reason.startswith("unclear-marks")]


def test_a_pen_changed_in_mid_game_and_circled_crosses_are_one_game():
    late = boxes(red="10 12 lock", yellow="9", green="7 5", blue="6")
    marks = decided(CROSSES, pens=late, second_pen=["red-8"], ring=boxes(red="2 5", green="8"))
    assert (marks.marked, marks.doubts) == (set(FINISHED), {})


def test_one_cross_in_a_double_cell_is_a_warning():
    signs, rules = each(boxes(red="3 4 5"), "cross"), find_variant("double_b")
    marks = decided(signs, rules=rules, second_cross=["red-3"])
    assert [(f.code, f.boxes) for f in marks.findings()] == [("half-double", ("red-5",))]
