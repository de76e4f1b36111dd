"""What the terminal shows, for sheets that the tests make up."""

import re

import pytest

from sheetscan.report.ranking import ranking_text
from sheetscan.report.result import PageResult
from sheetscan.report.terminal import page_text, sheet_text
from sheetscan.rules.sheet import Reading, Sheet
from sheetscan.rules.variants import all_variants, find_variant

CLASSIC = find_variant("classic")


def unstyle(text):
    return re.sub(r"\x1b\[[\d;]*m", "", text)


def lines_of(rules, *marked, **more):
    sheet = Sheet(rules=rules, marked=marked, letter=next(iter(rules.letters), None), **more)
    return unstyle(sheet_text(sheet, "a.jpg")).splitlines()


@pytest.mark.parametrize("key", all_variants())
def test_every_box_of_every_variant_has_a_place_of_its_own(key):
    rules, places = find_variant(key), set()
    for box in rules.boxes:
        lines = lines_of(rules, doubtful=(box,))
        total = next(n for n, line in enumerate(lines) if line.startswith("total"))
        (place,) = ((n, line.index("?")) for n, line in enumerate(lines[:total]) if "?" in line)
        places.add(place)
        assert max(map(len, lines)) <= 80
        scored = [line for line in lines if line.startswith((*rules.row, "bonus", "pen", "total"))]
        assert len({len(line) for line in scored}) == 1, "the points stand in one column"
    assert len(places) == len(rules.boxes)


def test_small_boxes_and_double_cells_stand_under_their_numbers():
    assert lines_of(find_variant("double_a"), "red-3", "red-3-second")[1:3] == [
        "red       2  [3]  4   5   6   7   8   9  10  11  12   L     3",
        "again     .  [x]  .   .   .   .   .   .   .   .",
    ]
    assert lines_of(find_variant("double_b").with_double_cells(["red-4"]), "red-4")[1:3] == [
        "red       2   3  [4]  5   6   7   8   9  10  11  12   L     3",
        "                 2x",
    ]


def test_strips_show_what_is_printed_in_them():
    assert "track    [5] 11  18  25" in lines_of(find_variant("lucky_15"), "track-1")
    assert lines_of(find_variant("x_change"), "swap-2")[5].split()[:3] == ["swap", "8/5", "[9/7]"]


def test_a_home_made_sheet_is_shown_as_it_lies():
    order = ["blue", "red", "green", "yellow"]
    lines = lines_of(CLASSIC.laid_out(order, has_locks=False), "blue-9")
    assert [line.split()[0] for line in lines[1:5]] == order
    assert lines[1] == "blue     12  11  10  [9]  8   7   6   5   4   3   2     1"
    assert lines[-1] == "[7] marked"


def test_two_readings_come_with_their_totals():
    readings = (
        Reading("skipped", ("red-4",), "slash"),
        Reading("count", ("red-3", "red-4"), "slash"),
    )
    lines = lines_of(CLASSIC, "red-4", doubtful=("red-3",), readings=readings)
    assert "(3) [4]" in lines[1]
    assert lines[-2:] == [
        "Reading A: 1 point if the slashes are skipped numbers.",
        "Reading B: 3 points if the slashes count.",
    ]


def test_what_was_not_read_is_placed_in_words():
    corners = ((700, 500), (900, 500), (900, 590), (700, 590))
    text = unstyle(page_text(PageResult("a.jpg", unread=(corners,), size=(900, 600))))
    assert text.startswith("a.jpg\nNOT READ: Something at the bottom right looks like a sheet")


def ranking(complete=True, **players):
    sheets = [
        Sheet(
            rules=CLASSIC,
            marked=CLASSIC.rows[0].cells[: abs(count)],
            doubtful=("blue-2",) * (count < 0),
        )
        for count in players.values()
    ]
    return ranking_text(list(players), sheets, complete).splitlines()


def test_the_winner_a_tie_and_a_provisional_result():
    assert ranking(Anna=2, Ben=4) == [" 1.   10  Ben", " 2.    3  Anna", "Ben wins with 10 points."]
    assert ranking(Anna=3, Ben=1, Cleo=3)[1:] == [
        *(" 1.    6  Cleo", " 3.    1  Ben", "Anna and Cleo share the win with 6 points.")
    ]
    assert ranking(Anna=3, Ben=-1)[1:] == [
        " 2.    1  Ben  (needs review)",
        "Anna leads with 6 points.",
        "The winner is provisional: Ben must be reviewed.",
    ]
    assert ranking(False, Anna=3)[-1] == "The winner is provisional: a sheet could not be read."
