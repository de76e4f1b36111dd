"""The Python API, used as docs/reference.md describes it."""

import io
import json
import pickle
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest
from conftest import FINISHED, SAMPLES, codes, invoke, json_lines
from PIL import Image

import sheetscan
from sheetscan import SheetscanError, check_table, learn_template, scan, scan_pages
from sheetscan.batch import job
from sheetscan.printing.pages import make_pdf, plain_blanks
from sheetscan.rules.findings import finding
from sheetscan.rules.sheet import Reading
from sheetscan.rules.variants import find_variant
from sheetscan.vision.pipeline import scan_page

PATH = SAMPLES / "finished.jpg"
PHOTO = Image.open(PATH).convert("RGB")


@pytest.fixture(scope="module")
def sheet():
    return scan(PATH)[0]


class Stream:
    """Like a download: it cannot seek, and gives little at a time."""

    def __init__(self):
        self._file = io.BytesIO(PATH.read_bytes())

    def read(self, size):
        return self._file.read(min(size, 1000))


def turned_by_exif():
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 5  # mirrored too, which no scan would make up for
    PHOTO.transpose(Image.Transpose.TRANSPOSE).save(file, "JPEG", exif=exif, quality=90)
    return Image.open(file)


def just_written():
    file = io.BytesIO()
    PHOTO.save(file, "PNG", compress_level=1)
    return file


SOURCES = {
    "text": lambda: str(PATH),
    "bytearray": lambda: bytearray(PATH.read_bytes()),
    "stream": Stream,
    "just written": just_written,
    "PIL": lambda: PHOTO.convert("RGBA"),
    "PIL with EXIF": turned_by_exif,
    "array": lambda: np.array(PHOTO),
}


@pytest.mark.parametrize("kind", SOURCES)
def test_every_kind_of_source_gives_the_marks_and_the_overlay(kind, sheet):
    (found,) = scan(SOURCES[kind]())
    assert (found.marked, found.status, found.page) == (FINISHED, "ok", 1)
    overlay, usual = (np.asarray(each.overlay().resize((40, 30)), int) for each in (found, sheet))
    assert np.abs(overlay - usual).mean() < 10


def test_an_open_file_stays_open_and_is_not_needed_afterwards():
    with PATH.open("rb") as file:
        (found,) = scan(file)
        assert not file.closed
    assert found.overlay().width > 800


def test_an_overlay_shows_the_array_as_it_was_scanned():
    frame = np.array(PHOTO)
    (found,) = scan(frame)
    before = found.overlay()
    frame[:] = 0
    assert found.overlay() == before


def test_sources_that_cannot_be_read_say_why():
    with PATH.open() as text, pytest.raises(SheetscanError, match=r'finished\.jpg .*"rb"'):
        scan(text)
    with PATH.open("rb") as closed:
        pass
    with pytest.raises(SheetscanError, match="closed"):
        scan(closed)
    with pytest.raises(SheetscanError, match="is a folder"):
        scan(SAMPLES)
    with pytest.raises(SheetscanError, match="path"):
        scan(PATH, template={"format": 1})


def test_page_label_and_letter():
    rules = find_variant("connected_chain")
    sheets = scan(make_pdf(plain_blanks(rules, 2), per_page=1))
    assert [(s.page, s.label, s.letter) for s in sheets] == [(1, "SS1/KA", "A"), (2, "SS1/KB", "B")]
    assert sheets[0].overlay() != sheets[1].overlay()
    assert scan(SAMPLES / "illegal.jpg", variant="connected_chain", letter="c")[0].letter == "C"


def test_a_notebook_gets_a_picture_or_else_the_text(tmp_path):
    (page,) = scan_pages(shutil.copy(PATH, tmp_path))
    (found,) = page.sheets
    for result in (page, found):
        assert Image.open(io.BytesIO(result._repr_jpeg_())).size == result.overlay().size
    shutil.copy(SAMPLES / "illegal.jpg", page.file)
    assert found._repr_jpeg_() is None
    with pytest.raises(SheetscanError, match="changed since"):
        found.overlay()


def test_results_survive_pickling(sheet):
    copy = pickle.loads(pickle.dumps(sheet))
    assert (copy.to_dict(), copy.overlay()) == (sheet.to_dict(), sheet.overlay())


