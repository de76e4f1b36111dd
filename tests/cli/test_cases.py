"""Saving a corrected sheet as a case, and measuring accuracy on such cases."""

import io
import json
import zipfile
from dataclasses import replace

import pytest
from conftest import FINISHED, SAMPLES, invoke
from PIL import Image

from sheetscan import SheetscanError, scan
from sheetscan.report.case import make_case
from sheetscan.rules.corrections import let_stand

PHOTO = SAMPLES / "finished.jpg"


def opened(case):
    with zipfile.ZipFile(case) as archive:
        assert archive.namelist() == ["sheet.jpg", "truth.json"]
        assert {member.date_time[0] for member in archive.infolist()} == {1980}
        return Image.open(io.BytesIO(archive.read("sheet.jpg"))), json.loads(
            archive.read("truth.json")
        )


def with_metadata(image):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x013B] = "Secret Owner"
    image.save(file, "JPEG", exif=exif, comment="Secret place", xmp=b"Secret", quality=90)
    return file.getvalue() + b"Secret trailer"


def test_a_case_holds_the_sheet_and_its_truth_and_nothing_else(tmp_path):
    room = Image.new("RGB", (2000, 1500), "magenta")
    room.paste(Image.open(PHOTO), (500, 400))
    (tmp_path / "Secret name.jpg").write_bytes(with_metadata(room))
    for boxes in ("red-4", "blue-4, BLUE-3"):  # the second answer replaces the first
        flags = "--out", tmp_path / "cases", "--mark", boxes, "--clear", "penalty-1"
        invoke("case", "save", tmp_path / "Secret name.jpg", *flags)
    (case,) = (tmp_path / "cases").iterdir()
    picture, truth = opened(case)
    assert truth == {
        "format": 1,
        "variant": "classic",
        "letter": None,
        "lock_after": None,
        "marked": [*FINISHED[:-1], "blue-4", "blue-3"],
        "total": 76,
    }
    assert b"Secret" not in case.name.encode() + case.read_bytes()
    assert case.stat().st_size < 400_000
    magenta = sum(n for n, (r, g, b) in picture.getcolors(2**24) if min(r, b) > 240 and g < 15)
    assert magenta < 0.05 * picture.width * picture.height


def test_a_pages_picture_loses_its_metadata_and_a_table_ruling_is_no_truth():
    (sheet,) = scan(SAMPLES / "illegal.jpg")
    case = make_case(with_metadata(Image.open(PHOTO)), let_stand(sheet))
    picture, truth = opened(io.BytesIO(case))
    assert b"Secret" not in case
    assert (picture.convert("L").size, truth["total"]) == ((1000, 750), 37)
    with pytest.raises(SheetscanError, match="JPEG"):
        make_case(b"\x89PNG", sheet)


def test_no_case_is_saved_while_something_is_open(tmp_path):
    with pytest.raises(SheetscanError, match="red-4"):
        replace(scan(PHOTO)[0], doubtful=("red-4",)).save_case(tmp_path)
    with pytest.raises(SheetscanError, match="--mark or --clear"):
        invoke("case", "save", SAMPLES / "review.jpg", "--out", tmp_path)
    with pytest.raises(SheetscanError, match="--sheet with a number from 1 to 3"):
        invoke("case", "save", SAMPLES / "event" / "IMG_101.jpg", "--out", tmp_path)
    with pytest.raises(SheetscanError, match="no cases"):
        invoke("case", "check", tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_check_tells_right_from_review_wrong_and_not_found(tmp_path):
    (sheet,), (unsure,) = scan(PHOTO), scan(SAMPLES / "review.jpg")
    scan(SAMPLES / "illegal.jpg", lock_after=3)[0].save_case(tmp_path / "1")
    unsure.corrected(accept=True).save_case(tmp_path / "2")
    assert invoke("case", "check", tmp_path, "--jobs", 1).exit_code == 0
    sheet.corrected(mark=["blue-4"], clear=["red-2"]).save_case(tmp_path / "3")
    empty = with_metadata(Image.new("RGB", (400, 300), "tan"))
    (tmp_path / "4.case (1).zip").write_bytes(make_case(empty, sheet))
    done = invoke("case", "check", tmp_path, "--json", "--jobs", 1)
    cases = json.loads(done.stdout)["cases"]
    assert [case["outcome"] for case in cases] == ["right", "review", "wrong", "not-found"]
    assert (done.exit_code, cases[2]["missed"], cases[2]["invented"]) == (1, ["blue-4"], ["red-2"])


@pytest.mark.parametrize(
    ("truth", "cause"),
    [
        ('{"format": 2}', "newer"),
        ("[", "damaged"),
        ('{"format":1,"marked":3,"total":1}', "damaged"),
    ],
)
def test_a_bad_case_is_named(truth, cause, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.case.zip", "w") as archive:
        archive.write(PHOTO, "sheet.jpg")
        archive.writestr("truth.json", truth)
    done = invoke("case", "check", tmp_path)
    assert (done.exit_code, done.stdout) == (3, "")
    assert "a.case.zip" in done.stderr
    assert cause in done.stderr
