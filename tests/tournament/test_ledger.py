"""No counted result changes without a decision on record."""

import json
import shutil

import openpyxl
import pytest
from conftest import invoke, run
from events import (
    EARLY_LOCK,
    FINISHED,
    decision,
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

import sheetscan
from sheetscan import SheetscanError
from sheetscan.rules.qr_label import parse_label
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.service import Service, setup
from training.synth.staged import marked_paper, save, snapshot


def states(event):
    return [each["state"] for each in event["sheets"]]


def test_decisions_stay_when_a_photo_is_rotated_and_saved_again(tmp_path):
    put(tmp_path, "round-1/Anna.jpg")
    state(tmp_path)
    review(tmp_path, "clear", 1, "red-2", "red-3")
    review(tmp_path, "stand", 1)
    review(tmp_path, "accept", 1)
    review(tmp_path, "void", 1)
    Image.open(FINISHED).rotate(90, expand=True).save(tmp_path / "round-1/Anna.jpg", quality=90)
    done = invoke("tournament", tmp_path, "--json")
    assert (states(json.loads(done.stdout)), "Combined with sheet #2" in done.stderr) == (
        ["void"],
        True,
    )
    review(tmp_path, "restore", 1)
    event = state(tmp_path)
    assert (totals(event), states(event), event["provisional"]) == ({"Anna": 47}, ["ok"], False)


def test_a_round_that_is_moved_out_still_counts(tmp_path):
    cup = tmp_path / "cup"
    for number, crosses in ((1, (4, 3)), (2, (1, 9))):
        for player, count in zip(("Anna", "Ben"), crosses, strict=True):
            plant(cup, f"round-{number}/{player}.jpg", sheet(reds(count)))
    (cup / "round-2").rename(tmp_path / "away")
    event = state(cup)
    assert (totals(event), event["provisional"]) == ({"Ben": 51, "Anna": 11}, True)
    assert event["gone"] == ["round-2/Anna.jpg", "round-2/Ben.jpg"]
    assert "still counted: round-2/Anna.jpg, round-2/Ben.jpg" in invoke("tournament", cup).stdout
    with pytest.raises(SheetscanError, match="2 sheets whose photo is gone"):
        review(cup, "close")
    (tmp_path / "away").rename(cup / "round-2")
    assert not state(cup)["provisional"]
    shutil.rmtree(cup / "round-2")
    review(cup, "confirm", 4, "--reason", "Seen on paper")
    assert state(cup)["gone"] == ["round-2/Anna.jpg"]
    review(cup, "void", 3)
    review(cup, "absent", "Anna", "--round", 2)
    event = state(cup)
    assert (totals(event), event["provisional"]) == ({"Ben": 51, "Anna": 10}, False)
    assert "Ben, round 2: Confirmed the result without its photo. Seen on paper" in review(
        cup, "log"
    )


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (("rename", "Lena Koch", "Leon Koch"), {"Leon Koch": 6}),
        (("withdraw", "Lena Koch", "--round", 2), {"Lena Koch": 6, "Leon Koch": 0}),
        (("remove", "Lena Koch"), {"Leon Koch": 0}),
    ],
)
def test_a_similar_name_on_the_roster_is_another_player(tmp_path, answer, expected):
    state(roster(tmp_path, "Lena Koch"))
    plant(tmp_path, "round-1/Lena.jpg", sheet(reds(3)))
    event = state(roster(tmp_path, "Leon Koch"))
    assert (totals(event), event["unlisted"]) == ({"Lena Koch": 6, "Leon Koch": 0}, ["Lena Koch"])
    review(tmp_path, *answer)
    event = state(tmp_path)
    assert (totals(event), event["unlisted"]) == (expected, [])


