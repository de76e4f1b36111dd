"""Fair formats, filing a round of pads, seasons, and getting the data out."""

import csv
import json
from collections import Counter

import openpyxl
import pytest
from conftest import boxes, invoke
from events import enter, next_round, plant, ranks, reds, review, roster, sheet, state, totals

import sheetscan
from sheetscan import SheetscanError
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.rounds.seating import seat
from sheetscan.tournament.service import Service

EIGHT = "Anna", "Ben", "Chloé", "Dario", "Elif", "Finn", "Gus", "Hana"


def play(folder, number, *tables):
    """Each table is a dict of totals."""
    with Service(folder) as service:
        service.setup.follow_roster()
        seated = number in service.event().schedule.seatings
        for table, points in enumerate(tables, 1):
            for player, total in points.items():
                service.referee.enter_total(Place(number, None if seated else table, player), total)


def order(folder, *flags):
    return "".join(f"{rank}{player}" for rank, player in ranks(state(folder, *flags)))


def test_tie_breaks_apply_in_the_organiser_s_order(tmp_path):
    play(tmp_path, 1, {"A": 50, "B": 49}, {"C": 70, "D": 1})
    play(tmp_path, 2, {"A": 50, "D": 1}, {"B": 51, "C": 30})
    assert order(tmp_path) == "1A1B1C4D"
    assert order(tmp_path, "--tie-break", "wins") == "1A2B2C4D"
    assert order(tmp_path, "--tie-break", "wins,best-game") == "1A2C3B4D"
    assert order(tmp_path, "--tie-break", "wins", "--tie-break", "head-to-head") == "1A2B3C4D"
    assert order(tmp_path, "--tie-break", "Best-Game, wins") == "1C2B3A4D"
    assert order(tmp_path, "--tie-break", "last-round") == "1B2A3C4D"
    assert order(tmp_path, "--tie-break", "none") == "1A1B1C4D"
    with pytest.raises(SheetscanError, match="Choose from total, place-points"):
        state(tmp_path, "--tie-break", "dice")


def test_semi_finals_send_each_table_s_best_to_the_final(tmp_path):
    cup = roster(tmp_path, *EIGHT, "Ida")
    play(cup, 1, {player: 90 - 10 * n for n, player in enumerate([*EIGHT, "Ida"])})
    semi = next_round(cup, "--semi-finals", 8)
    assert semi["tables"] == [["Anna", "Dario", "Elif", "Hana"], ["Ben", "Chloé", "Finn", "Gus"]]
    assert (semi["semi_final"], "final" in semi) == (True, False)
    play(
        cup,
        2,
        {"Anna": 80, "Dario": 90, "Elif": 90, "Hana": 99},
        {"Ben": 1, "Chloé": 2, "Finn": 3, "Gus": 4},
    )
    assert next_round(cup, "--top", 4)["tables"] == [["Hana", "Gus", "Dario", "Finn"]]
    play(cup, 3, {"Hana": 1, "Gus": 2, "Dario": 3, "Finn": 4})
    event = state(cup)
    assert [player for _, player in ranks(event)] == [
        *("Finn", "Dario", "Gus", "Hana", "Elif", "Chloé", "Anna", "Ben", "Ida")
    ]
    texts = [each["text"] for each in event["decisions"] if each["action"] == "seat"]
    assert texts == ["Seated the semi-finals", "Seated the final"]
    assert "Finn, the final, table 1: Entered a total of 4" in review(cup, "log")


def test_players_take_turns_to_start(tmp_path):
    cup = roster(tmp_path, *EIGHT[:4])
    assert sorted(next_round(cup)["starters"][0] for _ in range(4)) == sorted(EIGHT[:4])


def spread(rounds, players):
    small = Counter(p for tables in rounds for table in tables if len(table) < 4 for p in table)
    counts = [small[player] for player in players]
    return max(counts) - min(counts)


@pytest.mark.parametrize("count", [13, 14, 22])
def test_small_tables_are_shared_out_evenly(tmp_path, count):
    players, rounds = [f"Player {n}" for n in range(count)], []
    with Service(roster(tmp_path, *players)) as service:
        service.setup.follow_roster()
        for _ in range(5):
            service.rounds.seat(plan := service.rounds.plan())
            rounds.append(plan.seatings[0].tables)
            assert spread(rounds, players) <= 1
    assert spread(seat(count, 5, tries=20_000), range(count)) <= 1


def test_by_standings_the_small_table_moves_on(tmp_path):
    cup = roster(tmp_path, *EIGHT[:7])
    play(
        cup,
        1,
        dict(zip(EIGHT[:4], (90, 80, 70, 60), strict=True)),
        {"Elif": 3, "Finn": 2, "Gus": 1},
    )
    assert next_round(cup, "--by", "standings")["tables"] == [[*EIGHT[:3]], [*EIGHT[3:7]]]


