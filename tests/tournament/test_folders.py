"""Photos as they arrive, several evenings, and seasons."""

import json
import zipfile

import pytest
from conftest import invoke
from events import (
    FINISHED,
    enter,
    next_round,
    plant,
    put,
    reds,
    review,
    roster,
    sheet,
    state,
    totals,
)
from PIL import Image

from sheetscan import SheetscanError, check
from sheetscan.inputs import limits
from sheetscan.printing.design import Blank
from sheetscan.rules.qr_label import Label
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import all_variants
from sheetscan.tournament.intake.paths import date_of
from training.synth.staged import table_marks


def test_a_zip_file_stands_for_its_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "1. Runde.zip", "w") as archive:
        archive.write(FINISHED, "table-2/Anna.jpg")
        archive.writestr("Ben.docx", "?")
    event = state(tmp_path)
    assert [(s["player"], s["round"], s["table"]) for s in event["sheets"]] == [("Anna", 1, 2)]
    assert [line.split(" is ")[0] for line in event["passed_over"]] == ["1. Runde.zip/Ben.docx"]
    state(tmp_path, "--html", tmp_path / "Cup #1.html", "--pictures")
    assert (tmp_path / "Cup #1-pictures/sheet-1.overlay.jpg").is_file()
    assert 'src="Cup%20%231-pictures/sheet-1.overlay.jpg"' in (tmp_path / "Cup #1.html").read_text(
        "utf-8"
    )
    assert state(tmp_path) == event


