import io
import re
import unicodedata
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sheetscan import SheetscanError
from sheetscan.tournament.intake.paths import place_of
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.people.names import name_key, player_code
from sheetscan.tournament.people.roster import AmbiguousRosterError, roster_from_bytes
from sheetscan.tournament.rounds.seating import repeats, seat, table_sizes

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
        "Imię;Nazwisko\nAnna;Weber\nJörg;Roy\nZoë;Li\n".encode(),
        "Name Surname\nAnna Weber\nJörg Roy\nZoë Li\n".encode(),
        "sep=;\nName;Vorname\nWeber;Anna\nRoy;Jörg\nLi;Zoë\n".encode(),
        '1,"Anna Weber",a@example.org\n2,Jörg Roy,j@example.org\n3,Zoë  Li ,\n'.encode(),
        unicodedata.normalize("NFD", "Players\nName\nAnna Weber\nJörg Roy\nZoë Li").encode(),
        "Qwixx on Friday\n1) Anna Weber\n2) Jörg Roy\n10) Zoë Li".encode(),
        "# Friday\n- Anna Weber\n- Jörg Roy\n- Zoë Li".encode("cp1252"),
        "n/a;Anna Weber\n2e0;Jörg Roy\n3;Zoë Li".encode(),
        "1, Anna Weber\n2, Jörg Roy\n3, Zoë Li".encode(),
        'Name\n"Anna\nWeber"\nJörg Roy\nZoë Li\nTotal: 3'.encode(),
        "Role,Player\nPlayer,Anna Weber\nReferee,Jörg Roy\nPlayer,Zoë Li".encode(),
        "Team name,Your full name (as printed)\nA,Anna Weber\nB,Jörg Roy\nC,Zoë Li".encode(),
        "Zeit,Wie heißt du?\n1.3.2026,Anna Weber\n2.3.2026,Jörg Roy\n2.3.2026,Zoë Li".encode(),
        "First|Last\nAnna|Weber\nJörg|Roy\nZoë|Li".encode(),
        "Name:,Spring cup\n\nNr,Player name\n1,Anna Weber\n2,Jörg Roy\n3,Zoë Li".encode(),
        "Teilnehmerliste 2026\nAnna Weber\nJörg Roy\nZoë Li".encode(),
        "1.Anna Weber\n2.Jörg Roy\n3.Zoë Li\n4.".encode(),
        workbook(["Our cup"], [], ["#", "Name"], *([n, name] for n, name in enumerate(NAMES))),
    ],
)
def test_rosters_as_people_save_them(data):
    assert parse_roster(data) == NAMES


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        (["Eva List", "Kim Cup", "Club Joe"], "utf-8"),
        (["Ida", "Tom", "Spieler", "Kim"], "utf-8"),
        (["Tom 2009", "Tom 1975", "Ida"], "utf-8"),
        (["50 Cent", "Ida", "=1+1", "\N{GAME DIE}"], "utf-8"),
        (["Zoë", "Ben"], "cp1252"),
        (["Anna", "Chloé", "Ben"], "cp1252"),
        (["François", "Anna"], "cp1252"),
        (["Zoë", "Chloé", "François"], "cp1252"),
        (["Søren", "João", "Jürgen"], "cp1252"),
        (["Grażyna Łącka", "Stanisław Woźniak", "Michał Król"], "cp1250"),
        (["Иван Петров", "Ольга Смирнова"], "cp1251"),
        (["\u0645\u0647\u200c\u0644\u0642\u0627", "\u0d05\u0d28\u0d4d\u200d"], "utf-8"),
    ],
)
def test_a_plain_list_is_taken_as_it_stands(names, encoding):
    roster = roster_from_bytes("\n".join(names).encode(encoding), "list.txt")
    assert (list(roster.names), roster.passed_over, roster.notes) == (names, (), ())


def test_an_old_encoding_is_named():
    summary = roster_from_bytes("Jörg Roy\nZoë Li".encode("mac_roman"), "list.txt").summary()
    assert "It is not UTF-8, and was read as" in summary[-1]


def test_a_strict_workbook_is_read_like_any_other():
    usual = zipfile.ZipFile(io.BytesIO(workbook(["Name"], *([name] for name in NAMES))))
    namespaces = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006"
    with zipfile.ZipFile(file := io.BytesIO(), "w") as strict:
        for name in usual.namelist():
            part = re.sub(namespaces, rb"purl.oclc.org/ooxml/\1", usual.read(name))
            strict.writestr(name, part.replace(b"<workbook ", b'<workbook conformance="strict" '))
    assert b"purl.oclc.org/ooxml/spreadsheetml/main" in file.getvalue()
    assert parse_roster(file.getvalue()) == NAMES