def test_an_evening_that_arrives_late_takes_its_place_by_date(tmp_path):
    plant(tmp_path, "2026-03-12/round-1/Anna.jpg", sheet(reds(4)))
    review(tmp_path, "adjust", "Anna", "--points", 2, "--round", 1, "--reason", "Dice")
    for number in (1, 2):
        plant(tmp_path, f"2026-03-05/round-{number}/Anna.jpg", sheet(reds(number)))
    event = state(tmp_path)
    assert (event["standings"][0]["rounds"], event["provisional"]) == (
        {"1": 1, "2": 3, "3": 12},
        False,
    )
    assert "Numbered the evenings' rounds by date" in review(tmp_path, "log")


@pytest.mark.parametrize(
    "text",
    [
        "Round,Table,Name\n1,1,Anna\n1,1,Ben\n2,1,Anna\n2,1,Chloé\n1,2,Chloé\n1,2,Dario\n2,2,Ben\n2,2,Dario",
        "Runde;Tisch;Spieler 1;Spieler 2\nRunde 1;1;Anna;Ben\n;2;Chloé;Dario\n"
        "2.0;1;Anna;Chloé\n;2;Ben;Dario",
    ],
)
def test_a_seating_file_may_have_several_rounds(tmp_path, text):
    (file := tmp_path / "seats.csv").write_text(text, encoding="utf-8")
    invoke("round", "import", cup := roster(tmp_path / "cup", *EIGHT[:4]), file)
    assert [each["tables"] for each in state(cup)["seatings"]] == [
        [["Anna", "Ben"], ["Chloé", "Dario"]],
        [["Anna", "Chloé"], ["Ben", "Dario"]],
    ]
    with pytest.raises(SheetscanError, match="not seated yet"):
        invoke("round", "import", cup, file)
    assert "Passed over in" in invoke("round", "import", cup, file, "--round", 2).stdout
    review(cup, "undo")
    review(cup, "undo")
    assert state(cup)["seatings"] == []


def test_six_commands_file_six_tables_and_the_last_player_needs_no_naming(tmp_path):
    cup, expected = roster(tmp_path, *(f"Player {n}" for n in range(24))), {}
    tables = next_round(cup)["tables"]
    for number in range(6):
        plant(cup, f"IMG_{number}.jpg", *(sheet(reds(count)) for count in (1, 2, 3, 4)))
    assert review(cup, "file").count("PLAYER PLAYER PLAYER PLAYER") == 6
    with pytest.raises(SheetscanError, match="no guess for the player or the round of #3, #4"):
        review(cup, "file", 1, *tables[0][:2])
    for number, players in enumerate(tables):
        review(cup, "file", 4 * number + 1, *players[:3])
        expected |= dict(zip(players, (1, 3, 6, 10), strict=True))
    event = state(cup)
    assert (totals(event), event["provisional"]) == (expected, False)


@pytest.fixture
def evenings(tmp_path):
    march, april = (roster(tmp_path / name, "Anna", "Ben", "=Cleo") for name in ("march", "april"))
    play(march, 1, {"Anna": 90, "Ben": 50, "=Cleo": 50})
    next_round(march, "--top", 2, "--with", "Ben")
    play(march, 2, {"Anna": 10, "Ben": 99})
    play(april, 1, {"Anna": 60, "Ben": 61, "=Cleo": 62})
    for folder in (march, april):
        state(folder, "--placings", "5-3-2")
    return march, april


def test_a_season_goes_by_totals_or_place_points_and_without_finals(evenings):
    def season(*flags):
        rows = json.loads(invoke("season", *evenings, "--json", *flags).stdout)["standings"]
        return [(row["player"], row["total"]) for row in rows]

    assert season() == [("Anna", 150), ("=Cleo", 112), ("Ben", 111)]
    assert season("--by", "place-points") == [("=Cleo", 7.5), ("Anna", 7), ("Ben", 5.5)]
    assert season("--by", "place-points", "--best", 1) == [("=Cleo", 5), ("Anna", 5), ("Ben", 3)]


