"""Documents that cost more than their limits. The limits are lowered, so that this is quick."""

import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from conftest import FINISHED, SAMPLES, invoke, json_lines
from pdfs import Pdf, costly_page
from PIL import Image
from serving import client, send, serving

from sheetscan import scan, scan_pages
from sheetscan.inputs import documents, limits, worker
from sheetscan.inputs.load import open_pages

PHOTO = SAMPLES / "finished.jpg"


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_MEMORY", 250_000_000)
    monkeypatch.setattr(documents, "_refused", {})


def document(*pages):
    pdf, pixels = Pdf(), Image.open(PHOTO).size
    for page in pages:
        if page == "costly":
            costly_page(pdf)
        else:
            pdf.scanned_page(pdf.picture(PHOTO.read_bytes(), pixels), size=(360, 270))
    return bytes(pdf)


def outcomes(pages):
    return [(page.page, page.error.code if page.error else page.sheets[0].marked) for page in pages]


def test_a_page_past_the_memory_limit_costs_no_other():
    pages = list(scan_pages(document("sheet", "costly", "sheet")))
    assert outcomes(pages) == [(1, FINISHED), (2, "too-large"), (3, FINISHED)]
    assert "Page 2" in str(pages[1].error) and "0.25 GB of memory" in str(pages[1].error)


def test_a_page_past_the_time_limit(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_SECONDS", 0.2)
    monkeypatch.setattr(limits, "PAGE_MEMORY", 2_000_000_000)
    (page,) = scan_pages(document("costly"))
    assert page.error.code == "too-large" and "0.2 seconds" in str(page.error)


def test_a_document_is_given_up_after_two_such_pages():
    pages = list(scan_pages(document(*["costly"] * 40)))
    assert outcomes(pages) == [(number, "too-large") for number in (1, 2, 3)]
    assert "from page 3 on" in str(pages[2].error)


def test_the_command_exits_with_3(tmp_path):
    (tmp_path / "a.pdf").write_bytes(document("costly"))
    done = invoke("score", "--json", tmp_path / "a.pdf")
    assert (done.exit_code, json_lines(done.stdout)[0]["error"]["code"]) == (3, "too-large")


def test_a_tournament_does_not_pay_twice(tmp_path, monkeypatch):
    (tmp_path / "a.pdf").write_bytes(document("costly"))
    for _ in range(2):
        done = invoke("tournament", "--json", tmp_path, "--html", tmp_path / "results.html")
        assert [error["code"] for error in json_lines(done.stdout)[0]["errors"]] == ["too-large"]
        assert done.exit_code == 3
        documents._refused.clear()
        monkeypatch.setattr(limits, "PAGE_MEMORY", 1)  # the message would show a second try
        assert "0.25 GB" in done.stdout


def test_the_server_refuses_once_and_goes_on(monkeypatch):
    with serving() as address, client(address) as web:
        for _ in range(2):
            error = send(web, photo=document("costly")).json()["error"]
            assert error["code"] == "too-large" and "0.25 GB" in error["message"]
            monkeypatch.setattr(limits, "PAGE_MEMORY", 300_000_000)
        assert send(web, photo=document("sheet")).json()["sheets"][0]["score"]["total"] == 62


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


def test_a_worker_ends_with_its_caller(tmp_path):
    (tmp_path / "a.pdf").write_bytes(document("costly"))
    program = (
        "import sys; from sheetscan.inputs.load import open_pages\n"
        "for page in open_pages(sys.argv[1]): print(flush=True); page.decode(999)"
    )
    arguments = [sys.executable, "-c", program, tmp_path / "a.pdf"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE) as caller:
        caller.stdout.readline()
        child = psutil.Process(caller.pid).children(recursive=True)[-1]
        idle = child.memory_info().rss
        while child.memory_info().rss < idle + 20_000_000:
            time.sleep(0.01)
        caller.kill()
    with suppress(psutil.NoSuchProcess):
        while child.status() != psutil.STATUS_ZOMBIE:
            if child.memory_info().rss > 1_000_000_000:
                child.kill()
                pytest.fail("The worker went on alone.")
            time.sleep(0.01)
