"""The referee's decisions, their log, and closing the event."""

import json
import shlex
import zipfile

import openpyxl
import pytest
from conftest import invoke
from events import (
    EARLY_LOCK,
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
    two_readings,
)

from sheetscan import SheetscanError
from sheetscan.errors import NoSheetError
from sheetscan.tournament.exports.pictures import straightened
from sheetscan.tournament.service import Service

CORNERS = ((20, 20), (300, 20), (300, 120), (20, 120))


def adjust(folder, player, points, number=1, reason="Dice on the floor"):
    review(folder, "adjust", player, "--points", points, "--round", number, "--reason", reason)


def placings(event):
    return {row["player"]: row["placing_points"] for row in event["standings"]}


def test_an_adjustment_counts_in_its_round_and_can_be_undone(tmp_path):
    enter(tmp_path, "Anna", 1, 4)
    enter(tmp_path, "Ben", 1, 3)
    adjust(tmp_path, "anna", -5, reason="=Late")
    event = state(tmp_path, "--placings", "5-3", "--xlsx", tmp_path / "out.xlsx")
    assert (totals(event), placings(event)) == ({"Ben": 6, "Anna": 5}, {"Ben": 5, "Anna": 3})
    assert event["adjustments"] == [{"player": "Anna", "round": 1, "points": -5, "reason": "=Late"}]
    logged = list(openpyxl.load_workbook(tmp_path / "out.xlsx")["Decisions"].values)[-2]
    assert "-5 points for Anna in round 1: =Late" in logged
    number = decision(tmp_path, "adjust")
    assert f"Undone, decision {number}. -5 points for Anna" in review(tmp_path, "undo")
    assert totals(state(tmp_path))["Anna"] == 10
    assert "[undone by command line]" in review(tmp_path, "log")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("Anne", 3), "Did you mean Anna"),
        (("Anna", 3, 22), "no round 22"),
        (("Anna", 3, 1, " "), "reason"),
        (("Anna", 0), "changes nothing"),
        (("Anna", 10**30), "between"),
    ],
)
def test_a_bad_adjustment_is_refused(tmp_path, arguments, cause):
    enter(tmp_path, "Anna", 1, 4)
    with pytest.raises(SheetscanError, match=cause):
        adjust(tmp_path, *arguments)


def test_a_round_that_the_event_has_not_is_refused_or_asked_about(tmp_path):
    next_round(roster(tmp_path, "Anna", "Ben"))
    plant(tmp_path, "round-22/Anna.jpg", sheet(reds(3)))
    for flags in ((), ("--rounds", 5)):
        event = state(tmp_path, *flags)
        assert (event["sheets"][0]["state"], len(event["missing"])) == ("unassigned", 2)
        with pytest.raises(SheetscanError, match="no round 22"):
            enter(tmp_path, "Ben", 22, 3)
    with pytest.raises(SheetscanError, match="no table 2"):
        enter(tmp_path, "Ben", 1, 3, table=2)


