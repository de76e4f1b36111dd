import csv
import shutil
from collections import Counter
from fractions import Fraction

import openpyxl
import pytest
from conftest import invoke, run
from events import ILLEGAL, enter, put, ranks, review, state, totals
from PIL import Image

from sheetscan import SheetscanError, check
from sheetscan.rules.variants import all_variants
from sheetscan.tournament.exports.record import event_dict
from sheetscan.tournament.ranking.standings import placing_points
from sheetscan.tournament.rounds.printout import named_blanks
from sheetscan.tournament.rounds.seating import seat
from sheetscan.tournament.service import Service
from training.synth.staged import cover, marked_paper, save, snapshot, table_marks


def test_a_whole_event_from_printed_sheets(tmp_path):
    players = ["Anna", "Bo", "Chloé", "Łukasz", "=1+1", "<b>Di", "Eve"]
    roster, keys = tmp_path / "list.txt", ["classic", "big_points"]
    roster.write_text("\n".join(players), encoding="utf-8")
    folder = tmp_path / "event"
    flags = "--roster", roster, "--rounds", 2, "--round-variant", "2=big_points"
    invoke("print", "--out", folder / "sheets.pdf", *flags)
    plan = seat(len(players), 2)
    blanks = iter(named_blanks(players, plan, [all_variants()[key] for key in keys]))
    expected, truth, scans = Counter(), {}, []
    for number, (tables, key) in enumerate(zip(plan, keys, strict=True), 1):
        for table in tables:
            papers = []
            for player, marks in zip(table, table_marks(table, len(table), key), strict=True):
                expected[players[player]] += check(marks, key).score.total
                truth[players[player], number] = marks
                papers.append(marked_paper(marks, next(blanks), seed=player))
            cover(papers[0], "green-7")
            if number == 1:
                save(folder / f"IMG_{table[0]}.jpg", snapshot(*papers, size=(2200, 1650)))
            else:
                scans += [Image.fromarray(paper.canvas.pixels).rotate(180) for paper in papers]
    scans[0].save(folder / "scans.pdf", save_all=True, append_images=scans[1:], resolution=200)

    assert {s["state"] for s in state(folder)["sheets"]} == {"unassigned", "blank"}
    event = state(folder, "--roster", roster)
    assert (event["provisional"], event["errors"], event["missing"]) == (True, [], [])
    assert sum(row["pending"] for row in event["standings"]) == 4
    assert "green-7" in review(folder, "list")
    assert len(list((folder / "review-crops").iterdir())) == 4
    for sheet in event["sheets"]:
        for box in sheet["doubtful"]:
            crossed = box in truth[sheet["player"], sheet["round"]]
            review(folder, "mark" if crossed else "clear", sheet["id"], box)
    event = state(folder)
    assert (totals(event), event["provisional"]) == (expected, False)
    assert [row["games"] for row in event["standings"]] == [2] * 7
    assert {f["severity"] for sheet in event["sheets"] for f in sheet["findings"]} <= {"note"}

    out = {kind: tmp_path / f"out.{kind}" for kind in ("csv", "xlsx", "html")}
    state(folder, "--csv-separator", ";", *(f"--{kind}={path}" for kind, path in out.items()))
    assert out["csv"].read_bytes().startswith(b"\xef\xbb\xbfrank;player;total")
    rows = list(csv.reader(out["csv"].read_text("utf-8-sig").splitlines(), delimiter=";"))
    assert {"'=1+1", "Łukasz"} <= {row[1] for row in rows}
    book = openpyxl.load_workbook(out["xlsx"])
    assert book.sheetnames == ["Standings", "Games", "Findings", "Decisions"]
    assert {cell.data_type for cell in book["Standings"]["B"]} == {"s"}
    assert {row[1]: row[2] for row in list(book["Standings"].values)[1:]} == expected
    html = out["html"].read_text("utf-8")
    assert "<b>Di" not in html
    assert "&lt;b&gt;Di" in html
    assert (html.count("<details>"), html.count("<polyline")) == (14, 7)


def test_a_rerun_reads_only_what_changed_even_after_a_move(tmp_path):
    folder = tmp_path / "first"
    put(folder, "R1/Anna.jpg")
    with Service(folder) as service:
        assert (service.photos.read_folder(), service.photos.read_folder()) == (1, 0)
        service.referee.set_boxes(1, mark=["blue-5"])
    moved = shutil.copytree(folder, tmp_path / "second")
    (moved / "R1/Anna.jpg").rename(moved / "R1/Anne.jpg")
    with Service(moved) as service:
        assert service.photos.read_folder() == 0
        assert totals(event_dict(service.event())) == {"Anne": 66}
        put(moved, "R1/Anne.jpg", ILLEGAL)
        assert service.photos.read_folder() == 1
        assert [(r.total, r.counts) for r in service.event().results] == [(66, True), (37, False)]