def test_a_zip_file_past_the_limits_is_an_error(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_FILES", 1)
    with zipfile.ZipFile(tmp_path / "photos.zip", "w") as archive:
        for name in ("Anna.jpg", "Ben.jpg"):
            archive.write(FINISHED, name)
    assert [(e["file"], e["code"]) for e in state(tmp_path)["errors"]] == [
        ("photos.zip", "too-large")
    ]


def test_an_empty_back_is_noted_and_is_no_problem(tmp_path):
    front = Image.open(FINISHED)
    backs = [Image.new("RGB", front.size, "white")] * 2
    (tmp_path / "round-1").mkdir()
    front.save(tmp_path / "round-1" / "Anna.pdf", save_all=True, append_images=backs)
    done = invoke("tournament", tmp_path)
    note = "Passed over: Page 2 of round-1/Anna.pdf is empty. So is page 3.\n"
    assert (done.exit_code, done.stderr) == (0, note)


def test_a_command_about_a_player_sees_photos_that_no_run_has_read(tmp_path):
    put(tmp_path, "round-1/Anna.jpg")
    review(tmp_path, "adjust", "Anna", "--points", 3, "--round", 1, "--reason", "Agreed")
    review(tmp_path, "add", "Ben")
    event = state(tmp_path)
    assert (totals(event), event["missing"]) == ({"Anna": 65, "Ben": 0}, [])


@pytest.mark.parametrize(
    ("name", "player"),
    [
        ("Ben", "Ben Okafor"),
        ("okafor_ben", "Ben Okafor"),
        ("Weber, Anna", "Anna Weber"),
        ("anna-klein (2)", "Anna Klein"),
        ("Chloe", "Martin, Chloé"),
        ("Anna", None),
        ("Okafor", None),
    ],
)
def test_a_file_s_name_finds_its_player_unless_it_could_be_two(tmp_path, name, player):
    roster(tmp_path, "Anna Weber", "Anna Klein", "Ben Okafor", "Martin, Chloé")
    plant(tmp_path, f"round-1/{name}.jpg", sheet(reds(3)))
    assert state(tmp_path)["sheets"][0]["player"] == player


def test_a_late_namesake_does_not_unsettle_earlier_photos(tmp_path):
    next_round(roster(tmp_path, "Anna Weber", "Ben"))
    plant(tmp_path, "round-1/Anna.jpg", sheet(reds(3)))
    review(tmp_path, "add", "Anna Klein")
    assert totals(state(tmp_path))["Anna Weber"] == 6


def test_one_command_gives_out_the_pads_of_a_table(tmp_path):
    plant(tmp_path, "round-1/IMG_1.jpg", sheet(reds(1)), sheet(reds(2)), sheet(reds(3)))
    with pytest.raises(SheetscanError, match="3 players, for 2"):
        review(tmp_path, "assign", 2, "Anna", "Ben", "Cleo")
    review(tmp_path, "assign", 1, "Anna", "Ben", "Cleo", "--table", 4)
    assert totals(state(tmp_path)) == {"Anna": 1, "Ben": 3, "Cleo": 6}


def test_a_sheet_keeps_its_decisions_when_its_photo_is_read_in_another_order(tmp_path):
    near = sheet(reds(1))
    far = sheet(reds(2), corners=tuple((x, y + 900) for x, y in near.corners))
    plant(tmp_path, "round-1/IMG_1.jpg", far)
    review(tmp_path, "assign", 1, "Anna")
    plant(tmp_path, "round-1/IMG_1.jpg", near, far)
    assert [(s["player"], s["score"]["total"]) for s in state(tmp_path)["sheets"]] == [
        ("Anna", 3),
        (None, 1),
    ]


@pytest.mark.parametrize(
    "path",
    [
        "2026-03-12/Anna.jpg",
        "Club 20260312/r1/Anna.jpg",
        "12.3.26/Anna.jpg",
        "12. März 2026.zip/Anna.jpg",
        "March 12, 2026/Anna.jpg",
        "round-1/Anna 2026_03_12.jpg",
    ],
)
def test_dates_as_people_write_them(path):
    assert date_of(path) == "2026-03-12"


def test_a_camera_s_date_is_no_evening():
    assert (
        date_of("round-1/IMG_20260312_190000.jpg")
        is date_of("WhatsApp Image 2026-03-12.jpg")
        is None
    )


def test_two_dated_evenings_are_not_duplicates(tmp_path):
    for date, players in {"2026-03-12": ("Anna", "Cleo"), "2026-03-05": ("Anna", "Ben")}.items():
        for number in (1, 2):
            for crosses, player in enumerate(players, number):
                plant(tmp_path, f"{date}/round-{number}/table-1/{player}.jpg", sheet(reds(crosses)))
    event = state(tmp_path, "--placings", "5-3")
    assert (totals(event), event["provisional"]) == ({"Anna": 8, "Ben": 9, "Cleo": 9}, False)
    review(tmp_path, "adjust", "Cleo", "--points", 1, "--round", 4, "--reason", "Dice")
    plant(tmp_path, "2026-03-05/round-3/Anna.jpg", sheet(reds(4)))
    rounds = {row["player"]: row["rounds"] for row in state(tmp_path)["standings"]}
    assert (rounds["Cleo"], rounds["Anna"]) == (
        {"4": 3, "5": 7},
        {"1": 1, "2": 3, "3": 10, "4": 1, "5": 3},
    )


def test_a_printed_sheet_that_is_photographed_again_next_day_is_a_duplicate(tmp_path):
    roster(tmp_path, "Anna")
    plant(tmp_path, "2026-03-05/IMG_1.jpg", sheet(reds(9), ("Anna", 1, 1)))
    plant(tmp_path, "2026-03-06/IMG_2.jpg", sheet(reds(8), ("Anna", 1, 1)))
    plant(tmp_path, "2026-03-12/IMG_3.jpg", sheet(reds(2), ("Anna", 1, 1)))
    seen = [(each["round"], each["state"]) for each in state(tmp_path)["sheets"]]
    assert seen == [(1, "duplicate"), (1, "duplicate"), (2, "ok")]


def test_every_variant_and_home_made_layout_counts(tmp_path):
    classic, expected = all_variants()["classic"], {}
    home_made = classic.laid_out(("blue", "red", "green", "yellow"), has_locks=False)
    shuffled = all_variants()["shuffled"].renumbered([row[3:] + row[:3] for row in classic.numbers])
    for n, rules in enumerate([*all_variants().values(), home_made, shuffled]):
        marked = [*rules.rows[0].cells[:5], rules.rows[0].cells[-1], rules.rows[2].cells[0]]
        read = Sheet(rules=rules, marked=tuple(marked), letter=next(iter(rules.letters), None))
        plant(tmp_path, f"round-1/Player {n}.jpg", read)
        expected[f"Player {n}"] = read.score.total
    event = state(tmp_path, "--html", tmp_path / "out.html", "--xlsx", tmp_path / "out.xlsx")
    assert (totals(event), len(expected)) == (expected, 16)
    assert (expected["Player 14"], expected["Player 15"]) == (29, 29)


@pytest.mark.parametrize("key", all_variants())
def test_a_round_of_every_variant_is_printed_and_entered(tmp_path, key):
    state(roster(tmp_path, "Anna", "Ben"), "--round-variant", f"1={key}")
    next_round(tmp_path, "--spare", 1)
    marks, letter = table_marks(1, 2, key)[0], ("--letter", "A") * bool(all_variants()[key].letters)
    review(tmp_path, "enter", "Anna", *marks, "--round", 1, *letter)
    printed = Blank(Label(key), seed=1).variant
    numbers = {row.id: row.numbers for row in printed.rows} if printed.any_order else None
    assert totals(state(tmp_path))["Anna"] == check(marks, key, numbers=numbers).score.total


def test_a_shuffled_sheet_is_entered_only_in_a_known_order(tmp_path):
    state(roster(tmp_path, "Anna", "Ben"), "--variant", "shuffled")
    with pytest.raises(SheetscanError, match="Enter its total instead"):
        review(tmp_path, "enter", "Anna", "red-2", "--round", 1)
    next_round(tmp_path)
    *_, last = Blank(Label("shuffled"), seed=1).variant.rows[0].numbers
    assert last != 12
    review(tmp_path, "enter", "Anna", "red-12", "--round", 1)
    review(tmp_path, "enter", "Ben", f"red-{last}", "--round", 1)
    assert totals(state(tmp_path)) == {"Anna": 1, "Ben": 0}


def test_a_season_adds_up_each_player_s_best_events(tmp_path):
    results = {"a": {"Anna": 4, "Jon": 3}, "b": {"ANNA": 2, "John": 5}, "c": {"Anna": 3, "Bo": 5}}
    folders = [roster(tmp_path / name, *players, "Never") for name, players in results.items()]
    for folder, players in zip(folders, results.values(), strict=True):
        review(folder, "absent", "Never", "--round", 1)
        for player, crosses in players.items():
            enter(folder, player, 1, crosses)
    done = invoke("season", *folders, "--json")
    assert (done.exit_code, "Jon and John count as two players" in done.stderr) == (0, True)
    assert json.loads(done.stdout)["standings"] == [
        {"rank": 1, "player": "Anna", "total": 19, "events": 3},
        {"rank": 2, "player": "Bo", "total": 15, "events": 1},
        {"rank": 2, "player": "John", "total": 15, "events": 1},
        {"rank": 4, "player": "Jon", "total": 6, "events": 1},
    ]
    review(folders[1], "rename", "John", "Jon")
    enter(folders[0], "Jon", 2, 1)
    done = invoke("season", *folders, "--best", 2)
    assert [line.split() for line in done.stdout.splitlines()[1:3]] == [
        ["1", "Jon", "22", "7", "15"],
        ["2", "Anna", "16", "10", "(3)", "6"],
    ]
    assert (done.exit_code, "a is provisional" in done.stderr) == (1, True)
    with pytest.raises(SheetscanError, match="twice"):
        invoke("season", folders[0], folders[0] / ".")
    with pytest.raises(SheetscanError, match="holds tournaments"):
        invoke("season", tmp_path)
    assert not (tmp_path / "sheetscan.sqlite").exists()


def test_the_terminal_shortens_no_score_of_a_long_league(tmp_path):
    for number in range(1, 25):
        plant(tmp_path, f"round-{number}/Annemarie von Beispiel.jpg", sheet(reds(10)))
    row = invoke("tournament", tmp_path).stdout.splitlines()[2]
    assert row.split() == ["1", "Annemarie", "von", "Beispiel", "1320", *["55"] * 24]
