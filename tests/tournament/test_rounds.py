"""Seating round by round, finals, and changes of the roster."""

import json
import random
from collections import Counter
from itertools import combinations

import openpyxl
import pypdfium2
import pytest
from conftest import invoke
from events import (
    decision,
    enter,
    next_round,
    plant,
    ranks,
    reds,
    review,
    roster,
    sheet,
    state,
    totals,
)

from sheetscan import SheetscanError, check
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.people.players import respellings
from sheetscan.tournament.service import Service
from training.synth.staged import table_marks

EIGHT = "Anna", "Ben", "Chloé", "Dario", "Elif", "Finn", "Gus", "Hana"


def seats(folder, *flags):
    return json.loads(invoke("round", "show", folder, "--json", *flags).stdout)["tables"]


def score(folder, number, **points):
    with Service(folder) as service:
        for player, total in points.items():
            service.referee.enter_total(Place(number, None, player), total)


def import_seats(folder, text, *flags):
    (file := folder.parent / "seats.csv").write_text(text, encoding="utf-8")
    return invoke("round", "import", folder, file, "--json", *flags)


@pytest.fixture
def cup(tmp_path):
    return roster(tmp_path / "cup", *EIGHT)


def test_a_championship_matches_an_independent_sum(tmp_path):
    """Simulated games on printed sheets: 36 players, 5 rounds and a final."""
    players, rng = [f"Player {n:02}" for n in range(1, 37)], random.Random(1)
    cup, late, leaver = roster(tmp_path / "cup", *players[:35]), players[35], players[7]
    state(cup, "--rounds", 5, "--title", "Championship")
    sums, met, seatings = Counter(), Counter(), []

    def play(seating):
        scores = {}
        for table, seated in enumerate(seating["tables"], 1):
            games = dict(zip(seated, table_marks(rng.random(), len(seated)), strict=True))
            scores |= {player: check(marks).score.total for player, marks in games.items()}
            sheets = (sheet(marks, (p, seating["round"], table)) for p, marks in games.items())
            plant(cup, f"IMG_{seating['round']}{table:02}.jpg", *sheets)
            met.update(combinations(sorted(seated), 2))
        seatings.append(seating["tables"])
        sums.update(scores)
        return scores

    for number in range(1, 6):
        if number == 2:
            roster(cup, late, *players[:35])
        if number == 4:
            review(cup, "withdraw", leaver, "--round", 4)
            review(cup, "adjust", players[0], "--points", -7, "--round", 3, "--reason", "Late")
            sums[players[0]] -= 7
        away = {1: {late}, 4: {leaver}, 5: {leaver}}.get(number, set())
        assert play(next_round(cup)).keys() == set(players) - away
    assert max(met.values()) == 1
    with pytest.raises(SheetscanError, match="All 5 rounds"):
        next_round(cup)
    before = dict(sums)
    order = sorted(players, key=lambda player: -before[player])
    final = play(next_round(cup, "--top", 4))
    assert list(final) == order[:4]
    order[:4] = sorted(final, key=lambda player: -final[player])
    review(cup, "close")

    event = state(cup, "--html", tmp_path / "results.html")
    assert (event["final"], event["provisional"], event["missing"]) == (True, False, [])
    assert [(row["player"], row["total"]) for row in event["standings"]] == [
        (player, sums[player]) for player in order
    ]
    assert [seating["tables"] for seating in event["seatings"]] == seatings
    page = (tmp_path / "results.html").read_text(encoding="utf-8")
    assert (page.count("<caption>"), page.count("<details>")) == (46, 181)
    assert len(page.encode()) / 181 * 250 < 1_000_000


