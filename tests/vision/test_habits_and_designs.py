"""Simulated photos of what players do, and of what they print at home."""

import random
from functools import partial

import pytest
from conftest import FINISHED, codes

from sheetscan import scan
from sheetscan.printing.design import Blank
from sheetscan.rules.checks import judge
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import find_variant
from training.synth import designs, habits, shading
from training.synth.app_marks import APP_MARKS
from training.synth.cases import hand_for, new_game, ordinary_photo, true_totals
from training.synth.edition import invent_edition
from training.synth.filling import write_totals
from training.synth.flat_covers import slip, smear
from training.synth.games import played_marks
from training.synth.materials import Materials
from training.synth.odd_marks import ODD_MARKS
from training.synth.rng import Rng
from training.synth.staged import marked_paper, neat_hand, snapshot


def filled_in(habit, seed):
    paper = marked_paper([], Blank(Label("classic")))
    paper.marked = set(FINISHED)
    habit(neat_hand(seed), paper)
    return paper


def with_habit(habit, seed):
    (sheet,) = scan(snapshot(filled_in(habit, seed)))
    return sheet


@pytest.mark.parametrize(
    "kind",
    [
        *("slashed-skips", "blacked-skips", "dotted-skips", "circled-skips", "wavy-skips"),
        *(
            "struck-row",
            "crossed-row",
            "two-pens",
            "circled-crosses",
            "wiped",
            "cup-ring",
            "doodles",
        ),
    ],
)
def test_a_habit_is_read_as_the_player_meant_it(kind):
    sheet = with_habit(habits.SEEN[kind], kind)
    assert (sheet.marked, sheet.status) == (FINISHED, "ok")


@pytest.mark.parametrize("seed", range(4))
def test_two_games_go_to_review(seed):
    sheet = with_habit(habits.SEEN["two-games"], seed)
    assert (sheet.status, "two-games" in codes(sheet)) == ("review", True)


@pytest.mark.parametrize("kind", ["name-in-row", "counts-in-rows", "dry-pen", "sloppy"])
def test_an_evening_s_habit_is_read_without_a_question(kind):
    sheet = with_habit(habits.SEEN[kind], kind)
    assert (sheet.marked, sheet.status) == (FINISHED, "ok")


@pytest.mark.parametrize("kind", ["name-across", "number-on-rest"])
def test_writing_across_the_rows_does_not_count(kind):
    sheet = with_habit(habits.SEEN[kind], kind)
    assert set(sheet.marked) ^ set(FINISHED) <= set(sheet.doubtful)
    assert (len(sheet.doubtful) <= 5, sheet.status != "illegal") == (True, True)


def with_penalty_written(text, seed):
    def habit(hand, paper):
        habits.tidy(hand, paper)
        hand.writer.size = 1
        hand.writer.write(paper.canvas, text, paper.boxes["penalty-4"])

    return with_habit(habit, seed)


@pytest.mark.parametrize("seed", range(4))
def test_only_a_5_in_a_penalty_box_is_one_penalty(seed):
    three, five = (with_penalty_written(text, seed) for text in "35")
    assert (three.status, three.doubtful) == ("review", ("penalty-4",))
    assert (five.status, set(five.marked)) == ("ok", {*FINISHED, "penalty-4"})


@pytest.mark.parametrize("kind", ["highlighter-as-marks", "shaded-marks"])
def test_a_sheet_marked_by_colour_is_never_empty(kind):
    sheet = with_habit(habits.SEEN[kind], kind)
    assert sheet.status == "review" or sheet.marked == FINISHED


@pytest.mark.parametrize("seed", range(4))
def test_shaded_boxes_among_crosses_are_asked_about(seed):
    shaded = {"red-5", "blue-12", "penalty-4"}
    sheet = with_habit(partial(habits.crosses_but, shaded, shading.shade_marks), seed)
    assert shaded <= set(sheet.doubtful)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", habits.EASILY_MISSED)