def test_a_corrected_copy(sheet):
    changed = sheet.corrected(mark=["blue-4"], clear=["penalty-1"])
    assert (sheet.score.total, changed.score.total) == (62, 71)
    assert changed.overlay() != sheet.overlay()
    as_mixx = sheet.corrected(variant="Mixx B")
    assert (as_mixx.variant, as_mixx.marked[:2]) == ("mixx_b", ("red-10", "red-6"))
    for wrong in ({"mark": ["red-13"]}, {"mark": "red-2"}, {"reading": "count"}, {"variant": "x"}):
        with pytest.raises(SheetscanError):
            sheet.corrected(**wrong)
    with pytest.raises(SheetscanError, match="both"):
        sheet.corrected(mark=["red-4"], clear=["red-4"])


def test_an_answer_or_accepting_ends_a_review(sheet):
    readings = (
        Reading("skipped", FINISHED, "slash"),
        Reading("count", (*FINISHED, "blue-4"), "slash"),
    )
    doubt = finding("unknown-sheet-letter", "warning", ["blue-4"])
    unsure = replace(
        sheet, written=None, readings=readings, doubtful=("blue-4",), photo_findings=(doubt,)
    )
    answered, accepted = unsure.corrected(reading="count"), unsure.corrected(accept=True)
    assert [(s.status, s.score.total) for s in (unsure, answered, accepted)] == [
        *(("review", 62), ("ok", 66), ("ok", 62))
    ]


def test_a_table_is_checked_as_on_the_command_line(sheet):
    other = SAMPLES / "illegal.jpg"
    checked = check_table({"finished": sheet, "illegal": scan(other)[0]})
    lines = json_lines(invoke("score", "--json", "--table", PATH, other).stdout)
    assert [each.to_dict() for each in checked] == [line["sheets"][0] for line in lines]
    assert codes(checked[0]) == ["no-end-condition"]
    assert codes(check_table(checked, complete=False)[0]) == []
    assert "sheet 1 and sheet 2" in check_table([sheet, sheet])[0].findings[0].message.lower()
    with pytest.raises(SheetscanError):
        check_table([[sheet]])


def test_a_learned_template_is_used(tmp_path):
    blank = make_pdf(plain_blanks(find_variant("classic"), 1), per_page=1)
    template = learn_template(blank, tmp_path / "club.json")
    assert json.loads(template.read_text())["variant"] == "classic"
    assert scan(blank, template=template)[0].template == "club"
    (page,) = scan_pages(tmp_path)  # the preview beside it is no photo
    assert page.error.code == "not-found"


def test_pages_of_a_zip_file_are_the_command_lines(tmp_path):
    with zipfile.ZipFile(tmp_path / "night.zip", "w") as archive:
        archive.writestr("1.jpg", "broken")
        archive.write(PATH, "2.jpg")
    pages = list(scan_pages(tmp_path / "night.zip"))
    lines = json_lines(invoke("score", "--json", tmp_path / "night.zip").stdout)
    assert [page.to_dict() for page in pages] == lines
    assert (pages[0].error.code, pages[1].sheets[0].score.total) == ("unreadable", 62)
    assert pages[1].sheets[0].overlay().width > 800


def test_what_was_not_read_is_never_lost(monkeypatch, caplog):
    corners = ((10, 10), (200, 10), (200, 90), (10, 90))
    monkeypatch.setattr(job, "scan_page", lambda *a: replace(scan_page(*a), unread=[corners]))
    assert len(scan(PATH)) == 1
    assert "top left looks like a sheet" in caplog.text
    assert next(scan_pages(PATH)).unread == (corners,)


def modules_after(program):
    program = f"import sys, sheetscan\n{program}\nprint(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return set(done.stdout.split())


def test_scanning_an_array_loads_no_decoder(tmp_path):
    np.save(tmp_path / "photo.npy", np.asarray(PHOTO))
    loaded = modules_after(
        f"import numpy; (sheet,) = sheetscan.scan(numpy.load({str(tmp_path / 'photo.npy')!r}))\n"
        "assert sheet.score.total == 62"
    )
    assert not loaded & {"PIL", "simplejpeg", "pypdfium2", "pi_heif", "uharfbuzz", "rich", "typer"}


def test_importing_loads_no_heavy_library():
    loaded = modules_after("import sheetscan.report.case, sheetscan.report.words")
    assert not loaded & {"numpy", "cv2", "PIL", "onnxruntime", "typer", "pydantic"}


def test_every_public_name_is_in_the_reference():
    reference = (SAMPLES.parent / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [name for name in sheetscan.__all__ if f"`{name}" not in reference] == []


def test_a_sheet_cannot_become_a_variant_with_other_boxes(finished):
    with pytest.raises(sheetscan.SheetscanError, match="other boxes than Longo"):
        sheetscan.scan(finished)[0].corrected(variant="longo")
