import random

import pytest
from conftest import boxes, codes, run
from hypothesis import given
from hypothesis import strategies as st

from sheetscan import SheetscanError, check
from sheetscan.rules.variants import all_variants, find_variant
from training.synth.games import Game

VARIANTS = list(all_variants())
RED_LOCKED = boxes(red="2 3 4 5 6 12 lock")
YELLOW_LOCKED = boxes(yellow="2 3 4 5 6 12 lock")
GREEN_LOCKED = boxes(green="12 11 10 9 8 2 lock")


@pytest.mark.parametrize(
    ("variant", "letter", "marked", "total"),
    [
        ("classic", "A", [], 0),
        ("classic", "A", boxes(penalty="1 2 3 4"), -20),
        ("classic", "A", RED_LOCKED + boxes(blue="12 7", penalty="3"), 28 + 3 - 5),
        # Scored by row, although these three cells are yellow, blue and green.
        ("mixx_a", "A", boxes(red="2 5 8", blue="12"), 6 + 1),
        ("mixx_b", "A", boxes(red="10 6 2 8 12 11 lock", green="2"), 28 + 1),
        ("big_points", "A", boxes(red="2 3", yellow="4", red_yellow="2 4"), 10 + 6),
        ("longo", "A", boxes(red="2 3 4 5 6 13 15 lock", blue="16 14"), 36 + 3),
        ("connected_steps", "A", boxes(yellow="2 6", green="11", red="3"), 3 + 1 + 1 + 6),
        ("connected_steps", "b", boxes(yellow="2 6", green="11", red="3"), 3 + 1 + 1 + 3),
        ("connected_chain", "A", boxes(red="6", yellow="6 7"), 1 + 3),
        ("bonus_a", "A", boxes(red="3 4", bar="1"), 3),
        ("bonus_b", "A", boxes(red="6", blue="4", yellow="3", green="5", penalty="1 2"), 4 + 13),
        ("bonus_b", "A", boxes(red="2 8", blue="12 10", yellow="2 4", green="12 11 10"), 15 + 3),
    ],
)
def test_scores_worked_out_by_hand(variant, letter, marked, total):
    verdict = check(marked, variant, letter=letter)
    assert (verdict.score.total, verdict.findings) == (total, ())


def test_the_highest_classic_score():
    rows = all_variants()["classic"].rows
    marked = [box for row in rows[:2] for box in (*row.cells, row.lock)]
    assert check(marked + [box for row in rows[2:] for box in row.cells[:-1]]).score.total == 266


def test_big_points_counts_fifteen_crosses_a_colour():
    rules = all_variants()["big_points"]
    score = check([*rules.lines[0], *rules.lines[1]], "big_points").score
    assert (score.red, score.yellow) == (120, 66)


def test_an_early_lock_in_full():
    assert check(boxes(red="2 5 12 lock", green="11", penalty="1")).to_dict() == {
        "score": {
            "red": 3,
            "yellow": 0,
            "green": 1,
            "blue": 0,
            "bonus": 0,
            "penalties": 5,
            "total": -1,
        },
        "total_as_marked": 6,
        "findings": [
            {
                "code": "early-lock",
                "severity": "error",
                "boxes": ["red-12", "red-lock"],
                "message": "Red 12 needs 5 crosses before it, and has 2. "
                "It and the lock are not counted.",
            }
        ],
        "status": "illegal",
    }