def test_a_round_is_printed_alone_and_tells_who_is_missing(cup, tmp_path):
    first = next_round(cup)
    second = next_round(cup, "--out", tmp_path / "two.pdf", "--table-size", 2)
    assert (first["format"], first["round"], second["round"]) == (1, 1, 2)
    text = "".join(
        p.get_textpage().get_text_range() for p in pypdfium2.PdfDocument(tmp_path / "two.pdf")
    )
    assert (text.count("Round 2"), text.count("Round 1"), text.count("Chloé")) == (9, 0, 2)
    assert (cup / "sheets-to-print/round-1.pdf").is_file()
    absent, *others = first["tables"][1]
    score(cup, 1, **dict.fromkeys([*first["tables"][0], *others], 50))
    event = state(cup)
    assert event["missing"][0] == {"player": absent, "round": 1, "table": 2}
    assert len(event["sheets"]) == 7
    assert f"Missing: {absent}, round 1, table 2." in review(cup, "list")
    assert len(next_round(cup)["tables"]) == 4


def test_a_round_that_is_seated_twice_by_mistake_is_noticed(cup):
    said = [invoke("round", "next", cup).stdout for _ in range(2)]
    assert ["has no sheets yet" in text for text in said] == [False, True]
    review(cup, "undo")
    assert next_round(cup)["round"] == 2


def test_a_name_without_a_font_is_printed_as_its_number(tmp_path):
    roster(tmp_path, "Anna", "\U00104000\U00104001")
    for command in (("round", "next", tmp_path), ("print", "--roster", tmp_path / "players.txt")):
        done = invoke(*command, "--out", tmp_path / "sheets-to-print/all.pdf")
        assert 'the sheets say "Player 2"' in done.stderr


def test_sixteen_players_meet_everybody_once_in_five_rounds(tmp_path):
    with Service(roster(tmp_path, *(f"Player {n}" for n in range(16)))) as service:
        service.setup.follow_roster()
        for _ in range(5):
            service.rounds.seat(service.rounds.plan())
        tables = [t for each in service.event().schedule.seatings.values() for t in each.tables]
    assert len({pair for table in tables for pair in combinations(sorted(table), 2)}) == 120


def test_a_round_whose_sheets_cannot_be_written_is_not_seated(cup):
    with pytest.raises(SheetscanError, match="cannot be written"):
        next_round(cup, "--out", cup / "players.txt" / "one.pdf")
    assert next_round(cup)["round"] == 1


def test_leaders_sit_together_and_the_final_decides_the_top(cup):
    with pytest.raises(SheetscanError, match="no results yet"):
        next_round(cup, "--top", 4)
    assert "so it is mixed" in invoke("round", "next", cup, "--by", "standings").stdout
    score(cup, 1, **{player: 10 * n for n, player in enumerate(EIGHT)})
    assert next_round(cup, "--by", "standings")["tables"] == [[*EIGHT[:3:-1]], [*EIGHT[3::-1]]]
    score(cup, 2, **dict.fromkeys(EIGHT, 0) | {"Elif": 10})
    with pytest.raises(SheetscanError, match="Elif and Finn are tied, and 1 of them can have"):
        next_round(cup, "--top", 3)
    done = invoke("round", "next", cup, "--top", 3, "--with", "elif")
    assert "Round 3: the final\nTable 1: Hana, Gus, Elif. Hana starts." in done.stdout
    invoke("round", "swap", cup, "Elif", "Finn")
    score(cup, 3, Finn=-5)
    assert [player for _, player in ranks(state(cup))[:4]] == ["Hana", "Gus", "Finn", "Elif"]
    score(cup, 3, Gus=-10, Hana=-10, Anna=300)
    event = state(cup)
    assert ranks(event)[:4] == [(1, "Finn"), (2, "Hana"), (3, "Gus"), (4, "Elif")]
    assert "Anna has no seat in it" in event["sheets"][-1]["question"]
    with pytest.raises(SheetscanError, match="final is seated"):
        next_round(cup)