def test_an_illegal_sheet_waits_for_a_ruling(tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", sheet(EARLY_LOCK))
    assert "To give back 7 points" in review(tmp_path, "list")
    assert (totals(state(tmp_path)), state(tmp_path)["provisional"]) == ({"Anna": 3}, False)
    review(tmp_path, "stand", 1, "red-12")
    event = state(tmp_path)
    assert (totals(event), event["sheets"][0]["state"]) == ({"Anna": 10}, "ok")
    review(tmp_path, "undo")
    review(tmp_path, "uphold", 1)
    assert (totals(state(tmp_path)), review(tmp_path, "list")) == ({"Anna": 3}, "Nothing waits.\n")
    review(tmp_path, "mark", 1, "blue-2")
    assert "Blue 2 needs 5 crosses" in review(tmp_path, "list")


def test_one_answer_settles_a_sheet_with_two_readings(tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", two_readings())
    listed = review(tmp_path, "list")
    assert "6 points if the slashes are skipped numbers" in listed
    assert f"21 points if the slashes count: sheetscan review choose {tmp_path} 1 count" in listed
    assert [reading["total"] for reading in state(tmp_path)["sheets"][0]["readings"]] == [6, 21]
    with pytest.raises(SheetscanError, match="skipped or count"):
        review(tmp_path, "choose", 1, "both")
    assert "Decided that the slashes are skipped" in review(tmp_path, "choose", 1, "a")
    review(tmp_path, "undo")
    review(tmp_path, "choose", 1, "count")
    event = state(tmp_path)
    assert (totals(event), event["provisional"]) == ({"Anna": 21}, False)


def test_the_commands_that_the_list_offers_can_be_copied(tmp_path):
    (cup := tmp_path / "Anna's cup").mkdir()
    plant(cup, "round-1/Anna.jpg", sheet(reds(3), doubtful=("red-2",)))
    plant(cup, "round-1/Anna (2).jpg", sheet(reds(4)))
    for action in ("keep", "accept"):
        offer = next(
            line for line in review(cup, "list").splitlines() if f"review {action}" in line
        )
        invoke(*shlex.split(offer.partition(": sheetscan")[2]))
    assert (review(cup, "list"), totals(state(cup))) == ("Nothing waits.\n", {"Anna": 6})


def test_a_plain_total_stands_alone_or_in_place_of_the_marks(tmp_path):
    plant(tmp_path, "round-1/table-1/Anna.jpg", two_readings())
    review(tmp_path, "total", "anna", "--points", 70, "--round", 1)
    review(tmp_path, "total", "Ben", "--points", -4, "--round", 1, "--table", 1)
    event = state(tmp_path)
    assert (totals(event), event["provisional"]) == ({"Anna": 70, "Ben": -4}, False)
    assert [each["findings"] for each in event["sheets"]] == [[], []]
    review(tmp_path, "undo")
    review(tmp_path, "undo")
    assert [each["score"]["total"] for each in state(tmp_path)["sheets"]] == [6]


def test_a_voided_sheet_shows_as_void_and_can_be_restored(tmp_path):
    enter(tmp_path, "Anna", 1, 3)
    shown = review(tmp_path, "void", 1)
    assert ("(void)" in shown, "OK" in shown) == (True, False)
    review(tmp_path, "restore", 1)
    enter(tmp_path, "Anna", 1, 4)
    review(tmp_path, "keep", 2)
    assert [each["state"] for each in state(tmp_path)["sheets"]] == ["void", "ok"]


def test_undo_leaves_other_people_s_steps_alone(tmp_path):
    enter(tmp_path, "Anna", 1, 3)
    review(tmp_path, "mark", 1, "blue-9")
    with Service(tmp_path, "Kim (page)") as service:
        service.referee.set_boxes(1, mark=["red-9"])
    assert "blue 9" in review(tmp_path, "undo")
    assert totals(state(tmp_path)) == {"Anna": 10}
    assert "Kim (page): Sheet #1, Anna, round 1, table 1: Crossed: red 9" in review(tmp_path, "log")
    assert "red 9" in review(tmp_path, "undo", 1)


def test_decisions_stay_on_their_places_when_the_variant_changes(tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", sheet(["red-2"]))

    def outline(box):
        with Service(tmp_path) as service:
            return straightened(service.log, service.event().result(1)).outlines[box].tolist()

    second = outline("red-3")
    review(tmp_path, "variant", 1, "mixx_b")
    review(tmp_path, "mark", 1, "red-6")
    assert outline("red-6") == second
    review(tmp_path, "undo", "--decision", decision(tmp_path, "variant"))
    assert state(tmp_path)["sheets"][0]["marked"] == ["red-2", "red-3"]


@pytest.mark.parametrize("table", [None, 9])
def test_a_sheet_without_its_table_wins_none(tmp_path, table):
    for crosses, player in enumerate(("Dan", "Cleo", "Ben", "Anna"), 1):
        enter(tmp_path, player, 1, crosses, table if player == "Dan" else 1)
    event = state(tmp_path, "--placings", "5-3-2-1")
    assert (placings(event)["Dan"], totals(event)["Dan"], event["provisional"]) == (0, 1, True)
    assert "table" in review(tmp_path, "list")
    review(tmp_path, "assign", 1, "--table", 1)
    event = state(tmp_path)
    assert (placings(event)["Dan"], event["provisional"]) == (1, False)


def test_a_sheet_that_is_filed_at_another_table_than_its_seat_is_asked_about(tmp_path):
    (player, _), _ = next_round(roster(tmp_path, "A1", "B2", "C3", "D4"), "--table-size", 2)[
        "tables"
    ]
    plant(tmp_path, f"round-1/table-2/{player}.jpg", sheet(reds(3)))
    assert "2, or 1 as seated" in state(tmp_path, "--placings", "5-3")["sheets"][0]["question"]


def test_a_round_without_any_tables_is_one_table(tmp_path):
    enter(tmp_path, "Anna", 1, 3, None)
    enter(tmp_path, "Ben", 1, 2, None)
    assert placings(state(tmp_path, "--placings", "5-3")) == {"Anna": 5, "Ben": 3}


def test_what_is_unread_keeps_the_standings_open_until_it_is_dismissed(tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", sheet(reds(3)), unread=(CORNERS,))
    done = invoke("tournament", tmp_path, "--json")
    event = json.loads(done.stdout)
    assert (done.exit_code, event["provisional"], event["errors"]) == (1, True, [])
    assert event["unread"] == [
        {"file": "round-1/Anna.jpg", "page": 1, "corners": list(map(list, CORNERS))}
    ]
    plant(tmp_path, "round-1/IMG_7.jpg", error=NoSheetError("No sheet in round-1/IMG_7.jpg."))
    assert "Something in round-1/Anna.jpg looks like a sheet" in review(tmp_path, "list")
    review(tmp_path, "dismiss", "round-1/Anna.jpg")
    assert invoke("tournament", tmp_path).exit_code == 3
    review(tmp_path, "dismiss", tmp_path / "round-1/IMG_7.jpg")
    (tmp_path / "round-1/IMG_7.jpg").rename(tmp_path / "round-1/cake.jpg")
    assert (invoke("tournament", tmp_path).exit_code, totals(state(tmp_path))) == (0, {"Anna": 6})
    review(tmp_path, "undo")
    assert state(tmp_path)["provisional"]


def test_a_photo_with_nothing_but_an_unread_thing_is_one_question(tmp_path):
    for number in (1, 2):
        path = f"round-{number}/IMG_7.jpg"
        plant(tmp_path, path, unread=(CORNERS,), error=NoSheetError(f"No sheet in {path}."))
    event = state(tmp_path)
    assert event["provisional_reasons"] == ["2 sheets unreadable"]
    assert [error["code"] for error in event["errors"]] == ["no-sheet"] * len(event["unread"])
    assert review(tmp_path, "list").count("round-1/IMG_7.jpg") == 1
    with pytest.raises(SheetscanError, match=r"could be round-1/IMG_7\.jpg or round-2"):
        review(tmp_path, "dismiss", "IMG_7.jpg")
    review(tmp_path, "dismiss", "round-1/IMG_7.jpg")
    review(tmp_path, "dismiss", "IMG_7.jpg")
    assert invoke("tournament", tmp_path).exit_code == 0


def test_a_mistyped_first_name_gets_a_suggestion(tmp_path):
    with pytest.raises(SheetscanError, match="Did you mean Anna Weber"):
        review(roster(tmp_path, "Anna Weber", "Ben Cole"), "absent", "Ana", "--round", 1)


def test_nothing_changes_a_closed_event(tmp_path):
    plant(roster(tmp_path, "Anna", "Ben"), "round-1/Anna.jpg", sheet(reds(3)))
    with pytest.raises(SheetscanError, match="1 sheet missing"):
        review(tmp_path, "close")
    review(tmp_path, "close", "--force")
    closed = state(tmp_path)
    assert invoke("tournament", tmp_path).stdout.startswith("Final standings")
    put(tmp_path, "round-1/Ben.jpg")
    (tmp_path / "round-1/Anna.jpg").unlink()
    roster(tmp_path, "Ben", "Cleo")
    for change in (
        lambda: review(tmp_path, "void", 1),
        lambda: next_round(tmp_path),
        lambda: state(tmp_path, "--placings", "5-3"),
    ):
        with pytest.raises(SheetscanError, match="closed"):
            change()
    event = state(tmp_path)
    assert (event["standings"], event["final"]) == (closed["standings"], True)
    assert "round-1/Ben.jpg came after the event was closed" in event["passed_over"][0]
    review(tmp_path, "reopen")
    assert totals(state(tmp_path)) == {"Ben": 62, "Anna": 6, "Cleo": 0}


def test_a_sheet_s_evidence_is_one_page_and_can_become_a_case(tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", sheet(EARLY_LOCK))
    review(tmp_path, "mark", 1, "blue-9")
    adjust(tmp_path, "Anna", -2, reason="<b>Talked")
    review(tmp_path, "show", 1, "--html", tmp_path / "anna.html", "--case", tmp_path / "cases")
    page = (tmp_path / "anna.html").read_text(encoding="utf-8")
    assert page.count("data:image/jpeg") == 2
    assert all(text in page for text in ("Red 12 needs 5", "Crossed: blue 9", "&lt;b&gt;Talked"))
    with zipfile.ZipFile(next((tmp_path / "cases").iterdir())) as case:
        assert json.loads(case.read("truth.json"))["marked"] == [*EARLY_LOCK, "blue-9"]
    assert len(state(tmp_path)["sheets"]) == 1