@pytest.mark.parametrize(
    ("variant", "marked", "found", "status", "total"),
    [
        ("classic", boxes(red="2 3 4 5 12"), ["early-lock"], "illegal", 10),
        ("classic", boxes(red="2 lock"), ["lock-without-number"], "ok", 1),
        ("classic", RED_LOCKED[:-1], ["lock-not-crossed"], "ok", 28),
        ("classic", RED_LOCKED + YELLOW_LOCKED + GREEN_LOCKED, ["too-many-locks"], "illegal", 84),
        ("bonus_b", RED_LOCKED + YELLOW_LOCKED + GREEN_LOCKED, ["too-many-locks"], "ok", 84),
        ("classic", RED_LOCKED + boxes(penalty="1 2 3 4"), [], "ok", 8),
        (
            "classic",
            RED_LOCKED + GREEN_LOCKED + boxes(penalty="1 2 3 4"),
            ["play-after-end"],
            "illegal",
            36,
        ),
        ("big_points", boxes(green_blue="9"), ["orphan-circle"], "illegal", 0),
        (
            "big_points",
            boxes(red="12", red_yellow="12"),
            ["early-lock", "orphan-circle"],
            "illegal",
            0,
        ),
        ("big_points", boxes(red="2 3 4 12", red_yellow="2 3"), ["early-lock"], "illegal", 18),
        ("connected_chain", boxes(green="9"), ["broken-chain"], "illegal", 1),
        ("connected_steps", boxes(yellow="12"), ["early-lock"], "illegal", 0),
        ("longo", boxes(red="2 3 4 5 6 16 lock"), ["early-lock"], "illegal", 15),
        ("longo", boxes(red="2 3 4 5 6 7 15 16 lock"), ["both-end-numbers"], "illegal", 36),
        ("bonus_a", boxes(red="3 6", bar="1"), ["bonus-bar-short"], "ok", 3),
    ],
)
def test_findings(variant, marked, found, status, total):
    verdict = check(marked, variant)
    assert (codes(verdict), verdict.status, verdict.score.total) == (found, status, total)


def test_the_house_rule():
    marked = boxes(red="2 3 4 5 12 lock")
    assert (check(marked).status, check(marked, lock_after=4).score.total) == ("illegal", 21)


def test_an_unknown_letter_leaves_the_steps_to_review():
    verdict = check(boxes(yellow="2"), "connected_steps", letter=None)
    assert (codes(verdict), verdict.status, verdict.score.total) == (
        ["unknown-sheet-letter"],
        "review",
        1,
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"marked": ["red-13"]}, "no box 'red-13'"),
        ({"marked": "red-2"}, "list of box ids"),
        ({"marked": [], "variant": "yahtzee"}, "Unknown variant 'yahtzee'"),
        ({"marked": [], "variant": "Qwixx Max"}, "classic or big_points or longo"),
        ({"marked": [], "variant": "Gemixxt"}, "mixx_a or mixx_b"),
        ({"marked": [], "variant": "Double"}, "double_a or double_b"),
        ({"marked": [], "lock_after": 11}, "0 to 10"),
        ({"marked": [], "variant": "chain", "letter": "F"}, "letter 'F'"),
    ],
)
def test_clear_errors(arguments, words):
    with pytest.raises(SheetscanError, match=words):
        check(**arguments)


@pytest.mark.parametrize(
    ("name", "key"),
    [("Qwixx XL", "classic"), ("gemixxt-B", "mixx_b"), ("Big Points", "big_points")],
)
def test_names_on_the_boxes(name, key):
    assert find_variant(name).key == key


def test_variants_are_listed_with_their_source():
    lines = run("variants").stdout.splitlines()
    assert "confirmed" in next(line for line in lines if line.startswith("mixx_b"))
    assert "fan" in next(line for line in lines if line.startswith("longo"))


@pytest.mark.parametrize("key", VARIANTS)
@given(seed=st.integers(), players=st.integers(2, 5), lock_after=st.sampled_from([None, 4]))
def test_every_game_played_by_the_rules_is_ok(key, seed, players, lock_after):
    for player in Game(random.Random(seed), all_variants()[key], players, lock_after).play():
        verdict = check(player.marked, key, lock_after=lock_after, letter=player.letter)
        assert verdict.status == "ok"
        assert verdict.score.total == verdict.total_as_marked


@given(st.data(), st.sampled_from(VARIANTS))
def test_the_counted_boxes_need_no_more_correcting(data, key):
    marked = data.draw(st.lists(st.sampled_from(all_variants()[key].boxes), max_size=60))
    verdict = check(marked, key)
    again = check(verdict.counted, key)
    assert again.score == again.score_as_marked == verdict.score
    assert check(reversed(marked), key) == verdict


@given(st.lists(st.text() | st.integers() | st.none() | st.lists(st.text()), min_size=1), st.text())
def test_any_box_id_or_variant_name_gets_a_clear_error(marked, variant):
    for name in ("classic", variant):
        with pytest.raises(SheetscanError):
            check([*marked, "red-99"], name)