def test_a_late_arrival_changes_only_rounds_that_are_not_seated(cup):
    first = next_round(cup)["tables"]
    roster(cup, "Aaron", *EIGHT)
    review(cup, "add", "Zoe")
    review(cup, "absent", "Ben", "--round", 2)
    seated = {player for table in next_round(cup)["tables"] for player in table}
    assert (seated, seats(cup, "--round", 1)) == ({*EIGHT, "Aaron", "Zoe"} - {"Ben"}, first)
    assert {m["player"] for m in state(cup)["missing"] if m["round"] == 1} == set(EIGHT)
    invoke("round", "move", cup, "Zoe", "--table", 2, "--round", 1)
    assert {"player": "Zoe", "round": 1, "table": 2} in state(cup)["missing"]
    with pytest.raises(SheetscanError, match="called anna already"):
        review(cup, "add", "anna")


def test_coming_back_excuses_no_earlier_sheet(cup):
    next_round(cup)
    review(cup, "withdraw", "Ben", "--round", 2)
    review(cup, "join", "Ben", "--round", 3)
    next_round(cup)
    next_round(cup)
    assert [each["round"] for each in state(cup)["missing"] if each["player"] == "Ben"] == [1, 3]


def test_a_printed_sheet_follows_its_player_through_a_swap(cup):
    (one, *_), (other, *_) = before = next_round(cup)["tables"]
    invoke("round", "swap", cup, one, other)
    plant(cup, "IMG_1.jpg", sheet(reds(3), (one, 1, 1)))
    assert [(s["player"], s["table"], s["state"]) for s in state(cup)["sheets"]] == [(one, 2, "ok")]
    review(cup, "undo")
    assert seats(cup) == before
    first = decision(cup, "seat")
    next_round(cup)
    with pytest.raises(SheetscanError, match="round 2 first"):
        review(cup, "undo", "--decision", first)


@pytest.mark.parametrize(
    "text",
    [
        "Anna, Ben, chloe\nDario, Elif",
        "\ufeffCup seating\r\n\r\nTable 2: Dario;Elif\r\nTable 1: Anna;Ben;Chloé\r\n",
        "Table,Name\n1,Anna\n1,Ben\n2.0,Dario\n1,Chloé\n2,Elif",
        "Round\tPlayer\tTable\n1\tAnna\t1\n1\tBen\t1\n1\tChloé\t1\n1\tDario\t2\n1\tElif\t2",
        "Table 1,Table 2\nAnna,Dario\nBen,Elif\nChloé,",
        "Tisch 1\nAnna\nBen\nChloé\n\nTisch 2\nDario\nElif",
        "Table;Player 1;Player 2;Player 3\n1;Anna;Ben;Chloé\n2;Dario;Elif;",
        '{"format": 1, "round": 4, "tables": [["Anna", "Ben", "Chloé"], ["Dario", "Elif"]]}',
    ],
)
def test_a_seating_is_imported_as_people_write_it(cup, text):
    done = import_seats(cup, text)
    assert json.loads(done.stdout)["tables"] == [["Anna", "Ben", "Chloé"], ["Dario", "Elif"]]
    assert "Without a seat: Finn, Gus, Hana." in done.stderr


def test_a_seating_is_replaced_from_a_workbook(cup, tmp_path):
    next_round(cup)
    book = openpyxl.Workbook()
    for row in (["Table", "Name"], [1, "Gus"], [1, "Hana"]):
        book.active.append(row)
    book.save(tmp_path / "seats.xlsx")
    invoke("round", "import", cup, tmp_path / "seats.xlsx", "--round", 1)
    assert seats(cup) == [["Gus", "Hana"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Anna,Ben\nDaryo,Elif", "Did you mean Dario"),
        ("Anna,Ben\nAnna,Elif", "Anna has more than one seat"),
        ("Anna\nBen", "table 1 has 1"),
        ("1,1,Anna\n1,2,Ben", "two numbers"),
        ("", "no player"),
        ('{"tables": 3}', "tables"),
    ],
)
def test_a_bad_seating_names_its_cause(cup, text, cause):
    with pytest.raises(SheetscanError, match=cause):
        import_seats(cup, text)
    assert state(cup)["seatings"] == []