def test_a_roster_that_comes_after_the_photos_finds_their_players(tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", sheet(reds(3)))
    plant(tmp_path, "round-1/Bne.jpg", sheet(reds(2)))
    event = state(roster(tmp_path, "Anna Weber", "Ben"))
    assert (totals(event), states(event)) == ({"Anna Weber": 6, "Ben": 0}, ["ok", "unassigned"])
    (tmp_path / "round-1/Bne.jpg").rename(tmp_path / "round-1/Ben.jpg")
    assert totals(state(tmp_path))["Ben"] == 3


def test_an_accepted_result_stays_when_an_option_reads_it_anew(tmp_path):
    save(tmp_path / "round-1/Anna.jpg", snapshot(marked_paper(reds(5))))  # a pad has no QR code
    state(tmp_path)
    review(tmp_path, "accept", 1)
    event = state(tmp_path, "--variant", "mixx_a")
    assert (totals(event), states(event), event["provisional"]) == ({"Anna": 15}, ["review"], True)
    assert event["sheets"][0]["proposal"] == "reading"
    review(tmp_path, "decline", 1)
    event = state(tmp_path)
    assert (totals(event), event["sheets"][0]["variant"], states(event)) == (
        {"Anna": 15},
        "classic",
        ["ok"],
    )
    review(tmp_path, "undo")
    review(tmp_path, "take", 1)
    assert state(tmp_path)["sheets"][0]["variant"] == "mixx_a"


def test_a_new_reading_of_a_sheet_that_nobody_ruled_on_is_on_record(tmp_path):
    for crosses in (3, 4):
        plant(tmp_path, "round-1/Anna.jpg", sheet(reds(crosses)))
    assert "Anna, round 1: Read anew: 10 points, where it had 6" in review(tmp_path, "log")
    review(tmp_path, "undo", 1)
    assert totals(state(tmp_path)) == {"Anna": 6}


def test_a_new_house_rule_only_proposes_for_a_ruled_sheet(tmp_path):
    for player in ("Anna", "Ben"):
        plant(tmp_path, f"round-1/{player}.jpg", sheet(EARLY_LOCK))
    review(tmp_path, "uphold", 1)
    assert totals(state(tmp_path, "--lock-after", 2)) == {"Ben": 10, "Anna": 3}
    review(tmp_path, "take", 1)
    assert totals(state(tmp_path))["Anna"] == 10


def test_a_renamed_photo_moves_on_record_and_a_copy_only_asks(tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", sheet(reds(3)))
    (tmp_path / "round-2").mkdir()
    shutil.copy(tmp_path / "round-1/Anna.jpg", tmp_path / "round-2/Anna.jpg")
    (result,) = state(tmp_path)["sheets"]
    assert (result["round"], result["counts"], result["proposal"]) == (1, True, "place")
    (tmp_path / "round-1/Anna.jpg").unlink()
    event = state(tmp_path)
    assert (event["sheets"][0]["round"], event["decisions"][-1]["action"]) == (2, "refile")
    review(tmp_path, "undo", 1)
    (tmp_path / "round-2/Anna.jpg").rename(tmp_path / "IMG_1.jpg")
    event = state(tmp_path)
    assert (event["sheets"][0]["round"], event["provisional"]) == (1, False)


def printed_labels(folder):
    pages = sheetscan.scan_pages(folder / "sheets-to-print/round-1.pdf")
    return [each.label for page in pages for each in page.sheets]


def test_a_sheet_that_another_event_printed_is_a_question(tmp_path):
    march, april = (roster(tmp_path / name, "Anna", "Ben") for name in ("march", "april"))
    codes = {}
    while len(set(codes.values())) < 2:  # one in 1,024 pairs of events shares its code
        for folder in (march, april):
            (folder / "sheetscan.sqlite").unlink(missing_ok=True)
            assert next_round(folder)["tables"] == [["Anna", "Ben"]]
            codes[folder] = tuple(sorted(printed_labels(folder)))
    own, other = codes[april][0], codes[march][1]
    assert parse_label(own).seat.event != parse_label(other).seat.event
    plant(april, "IMG_1.jpg", sheet(reds(3), label=own), sheet(reds(4), label=other))
    event = state(april)
    assert (states(event), sum(totals(event).values())) == (["ok", "unassigned"], 6)
    assert "printed for another event" in event["sheets"][1]["question"]
    review(april, "file", 2)
    assert sum(totals(state(april)).values()) == 16


def test_a_sheet_for_a_seat_that_nobody_had_is_a_question(tmp_path):
    next_round(roster(tmp_path, "Anna", "Ben"))
    plant(tmp_path, "IMG_1.jpg", sheet(reds(3), ("Anna", 1, 4)))
    assert states(state(tmp_path)) == ["unassigned"]


@pytest.mark.parametrize("flags", [(), ("--rounds", 12)])
def test_a_sheet_for_round_10_after_two_rounds_is_a_question(tmp_path, flags):
    state(roster(tmp_path, "Anna"), *flags)
    for number in (1, 2, 10, 4):
        plant(tmp_path, f"IMG_{number}.jpg", sheet(reds(3), ("Anna", number, 1)))
    event = state(tmp_path)
    assert (totals(event), "from round 10" in event["sheets"][2]["question"]) == (
        {"Anna": 12},
        True,
    )
    plant(tmp_path, "IMG_3.jpg", sheet(reds(3), ("Anna", 3, 1)))
    assert states(state(tmp_path)) == ["ok", "ok", "unassigned", "ok", "ok"]


def test_a_total_that_the_variant_cannot_give_is_refused(tmp_path):
    done = run("review", "total", tmp_path, "Anna", "--points", 710, "--round", 1)
    assert (done.returncode, "between -20 and 312" in done.stderr) == (2, True)
    with pytest.raises(SheetscanError, match="-21 points"):
        review(tmp_path, "total", "Anna", "--points", -21, "--round", 1)
    assert state(tmp_path, "--round-variant", "2=big_points")["sheets"] == []
    review(tmp_path, "total", "Anna", "--points", 400, "--round", 2)
    assert totals(state(tmp_path)) == {"Anna": 400}


def test_a_cloud_drive_s_placeholders_lose_nothing(tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", sheet(reds(3)))
    (tmp_path / "round-1/.Ben.jpg.icloud").write_bytes(b"bplist00")
    event = state(tmp_path)
    assert event["provisional_reasons"] == ["1 sheet not read yet"]
    assert event["passed_over"] == ["round-1/Ben.jpg is in iCloud. Download it to this computer."]
    (tmp_path / "round-1/Anna.jpg").rename(tmp_path / "round-1/.Anna.jpg.icloud")
    assert totals(state(tmp_path)) == {"Anna": 6}
    (tmp_path / "round-1/Anna.jpg").touch()  # as other drives leave one
    assert totals(state(tmp_path)) == {"Anna": 6}
    (tmp_path / "sheetscan.sqlite").rename(tmp_path / ".sheetscan.sqlite.icloud")
    done = run("tournament", tmp_path)
    assert (done.returncode, "only a placeholder" in done.stderr) == (3, True)
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        ".sheetscan.sqlite.icloud",
        "round-1",
    ]


def test_a_windows_roster_is_right_and_is_read_once(tmp_path, monkeypatch):
    (tmp_path / "players.txt").write_bytes("Zoë\r\nChloé\r\nFrançois\r\n".encode("cp1252"))
    assert set(totals(state(tmp_path))) == {"Zoë", "Chloé", "François"}
    monkeypatch.delattr(setup, "load_roster")
    (tmp_path / "players.txt").touch()
    assert len(state(tmp_path)["standings"]) == 3


def test_one_photo_s_sheets_go_to_their_players_tables(tmp_path):
    cup = roster(tmp_path, "Anna", "Ben", "Cleo", "Dan")
    (first, second), (third, fourth) = next_round(cup, "--table-size", 2)["tables"]
    plant(cup, "round-1/table-2/IMG_1.jpg", sheet(reds(1)), sheet(reds(2)))
    plant(cup, "IMG_2.jpg", sheet(reds(3)), sheet(reds(4)))
    review(cup, "assign", 1, first, third)
    with Service(cup) as service:
        service.papers.assign({3: Place(1, 2, second), 4: Place(1, 2, fourth)})
    event = state(cup, "--placings", "5-3")
    assert [each["table"] for each in event["sheets"]] == [1, 2, 1, 2]
    points = {row["player"]: row["placing_points"] for row in event["standings"]}
    assert points == {first: 3, second: 5, third: 3, fourth: 5}


def test_an_adjustment_shows_wherever_its_score_does(tmp_path):
    plant(cup := tmp_path / "cup", "round-1/Anna.jpg", sheet(reds(4)))
    review(cup, "adjust", "Anna", "--points", -3, "--round", 1, "--reason", "Late")
    out = {kind: tmp_path / f"out.{kind}" for kind in ("csv", "sheets-csv", "xlsx", "html")}
    event = state(cup, *(f"--{kind}={path}" for kind, path in out.items()))
    assert event["sheets"][0]["adjustment"] == event["standings"][0]["adjustment"] == -3
    shown = review(cup, "show", "Anna", "--round", 1, "--html", tmp_path / "anna.html")
    pages = (path.read_text("utf-8") for path in (out["html"], tmp_path / "anna.html"))
    for text in (shown, review(cup, "list", "--all"), *pages):
        assert "10 points, adjusted by -3 to 7" in text
    for kind in ("csv", "sheets-csv"):
        header, line = (row.split(",") for row in out[kind].read_text("utf-8").splitlines())
        assert line[header.index("adjustment")] == "-3"
    games = list(openpyxl.load_workbook(out["xlsx"])["Games"].values)
    assert (games[0][-1], games[1][-1]) == ("adjustment", -3)
    assert "7*" in invoke("season", cup).stdout


def test_a_late_arrival_can_be_removed(tmp_path):
    next_round(roster(tmp_path, "Anna", "Ben"))
    review(tmp_path, "add", "Gus")
    next_round(tmp_path)
    enter(tmp_path, "Gus", 2, 3)
    review(tmp_path, "remove", "Gus")
    event = state(tmp_path)
    assert (set(totals(event)), event["seatings"][1]["tables"]) == (
        {"Anna", "Ben"},
        [["Anna", "Ben"]],
    )
    review(tmp_path, "undo", "--decision", decision(tmp_path, "remove"))
    assert totals(state(tmp_path))["Gus"] == 6


def test_undo_is_an_entry_and_an_option_can_be_undone(tmp_path):
    enter(tmp_path, "Anna", 1, 3)
    state(tmp_path, "--placings", "5-3")
    review(tmp_path, "undo", "--decision", number := decision(tmp_path, "options"))
    assert state(tmp_path)["ranked_by"] == "total"
    assert review(tmp_path, "log", "--all").endswith(f"command line: Undid no. {number}\n")


def test_a_person_joins_and_splits_papers(tmp_path):
    one = sheet(reds(3))
    plant(tmp_path, "round-1/Anna.jpg", one)
    plant(tmp_path, "round-2/Anna.jpg", one)
    plant(tmp_path, "IMG_1.jpg", sheet(reds(1)), sheet(reds(2)))
    with pytest.raises(SheetscanError, match="two different photos"):
        review(tmp_path, "merge", 3, 4)
    review(tmp_path, "mark", 1, "blue-9")
    review(tmp_path, "merge", 1, 2)
    event = state(tmp_path)
    assert (totals(event), event["sheets"][0]["combined"], states(event)[0]) == (
        {"Anna": 7},
        [2],
        "ok",
    )
    review(tmp_path, "split", 1)
    assert state(tmp_path)["standings"][0]["rounds"] == {"1": 7, "2": 6}
    review(tmp_path, "undo")
    assert totals(state(tmp_path)) == {"Anna": 7}
