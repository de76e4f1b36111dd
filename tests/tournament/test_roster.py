import io
import unicodedata

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetscan import SheetscanError
from sheetscan.tournament.names import name_key, player_code
from sheetscan.tournament.paths import Place, place_of
from sheetscan.tournament.roster import roster_from_bytes
from sheetscan.tournament.seating import repeats, seat, table_sizes

NAMES = ["Anna Weber", "Jörg Roy", "Zoë Li"]


def parse_roster(data, column=None):
    return list(roster_from_bytes(data, "list.csv", column).names)


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(
    "data",
    [
        "Anna Weber\nJörg Roy\n\nZoë Li".encode(),
        "Club night 2026\r\n\r\nAnna Weber\r\nJörg Roy\r\nZoë Li\r\n".encode("cp1252"),
        "Name,Club\nAnna Weber,A\n,\nJörg Roy,B\nZoë Li,C\n".encode("utf-8-sig"),
        "Spring, again;;\n\nNr;Spieler;Ort\n1;Anna Weber;x, y\n2;Jörg Roy;\n3;Zoë Li;\n".encode(
            "cp1252"
        ),
        "Nr\tPlayer name\n1\tAnna Weber\n2\tJörg Roy\n3\tZoë Li\n".encode("utf-16"),
        "sep=;\nName;Vorname\nWeber;Anna\nRoy;Jörg\nLi;Zoë\n".encode(),
        '1,"Anna Weber",a@example.org\n2,Jörg Roy,j@example.org\n3,Zoë  Li ,\n'.encode(),
        unicodedata.normalize("NFD", "Players\nName\nAnna Weber\nJörg Roy\nZoë Li").encode(),
        workbook(["Our cup"], [], ["#", "Name"], *([n, name] for n, name in enumerate(NAMES))),
    ],
)
def test_rosters_as_people_save_them(data):
    assert parse_roster(data) == NAMES


def test_a_comma_inside_a_name():
    assert parse_roster(b"Weber, Anna\nWeber, Ben\nCleo") == ["Weber, Anna", "Weber, Ben", "Cleo"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Anna\nBen\nANNA", r"two players are called ANNA \(lines 1 and 3\)"),
        (b"\n\n", "0 players"),
        (b"Anna;Berlin\nBen;Bonn", "several columns"),
        (b"PK\x03\x04junk", "XLSX"),
        (b"\xd0\xcf\x11\xe0\0\0", "not CSV"),
    ],
)
def test_roster_errors_name_the_cause(data, words):
    with pytest.raises(SheetscanError, match=words):
        parse_roster(data)


@settings(max_examples=400)
@given(
    st.binary()
    | st.lists(st.sampled_from([*'ab,;\t\n\r" _é\0', "Name", "Vorname"]))
    .map("".join)
    .map(str.encode)
)
def test_any_bytes_give_distinct_names_or_a_clear_error(data):
    try:
        names = parse_roster(data)
    except SheetscanError as error:
        assert str(error)
    else:
        assert len({name_key(name) for name in names} - {""}) == len(names) > 0


def test_player_codes_of_format_1_never_change():
    assert player_code("Zoë Li") == player_code("ZOE\u0308  li") == "QWE75V"


@pytest.mark.parametrize(
    ("path", "place"),
    [
        ("round-1/table-3/Anna.jpg", Place(1, 3, "Anna")),
        ("Round 12/anna.JPG", Place(12, None, "Anna")),
        ("R1/T02/Anna (2).jpg", Place(1, 2, "Anna")),
        ("Runde 1/Tisch 4/Ben_Roy.jpg", Place(1, 4, "Ben Roy")),
        ("December 2026/2. Runde/IMG_0042.jpg", Place(2, None, None)),
        ("round_3/table 2.jpg", Place(3, 2, None)),
        ("r1/Picasso.jpg", Place(1, None, "Picasso")),
        ("WhatsApp Image 2026-01-01.jpeg", Place()),
    ],
)
def test_what_a_path_says(path, place):
    assert place_of(path, {"anna": "Anna"}) == place


def test_a_championship_is_seated_without_repeats():
    plan = seat(36, 5)
    assert repeats(plan) == 0
    assert all(sorted(p for table in tables for p in table) == list(range(36)) for tables in plan)


@given(st.integers(2, 200), st.integers(2, 5))
def test_tables_hold_two_to_five(players, wanted):
    sizes = table_sizes(players, wanted)
    assert sum(sizes) == players
    assert 2 <= min(sizes) <= max(sizes) <= min(5, min(sizes) + 1)
