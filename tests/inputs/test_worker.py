"""The process that decodes documents."""

import io
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from conftest import FINISHED, SAMPLES
from pdfs import Pdf, document
from PIL import Image

from sheetscan import scan, scan_pages
from sheetscan.inputs import documents, limits, worker
from sheetscan.inputs.load import open_pages

PHOTO = SAMPLES / "finished.jpg"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can cap memory.")


@on_linux
def test_costly_documents_under_a_cap():
    capped = 'ulimit -v 6000000 2>/dev/null; exec "$0" -m pytest -q -p no:cacheprovider "$1"'
    tests = Path(__file__).with_name("costly_documents.py")
    done = subprocess.run(
        ["env", "-u", "PYTEST_ADDOPTS", "sh", "-c", capped, sys.executable, tests],
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr


@on_linux
def test_a_worker_has_a_cap_of_its_own_for_when_its_caller_is_suspended():
    own = worker.take_worker()
    assert own._watched.rlimit(psutil.RLIMIT_DATA)[0] == 2 * limits.PAGE_MEMORY
    own.give_back()


def test_a_jpeg_that_repeats_its_passes_is_refused():
    file = io.BytesIO()
    Image.open(PHOTO).save(file, "JPEG", progressive=True)
    jpeg = file.getvalue()
    assert scan(jpeg)[0].marked == FINISHED
    header = jpeg[jpeg.rindex(b"\xff\xda") :][:10]
    (page,) = scan_pages(jpeg[:-2] + header * 200 + jpeg[-2:])
    assert page.error.code == "too-large" and "passes" in str(page.error)


def test_a_worker_that_is_killed_costs_one_page():
    pages = scan_pages(document("sheet", "sheet"))
    next(pages)
    for each in worker._running:
        each._watched.kill()
    assert "crashed" in str(next(pages).error)
    assert scan(document("sheet"))[0].marked == FINISHED


def test_a_photo_needs_no_worker(monkeypatch):
    monkeypatch.setattr(documents, "take_worker", None)
    assert scan(PHOTO)[0].marked == FINISHED


def test_open_documents_do_not_share_a_worker():
    first, second = open_pages(bytes(Pdf().page(""))), open_pages(document("sheet"))
    white, sheet = next(first), next(second)
    assert (white.decode(999).min(), sheet.decode(999).shape) == (255, (750, 1000, 3))


def test_a_script_needs_no_main_guard(tmp_path):
    (tmp_path / "a.pdf").write_bytes(document("sheet"))
    (tmp_path / "pickle.py").write_text("raise SystemExit('the folder of photos is no library')")
    script = tmp_path / "scripts" / "mine.py"
    script.parent.mkdir()
    script.write_text(
        "import sheetscan\nprint('once')\n"
        "pages = sheetscan.scan_pages('a.pdf')\nprint(next(pages).sheets[0].score.total)"
    )
    done = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout.split(), done.stderr) == (["once", "62"], "")