def test_a_respelled_name_keeps_its_seats_results_and_printed_sheets(cup):
    tables = next_round(cup)["tables"]
    table_of = {player: n for n, table in enumerate(tables, 1) for player in table}
    review(cup, "adjust", "Hana", "--points", 2, "--round", 1, "--reason", "Dice")
    plant(
        cup,
        "IMG_1.jpg",
        sheet(reds(3), ("Hana", 1, table_of["Hana"])),
        sheet(reds(2), ("Gus", 1, table_of["Gus"])),
    )
    roster(cup, "Hannah Weber", *EIGHT[:6], "August")
    told = invoke("tournament", cup).stderr
    assert "If they are one, rename Hana to Hannah Weber." in told
    review(cup, "rename", "Hana", "Hannah Weber")
    review(cup, "rename", "Gus", "August")
    event = state(cup)
    assert (totals(event)["Hannah Weber"], totals(event)["August"]) == (8, 3)
    assert {m["player"] for m in event["missing"]} == set(EIGHT[:6])
    roster(cup, "Hannah Weber", *EIGHT[:6], "August", "Gus")
    assert "one was renamed to the other" in state(cup)["roster_error"]


def test_one_assignment_finds_all_sheets_of_a_name_that_was_respelled_unseen(cup):
    for number in (1, 2):
        plant(cup, f"IMG_{number}.jpg", sheet(reds(3), ("Dareo", number, 1)))
    review(cup, "assign", 1, "Dario")
    assert totals(state(cup))["Dario"] == 12


@pytest.mark.parametrize(
    ("old", "new", "same"),
    [
        ("Jon Meier", "John Meyer", True),
        ("Zoe Muller", "Müller, Zoë", True),
        ("Ben", "Benjamin K.", True),
        ("Annemarie", "Anne-Marie", True),
        ("Anna Schmidt", "Lena Schmidt", False),
        ("Player 12", "Player 121", False),
        ("Player A", "Player B", False),
    ],
)
def test_what_looks_like_a_respelling(old, new, same):
    assert respellings(["Bo", old], [new, "Bo"]) == [(old, new)] * same


def test_a_name_that_could_have_become_two_gets_no_hint():
    assert respellings(["Anna"], ["Anna B.", "Anna K."]) == []


def test_a_replaced_roster_is_taken_and_a_bad_one_stops_nothing(cup):
    state(cup)
    (cup / "players.txt").unlink()
    (cup / "Roster.csv").write_text("Name,Club\nAnna,A\nIda,B")
    assert set(totals(state(cup))) == {"Anna", "Ida"}
    roster(cup, "Anna", "Ida", "Jo")
    assert set(totals(state(cup))) == {"Anna", "Ida", "Jo"}
    roster(cup, "Anna", "anna")
    enter(cup, "Ida", 1, 3)
    done = invoke("tournament", cup, "--json")
    event = json.loads(done.stdout)
    assert (done.exit_code, totals(event)["Ida"], event["provisional"]) == (2, 6, True)
    assert "two players are called" in done.stderr
    with pytest.raises(SheetscanError, match="two players are called"):
        next_round(cup)
    roster(cup, "Anna", "Ida", "Jo")
    assert state(cup)["roster_error"] is None


def test_the_name_column_is_asked_for_once(tmp_path):
    (tmp_path / "players.csv").write_text("Anna,Ulm\nBen,Bonn\n")
    assert "--name-column" in state(tmp_path)["roster_error"]
    assert "Read 2 players" in invoke("tournament", tmp_path, "--name-column", 1).stderr
    (tmp_path / "players.csv").write_text("Anna,Ulm\nBen,Bonn\nCleo,Jena\n")
    assert set(totals(state(tmp_path))) == {"Anna", "Ben", "Cleo"}
