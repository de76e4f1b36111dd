"""The table page with the server as its scorer, and a reader that finds what a test says."""

from dataclasses import replace
from functools import cache

import pytest
from browsing import chromium, phone
from conftest import FINISHED, SAMPLES, boxes
from serving import serving
from table_page import TablePage

import sheetscan
from sheetscan.rules.findings import finding
from sheetscan.vision.pipeline import PageScan
from sheetscan.web.scorer import photos

__all__ = ["address", "browser", "page", "reads", "two_sheets"]

PHOTO = SAMPLES / "finished.jpg"
EARLY_LOCK = boxes(red="2 3 4 5 12 lock")
"""Worth 10 by the rules, and 21 as marked."""


@cache
def _finished():
    return sheetscan.scan(PHOTO)[0]


def sheet(marked=FINISHED, **fields):
    """The sample's sheet, as if it had been read in this way."""
    plain = {"written": None, "doubtful": (), "photo_findings": (), "readings": ()}
    plain["fingerprint"] = None
    return replace(_finished(), marked=tuple(marked), **plain | fields)


def doubting(*doubtful, marked=FINISHED, reason="unclear-marks/faint"):
    return sheet(marked, doubtful=doubtful, photo_findings=(finding(reason, "warning", doubtful),))


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture(scope="module")
def address():
    with serving() as served:
        yield f"{served}/"


@pytest.fixture
def page(browser, address):
    with phone(browser) as tab:
        tab.goto(address)
        yield TablePage(tab)


@pytest.fixture
def reads(monkeypatch):
    """Says what the reader is to find in the next photos."""

    def set_scan(*sheets, unread=(), wait_for=None):
        def scan(*_):
            assert wait_for is None or wait_for.wait(60)
            return PageScan(list(sheets), list(unread))

        monkeypatch.setattr(photos, "scan_page", scan)

    return set_scan


@pytest.fixture
def two_sheets(page, reads):
    reads(sheet(), sheet(EARLY_LOCK))
    page.add(PHOTO, 2)


def rows(page):
    return [row.split() for row in page.tab.locator("tbody tr").all_inner_texts()]
