"""Documents that would take all memory if their limits failed.

So `test_worker.py` runs this file, in a process with a cap. The limits are lowered, to be quick.
"""

import resource
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from conftest import FINISHED, invoke, json_lines
from pdfs import document
from serving import client, send, serving

from sheetscan import scan_pages
from sheetscan.inputs import documents, limits


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    assert resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY, "Cap the memory."
    monkeypatch.setattr(limits, "PAGE_MEMORY", 250_000_000)
    monkeypatch.setattr(documents, "_refused", {})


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
