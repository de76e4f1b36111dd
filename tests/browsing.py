"""Chromium at a phone's size, and what must hold on every screen of every page.

SHEETSCAN_SCREENSHOTS names a folder for pictures of the screens.
"""

import os
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import Error, expect, sync_playwright

from browser.driving import fake_camera, installed_chromium

expect.set_options(timeout=30_000)

PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
_SHELL = "chromium-headless-shell"
_SMALL_TARGETS = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
    .map((control) => control.closest("label") ?? control)
    .filter((target) => target.checkVisibility() && !target.matches(".unseen"))
    .filter((target) => {
        const { width, height } = target.getBoundingClientRect();
        return Math.min(width, height) < 43.5;
    })
    .map((target) => target.outerHTML.slice(0, 120))"""


def find_chromium(playwright, camera):
    """The headless shell opens a tab with half the work, but cannot be granted the camera."""
    if installed := installed_chromium() if camera else installed_chromium(_SHELL):
        return installed
    own = Path(playwright.chromium.executable_path)
    if not own.exists():
        with suppress(subprocess.TimeoutExpired):
            install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
            subprocess.run(install, capture_output=True, timeout=300)
    return own


@contextmanager
def chromium(video=None):
    """For a fixture of module scope: only one can be open at a time. Its camera plays `video`."""
    flags = fake_camera(video) if video else ()
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                executable_path=find_chromium(playwright, camera=bool(video)), args=flags
            )
        except Error:
            if os.environ.get("CI"):
                raise
            pytest.skip("No Chromium could be found, downloaded or started: the page is untested.")
        yield browser
        browser.close()


@contextmanager
def phone(browser, **options):
    """A tab in a new profile. A script's error, or a request to another host, fails the test."""
    context, faults = browser.new_context(**PHONE | options), []
    context.set_default_timeout(60_000)
    context.on("weberror", lambda fault: faults.append(fault.error))
    own = ("http://127.0.0.1", "data:", "blob:")
    context.on("request", lambda sent: sent.url.startswith(own) or faults.append(sent.url))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert faults == []


def look(page, name):
    """The screen fits, has touch targets of 44 px, and axe-core finds nothing serious in it."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(_SMALL_TARGETS) == []
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SHEETSCAN_SCREENSHOTS"):
            page.screenshot(path=Path(folder) / f"{name}-{scheme}.png")
        colours_only = {"runOnly": ["color-contrast"]} if scheme == "dark" else {}
        found = Axe().run(page, options={"resultTypes": ["violations"], **colours_only}).response
        serious = [v for v in found["violations"] if v["impact"] in ("serious", "critical")]
        assert [(v["id"], [node["html"] for node in v["nodes"]]) for v in serious] == []