def test_corrections_keep_the_reading_and_can_be_undone(tmp_path):
    put(tmp_path, "round-1/Anna.jpg")
    state(tmp_path)
    assert "Red 12 needs 5 crosses" in review(tmp_path, "clear", 1, "red-2", "red-3")
    (sheet,) = state(tmp_path, "--variant", "classic")["sheets"]  # which reads the photo again
    assert set(sheet["read_as"]) - set(sheet["marked"]) == {"red-2", "red-3"}
    review(tmp_path, "void", 1)
    assert totals(state(tmp_path)) == {}
    review(tmp_path, "undo")
    review(tmp_path, "undo")
    assert totals(state(tmp_path)) == {"Anna": 62}
    for arguments, words in (
        (["undo"], "nothing"),
        (["mark", 1, "red-1"], "no box"),
        (["void", 9], "#9"),
    ):
        with pytest.raises(SheetscanError, match=words):
            review(tmp_path, *arguments)


def test_a_copy_counts_once_and_a_second_photo_is_asked_about(tmp_path):
    put(tmp_path, "round-1/Anna.jpg")
    put(tmp_path, "round-1/Anna (2).jpg")
    event = state(tmp_path)
    assert (totals(event), event["provisional"]) == ({"Anna": 62}, False)
    put(tmp_path, "round-1/anna.png", ILLEGAL)
    event = state(tmp_path)
    assert [sheet["state"] for sheet in event["sheets"]] == ["duplicate"] * 2
    assert (totals(event), event["standings"][0]["pending"]) == ({"Anna": 62}, 1)
    review(tmp_path, "void", 1)
    assert totals(state(tmp_path)) == {"Anna": 37}


def test_owners_are_never_guessed(tmp_path):
    (tmp_path / "players.csv").write_text("Anna\nJohanna\nBen")
    put(tmp_path, "round-1/Johana.jpg")
    put(tmp_path, "round-1/IMG_1.jpg", ILLEGAL)
    put(tmp_path, "round-1/Anna.jpg", salt=b"1")
    put(tmp_path, "round-1/Ben.jpg", salt=b"1")
    event = state(tmp_path)
    sheets = {sheet["file"]: sheet for sheet in event["sheets"]}
    assert set(totals(event).values()) == {0}
    assert "Did you mean Johanna?" in sheets["round-1/Johana.jpg"]["question"]
    assert "Anna or Ben" in sheets["round-1/Anna.jpg"]["question"]
    review(tmp_path, "assign", sheets["round-1/IMG_1.jpg"]["id"], "BEN")
    assert totals(state(tmp_path))["Ben"] == 37


def test_a_blank_counts_only_when_accepted(tmp_path):
    save(tmp_path / "round-1/Anna.jpg", snapshot(marked_paper([])))
    event = state(tmp_path)
    assert (event["standings"][0]["games"], event["provisional"]) == (0, True)
    assert "no marks" in review(tmp_path, "list")
    review(tmp_path, "accept", 1)
    assert state(tmp_path)["standings"][0]["games"] == 1


def test_placings_and_tie_breaks_are_kept(tmp_path):
    for player, crosses in {"A": (4, 4, 1), "B": (3, 3, 9), "C": (2, 2, 5)}.items():
        for number, count in enumerate(crosses, 1):
            enter(tmp_path, player, number, count)
    assert totals(state(tmp_path)) == {"B": 57, "A": 21, "C": 21}
    assert ranks(state(tmp_path)) == [(1, "B"), (2, "A"), (2, "C")]
    assert ranks(state(tmp_path, "--tie-break", "best-game")) == [(1, "B"), (2, "C"), (3, "A")]
    assert ranks(state(tmp_path, "--tie-break", "other")) == [(1, "B"), (2, "A"), (3, "C")]
    state(tmp_path, "--placings", "5-2-1")
    assert [(r["player"], r["placing_points"]) for r in state(tmp_path)["standings"]] == [
        *(("A", 11), ("B", 9), ("C", 4))
    ]


def test_a_tie_at_a_table_shares_the_points():
    assert placing_points([70, 50, 50, 9, 3], [5, 3, 2, 1]) == [
        5,
        Fraction(5, 2),
        Fraction(5, 2),
        1,
        0,
    ]


def test_joining_late_and_withdrawing(tmp_path):
    for player, number in (("Anna", 1), ("Anna", 2), ("Ben", 1), ("Cleo", 2)):
        enter(tmp_path, player, number, 3)
    assert state(tmp_path)["provisional_reasons"] == ["2 sheets missing"]
    review(tmp_path, "join", "cleo", "--round", 2)
    review(tmp_path, "withdraw", "Ben", "--round", 2)
    assert not state(tmp_path)["provisional"]


def test_a_bad_photo_is_reported_at_every_run(tmp_path):
    put(tmp_path, "round-1/Anna.jpg")
    (tmp_path / "round-1/Ben.jpg").write_text("no")
    for _ in range(2):
        done = run("tournament", tmp_path)
        assert done.returncode == 3
        assert "round-1/Ben.jpg is not a picture" in done.stderr
        assert done.stdout.startswith("Provisional")


def test_an_export_never_overwrites_the_roster(tmp_path):
    (tmp_path / "players.csv").write_text("Anna\nBen")
    with pytest.raises(SheetscanError, match="roster"):
        state(tmp_path, "--csv", tmp_path / "players.csv")
