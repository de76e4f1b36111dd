import csv
import io
import shutil

import pytest
from conftest import FINISHED, SAMPLES, invoke
from hypothesis import given
from hypothesis import strategies as st

from sheetscan.errors import UsageError
from sheetscan.report.csv_file import csv_bytes


def read(path, separator=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=separator))


def test_a_line_for_each_sheet(tmp_path, finished):
    photo = shutil.copy(finished, tmp_path / "PHOTO-2026-03-12-20-10-00.jpg")
    others = SAMPLES / "illegal.jpg", tmp_path / "gone.jpg", SAMPLES / "event" / "IMG_101.jpg"
    assert invoke("score", photo, *others, "--csv", tmp_path / "a.csv").exit_code == 3
    first, illegal, *rest = read(tmp_path / "a.csv")
    assert first == {
        "file": str(photo),
        "page": "1",
        "sheet": "1",
        "photo_time": "2026-03-12 20:10:00",
        "player": "",
        "variant": "classic",
        "status": "ok",
        "red": "36",
        "yellow": "10",
        "green": "15",
        "blue": "6",
        "bonus": "0",
        "penalties": "5",
        "total": "62",
        "total_as_marked": "62",
        "locks": "1",
        "red_crosses": "8",
        "yellow_crosses": "4",
        "green_crosses": "5",
        "blue_crosses": "3",
        "findings": "",
        "messages": "",
        "doubtful": "",
        "marked": " ".join(FINISHED),
    }
    assert (illegal["findings"], illegal["locks"], illegal["total"]) == ("early-lock", "0", "37")
    assert [line["sheet"] for line in rest] == ["1", "2", "3"]


def test_a_table_names_its_players_and_no_name_is_a_formula(tmp_path, finished):
    shutil.copy(finished, tmp_path / "=1+1.jpg")
    shutil.copy(SAMPLES / "illegal.jpg", tmp_path / "Zoë.jpg")
    invoke("score", "--table", tmp_path, "--csv", tmp_path / "a.csv", "--csv-separator", ";")
    assert [line["player"] for line in read(tmp_path / "a.csv", ";")] == ["'=1+1", "Zoë"]


@pytest.mark.parametrize("name", ["a.jpg", "photo"])
def test_a_photo_is_never_overwritten(tmp_path, finished, name):
    photo = shutil.copy(finished, tmp_path / name)
    with pytest.raises(UsageError, match="would overwrite"):
        invoke("score", "--csv", photo, finished)
    assert photo.read_bytes() == finished.read_bytes()


@given(st.text('=+-@,;|"\t\r\n a'), st.sampled_from(",;\t|"), st.sampled_from(",;\t|"))
def test_no_text_starts_a_formula_with_any_separator(text, written, expected):
    lines = io.StringIO(csv_bytes([["a", text]], written).decode("utf-8-sig"), newline="")
    (cells,) = csv.reader(lines, delimiter=expected)
    assert not any(cell.lstrip().startswith(("=", "+", "-", "@")) for cell in cells)


def test_a_negative_score_stays_a_number():
    assert csv_bytes([[-5, None]]).decode("utf-8-sig") == "-5,\r\n"