def test_a_season_is_exported_with_its_evenings(evenings, tmp_path):
    out = {kind: tmp_path / f"season.{kind}" for kind in ("csv", "xlsx", "html")}
    flags = "--by", "place-points", "--best", 1, "--csv-separator", ";", "--language", "de"
    invoke("season", *evenings, *flags, *(f"--{kind}={path}" for kind, path in out.items()))
    assert out["csv"].read_text("utf-8-sig").splitlines()[:2] == [
        "rank;player;total;events;march;april;dropped;adjustment;provisional",
        "1;'=Cleo;5;2;2,5;5;march;0;no",
    ]
    rows = list(openpyxl.load_workbook(out["xlsx"])["Season"].values)
    assert rows[1][:6] == (1, "=Cleo", 5, 2, 2.5, 5)
    assert all(text in out["html"].read_text("utf-8") for text in ("<h1>Saison", "april", "(2"))
    with pytest.raises(SheetscanError, match="roster"):
        invoke("season", *evenings, "--csv", evenings[0] / "players.txt")


def test_semicolons_come_with_decimal_commas(evenings, tmp_path):
    for separator, half in ((";", "2,5"), (",", "2.5")):
        state(evenings[0], "--csv", tmp_path / "out.csv", "--csv-separator", separator)
        with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
            rows = {row["player"]: row for row in csv.DictReader(file, delimiter=separator)}
        assert rows["'=Cleo"]["placing_points"] == half


@pytest.fixture
def played(tmp_path):
    locked = boxes(red="2 3 4 5 6 12 lock", penalty="1")
    plant(cup := tmp_path / "cup", "round-1/table-1/IMG_20260312_201000.jpg", sheet(locked))
    review(cup, "assign", 1, "Anna")
    enter(cup, "Ben", 1, 3)
    enter(cup, "Anna", 2, 4)
    review(cup, "total", "Ben", "--points", 10, "--round", 2, "--table", 1)
    return cup


def test_each_sheet_gets_a_line(played, tmp_path):
    state(played, "--sheets-csv", tmp_path / "sheets.csv")
    with (tmp_path / "sheets.csv").open(encoding="utf-8-sig") as file:
        first, *_, last = csv.DictReader(file)
    keys = "photo_time", "player", "round", "red", "penalties", "total", "findings"
    assert [first[key] for key in keys] == [
        *("2026-03-12 20:10:00", "Anna", "1", "28", "5", "23", "no-end-condition")
    ]
    assert [last[key] for key in keys] == ["", "Ben", "2", "", "", "10", ""]


def test_a_player_s_statistics(played):
    (anna,) = json.loads(invoke("stats", played, "--player", "anna", "--json").stdout)["players"]
    assert anna == {
        "player": "Anna",
        "games": 2,
        "wins": 2,
        "average": 16.5,
        "best_game": 23,
        "adjustment": 0,
        "sheets": 2,
        "locks": 1,
        "penalties": 1,
        "rows": {"red": 19, "yellow": 0, "green": 0, "blue": 0},
        "head_to_head": [{"opponent": "Ben", "won": 1, "drawn": 1, "lost": 0}],
    }
    assert invoke("stats", played, "--player", "Ben").stdout.split()[-5:] == [
        "2",
        "Anna",
        "0",
        "1",
        "1",
    ]


def test_sheets_are_shown_by_player_and_round(played):
    def shown(*which):
        return [
            word
            for word in review(played, "show", *which).split()
            if word in ("#1", "#2", "#3", "#4")
        ]

    assert set(shown("ben")) == {"#2", "#4"}
    assert set(shown("--round", 2)) == {"#3", "#4"}
    assert set(shown("--player", "Anna", "--round", 2)) == {"#3"}
    with pytest.raises(SheetscanError, match="no sheet of Ben in round 3"):
        shown("Ben", "--round", 3)


def test_python_reads_an_event_and_changes_nothing(played, tmp_path):
    said = state(played)
    (played / "round-1/Cleo.jpg").write_text("new")
    before = (played / "sheetscan.sqlite").read_bytes()
    event = sheetscan.open_event(str(played))
    assert (event.to_dict(), event.standings[0]["player"], event.statistics[0]["games"]) == (
        said,
        "Anna",
        2,
    )
    assert (played / "sheetscan.sqlite").read_bytes() == before
    with pytest.raises(SheetscanError, match=r"has no sheetscan\.sqlite"):
        sheetscan.open_event(tmp_path)
    assert not (tmp_path / "sheetscan.sqlite").exists()


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("de", ("Runde 2", "Tisch 1", "Angekreuzt: Rot 2, 3")),
        ("nl", ("Ronde 2", "Tafel 1", "Aangekruist: rood 2, 3")),
    ],
)
def test_the_results_page_speaks_german_and_dutch(played, tmp_path, language, words):
    state(played, "--html", tmp_path / "out.html", "--language", language)
    page = (tmp_path / "out.html").read_text("utf-8")
    assert [word for word in (f'lang="{language}"', *words) if word not in page] == []
    assert [
        word for word in ("Round", "Table", "Crossed", "Rank ", "Entered", "rows") if word in page
    ] == []