def test_the_summary_accounts_for_every_line():
    data = b"Spring cup,,\nNr,Name,Club\n1,Anna,A\n2,,B\nNr,Name,Club\n3,Ben,C\n,Total,2"
    assert roster_from_bytes(data, "list.csv").summary() == [
        'Read 2 players from column "Name" of list.csv: Anna to Ben.',
        "Passed over line 1 (above the header): Spring cup",
        "Passed over line 4 (no name): 2, B",
        "Passed over line 5 (the header again): Nr, Name, Club",
        "Passed over line 7 (a sum): Total, 2",
    ]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Anna\n\nBen\nCleo", 'Line 1 stands out, and was read as a player: "Anna"'),
        (b"Spring 2026\nAnna\nBen", 'read as a player: "Spring 2026"'),
        (b"Table 1\nAnna\nBen\nTable 2\nCleo\nDi", '"Table 2". If it is a title, take it out'),
        (b"Anna\n# Ben is ill\nCleo", 'read as a player: "# Ben is ill"'),
        (b"Anna\nBen,Cleo\nDi\nEve", 'not read: "Cleo" in line 2'),
        (b"Anna,unpaid\nBen,5\nCleo,5", "line 1 (taken for the header): Anna, unpaid"),
    ],
)
def test_a_guess_is_never_silent(data, words):
    assert words in " ".join(roster_from_bytes(data, "list.csv").summary())


def test_an_ambiguous_roster_names_the_candidates_and_takes_each():
    data = b"Ida,Berg\nTom,Last\nKim,Player"
    with pytest.raises(
        AmbiguousRosterError, match=r"list.csv.*--name-column.*2 \(Berg, Last"
    ) as asked:
        parse_roster(data)
    assert [parse_roster(data, column.key) for column in asked.value.candidates] == [
        ["Ida", "Tom", "Kim"],
        ["Berg", "Last", "Player"],
        ["Ida Berg", "Tom Last", "Kim Player"],
    ]


def test_a_column_is_named_by_heading_number_or_letter():
    data = b"Wer;Name;Verein\nIda;Berg;X\nTom;Last;Y"
    for column in ("wer", "1", "A"):
        assert parse_roster(data, column) == ["Ida", "Tom"]
    assert parse_roster(data, "Wer + Name") == ["Ida Berg", "Tom Last"]
    with pytest.raises(AmbiguousRosterError, match=r"no column Who.*Verein \(X, Y\)"):
        parse_roster(data, "Who")


def test_a_formula_gives_its_result_and_other_sheets_are_named():
    book, file = openpyxl.load_workbook(io.BytesIO(workbook(["Name"], ['="I"&"da"']))), io.BytesIO()
    book.create_sheet("Waiting list", 0).append(["Tom"])
    book.save(file)
    with pytest.raises(SheetscanError, match="formula in line 2 has no result"):
        parse_roster(file.getvalue())
    calculated = io.BytesIO()
    with zipfile.ZipFile(file) as old, zipfile.ZipFile(calculated, "w") as new:
        for name in old.namelist():
            cell = rb'<c r="A2">(<f>.*</f>)<v ?(/>|></v>)', rb'<c r="A2" t="str">\1<v>Ida</v>'
            new.writestr(name, re.sub(*cell, old.read(name)))
    roster = roster_from_bytes(calculated.getvalue(), "list.xlsx")
    assert roster.names == ("Ida",)
    assert '"Waiting list"' in roster.notes[0]


def test_a_comma_inside_a_name():
    assert parse_roster(b"Weber, Anna\nWeber, Ben\nCleo") == ["Weber, Anna", "Weber, Ben", "Cleo"]


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"Anna\nBen\nANNA", r"two players are called ANNA \(lines 1 and 3\)"),
        (b"\n\n", "no players"),
        (b"Anna;Berlin\nBen;Bonn", "several columns"),
        (b'Name,Club\n"Anna,A\nBen,B', "line 2 is never closed"),
        (b"Name\nAnna Weber\0\nBen Roy\nChloe Marin\nDario Rossi\n", "not CSV"),
        (b"Anna,Player\nBen,Referee\nCleo,Guest", "several columns"),
        (b"Anna,Weber\nJames,Name\nCleo,Roy", "several columns"),
        pytest.param(b"a\n" * 30_000, "20000 lines", id="long"),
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
    assert (
        player_code("Zoë Li")
        == player_code("ZOE\u0308  li")
        == player_code("Zo\u200cë Li")
        == "QWE75V"
    )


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