def test_marks_that_are_easily_missed_are_read_right_or_asked_about(kind, seed):
    paper = filled_in(habits.EASILY_MISSED[kind], seed)
    (sheet,) = scan(snapshot(paper))
    assert sheet.status == "review" or set(sheet.marked) == paper.marked


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("cover", [slip, smear])
def test_a_slip_of_paper_or_a_smear_hides_the_box_under_it(cover, seed):
    def habit(hand, paper):
        habits.tidy(hand, paper)
        pixels, spot = paper.canvas.pixels, paper.canvas.to_pixels(paper.boxes[FINISHED[2]][:2])
        cover(hand.rng, pixels, pixels[..., 0].copy(), spot, paper.canvas.scale)

    sheet = with_habit(habit, seed)
    assert ("hidden-boxes" in codes(sheet), FINISHED[2] in sheet.doubtful) == (True, True)


@pytest.mark.parametrize("kind", APP_MARKS | ODD_MARKS)
def test_a_sheet_marked_in_an_unusual_way_is_asked_about(kind):
    assert with_habit((APP_MARKS | ODD_MARKS)[kind], kind).status == "review"


@pytest.mark.parametrize("kind", habits.LOOK_ALIKES)
def test_ink_that_looks_like_a_cross_does_not_count(kind):
    sheet = with_habit(habits.LOOK_ALIKES[kind], kind)
    assert sheet.marked == FINISHED


@pytest.mark.parametrize("kind", habits.UNSEEN)
def test_ink_that_was_never_trained_on_is_read_right_or_asked_about(kind):
    sheet = with_habit(habits.UNSEEN[kind], kind)
    assert sheet.status == "review" or sheet.marked == FINISHED


@pytest.mark.parametrize(
    "traits",
    [
        "reordered",
        "plain-print row-labels reordered",
        "row-labels score-column",
        "no-locks",
        "no-locks score-column reordered",
        "shuffled-numbers",
        "shuffled-colours reordered",
        "plain-print large-penalties",
        "far-penalties",
    ],
)
def test_a_home_made_sheet_is_read_from_its_print(traits):
    classic, hand = find_variant("classic"), neat_hand(traits)
    paper = invent_edition(
        Rng(traits), Materials(), classic, scale=72, traits={"home-made", *traits.split()}
    )
    paper.marked = played_marks(random.Random(traits), paper.variant)
    habits.tidy(hand, paper)
    write_totals(hand, paper, true_totals(paper))
    (sheet,) = scan(snapshot(paper, size=(1600, 1200)))
    assert sheet.variant == ("shuffled" if "shuffled-numbers" in traits else "classic")
    assert (set(sheet.marked), sheet.rules.lines) == (paper.marked, paper.variant.lines)
    assert sheet.score == judge(paper.marked, paper.variant, None, None).score
    # Labels are read less surely than colours, so rows that only they name may be asked about.
    assert codes(sheet) in ([], ["unknown-layout"] * ("row-labels reordered" in traits))


def home_made(variant, *traits):
    paper = invent_edition(Rng(1), Materials(), variant, scale=72, traits={"home-made", *traits})
    paper.marked = set(FINISHED)
    habits.tidy(neat_hand(1), paper)
    (sheet,) = scan(snapshot(paper, size=(1600, 1200)))
    return sheet


def test_moved_rows_that_nothing_names_are_asked_about(monkeypatch):
    monkeypatch.setattr(designs, "COLOURS", ("green", "red", "blue", "yellow"))
    sheet = home_made(find_variant("classic"), "plain-print")
    assert (codes(sheet), sheet.score.total) == (["unknown-layout"], 62)


def test_two_numbers_out_of_place_do_not_make_a_shuffled_sheet():
    classic = find_variant("classic")
    *rows, (a, b, c, *rest) = classic.numbers
    sheet = home_made(classic.renumbered([*rows, (a, c, b, *rest)]))
    assert (sheet.variant, codes(sheet)) == ("classic", ["unknown-layout"])


def test_ink_on_most_numbers_does_not_make_a_shuffled_sheet():
    rng, materials = Rng("inked 262"), Materials()
    paper = new_game(rng, materials, "classic")
    habits.LOOK_ALIKES["bolts-on-skips"](hand_for(rng, materials, "thick"), paper)
    (sheet,) = scan(ordinary_photo(rng, materials, paper, "none").picture)
    assert (sheet.variant, set(sheet.marked), sheet.status) == ("classic", paper.marked, "ok")
