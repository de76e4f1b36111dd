"""A paper counts once, however often it is photographed, and goes to whoever has signed it."""

import cv2
from conftest import FINISHED
from events import next_round, review, roster, state, totals

import sheetscan
from sheetscan.printing.design import Blank
from sheetscan.rules.qr_label import Label
from training.synth.staged import cover, marked_paper, save, signed, snapshot, table_marks

PAD = Blank(Label("classic"))
NAMES = ["Anna", "Ben", "Chloe", "Dario", "Elif", "Finn", "Greta", "Hugo", "Ida", "Jonas", "Katja"]
NAMES += ["Leon", "Mira", "Noah", "Olga", "Paul", "Rosa", "Sven", "Tilda", "Uwe", "Vera", "Wim"]
NAMES += ["Yara", "Zeno"]


def photo(path, *papers, seed=0):
    return save(
        path, snapshot(*papers, size=(2000, 1500) if papers[1:] else (1200, 900), seed=seed)
    )


def states(event):
    return [each["state"] for each in event["sheets"]]


def test_a_table_photographed_twice_with_a_die_moved_gives_four_sheets_and_no_question(tmp_path):
    games = table_marks(5, 4)
    next_round(roster(tmp_path, *NAMES[:4]))
    for n, box in enumerate(["red-4", "blue-8"]):
        papers = [marked_paper(marks, PAD, seed=seed) for seed, marks in enumerate(games)]
        cover(papers[n], box)
        photo(tmp_path / f"round-1/IMG_{n}.jpg", *papers[:: 1 - 2 * n], seed=n)
        if not n:
            review(tmp_path, "file", 1, *NAMES[:4])
            assert states(state(tmp_path)) == ["review", "ok", "ok", "ok"]
    event = state(tmp_path)
    assert (states(event), event["provisional"]) == (["ok"] * 4, False)
    assert [set(each["marked"]) for each in event["sheets"]] == games


def test_a_voided_sheet_stays_void_when_its_chat_copy_arrives(tmp_path):
    first = photo(tmp_path / "round-1/Anna.jpg", marked_paper(FINISHED, PAD))
    state(tmp_path)
    review(tmp_path, "void", 1)
    small = cv2.resize(cv2.imread(str(first), cv2.IMREAD_COLOR_RGB), (800, 600))
    save(tmp_path / "round-1/Anna (2).jpg", small, 55)
    assert states(state(tmp_path)) == ["void"]


def test_a_second_angle_does_not_count_in_the_next_round_unless_it_is_split_off(tmp_path):
    for number in (1, 2):
        photo(tmp_path / f"round-{number}/Anna.jpg", marked_paper(FINISHED, PAD), seed=number)
        event = state(tmp_path)
    assert (totals(event), event["sheets"][0]["proposal"]) == ({"Anna": 62}, "place")
    review(tmp_path, "split", 1)
    assert totals(state(tmp_path)) == {"Anna": 124}


def test_one_paper_under_two_players_loses_nobody_s_sheet_and_is_asked(tmp_path):
    for seed, name in enumerate(["Anna", "Ben"]):
        photo(tmp_path / f"round-1/{name}.jpg", marked_paper(FINISHED, PAD), seed=seed)
    event = state(tmp_path)
    assert (totals(event), event["sheets"][1]["proposal"]) == (
        {"Anna": 62, "Ben": 62},
        "same-paper",
    )
    review(tmp_path, "take", 2)
    assert totals(state(tmp_path)) == {"Anna": 62}


def test_the_same_crosses_on_two_papers_count_twice(tmp_path):
    for number in (1, 2):
        photo(tmp_path / f"round-{number}/Anna.jpg", marked_paper(FINISHED, PAD, seed=number))
    event = state(tmp_path)
    assert (totals(event), event["provisional"]) == ({"Anna": 124}, False)


def test_a_round_of_24_signed_pads_takes_at_most_six_commands(tmp_path):
    tables, right = next_round(roster(tmp_path, *NAMES))["tables"], {}
    for number, table in enumerate(tables):
        games = dict(zip(table, table_marks(number, 4), strict=True))
        right |= {name: sheetscan.check(marks).score.total for name, marks in games.items()}
        papers = [marked_paper(marks, PAD, seed=name) for name, marks in games.items()]
        for paper, name in zip(papers[number % 2 :], table[number % 2 :], strict=True):
            signed(paper, name)  # at every other table, one forgets it
        photo(tmp_path / f"IMG_{number}.jpg", *papers, seed=number)
    for first in range(1, 25, 4):
        review(tmp_path, "file", first)
    event = state(tmp_path)
    assert (totals(event), event["missing"]) == (right, [])


def test_a_clear_name_files_its_sheet_but_not_that_of_two_annas_or_a_stranger(tmp_path):
    state(roster(tmp_path, "Anna Weber", "Anna Koch", "Dario"))
    for n, name in enumerate(["Anna", "Dario", "Greta"]):
        photo(tmp_path / f"round-1/IMG_{n}.jpg", signed(marked_paper(FINISHED, PAD, seed=n), name))
    assert [each["player"] for each in state(tmp_path)["sheets"]] == [None, "Dario", None]
