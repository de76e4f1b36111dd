"""The page in Chromium, at a phone's size. SHEETSCAN_SCREENSHOTS names a folder for pictures."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from conftest import SAMPLES, invoke
from playwright.sync_api import expect, sync_playwright
from serving import TOKENS, serving

expect.set_options(timeout=20_000)


def find_chromium(playwright):
    names = [os.environ.get("SHEETSCAN_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"]
    if installed := next(filter(None, map(shutil.which, filter(None, names))), None):
        return installed
    own = Path(playwright.chromium.executable_path)
    if not own.exists():
        with suppress(subprocess.TimeoutExpired):
            install = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
            subprocess.run(install, capture_output=True, timeout=300)
    return own


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=find_chromium(playwright))
        except Exception:
            if os.environ.get("CI"):
                raise
            pytest.skip("No Chromium could be found, downloaded or started: the page is untested.")
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    size = {"width": 390, "height": 844}
    context = browser.new_context(
        viewport=size, device_scale_factor=2, is_mobile=True, has_touch=True
    )
    tab, errors = context.new_page(), []
    tab.on("pageerror", lambda error: errors.append(error))
    tab.on(
        "request", lambda r: r.url.startswith(("http://127.0.0.1", "data:")) or errors.append(r.url)
    )
    yield tab
    context.close()
    assert errors == []


def look(page, name):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
    if folder := os.environ.get("SHEETSCAN_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png", full_page=True)


def box(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_scoring_and_correcting(page):
    with serving() as address:
        page.goto(address)
        expect(page.get_by_text("What did you score?")).to_be_visible()
        look(page, "start")
        page.set_input_files("#game-photo", SAMPLES / "finished.jpg")
        expect(page.locator(".total b")).to_have_text("62")
        look(page, "scored")
        box(page, "blue 5").tap()
        expect(page.locator(".total b")).to_have_text("66")
        expect(box(page, "blue 5")).to_have_attribute("aria-pressed", "true")
        expect(page.locator(".findings")).to_contain_text("Blue has 4 crosses, worth 10")
        box(page, "blue 5").focus()
        page.keyboard.press("ArrowLeft")
        page.keyboard.press("Space")
        expect(box(page, "blue 6")).to_have_attribute("aria-pressed", "false")
        expect(box(page, "blue 6")).to_be_focused()
        page.reload()
        expect(box(page, "blue 5")).to_have_attribute("aria-pressed", "true")


def test_a_game_with_names_a_doubt_and_a_house_rule(page):
    with serving() as address:
        page.goto(address)
        expect(page.locator("#variant option").nth(1)).to_be_attached()
        for count, name in enumerate(("finished", "illegal"), 1):
            page.set_input_files("#game-photo", SAMPLES / f"{name}.jpg")
            expect(page.locator("article")).to_have_count(count)
        page.get_by_label("Player's name").first.fill("<b>Bo")
        page.keyboard.press("Enter")
        expect(page.locator("#winner")).to_have_text("<b>Bo wins with 62")
        page.get_by_label("Every player's sheet is here").check()
        expect(page.locator(".findings").first).to_contain_text("Fewer than two rows are closed")
        box(page, "green 5").last.tap()
        expect(page.locator(".findings").last).to_contain_text("and has 4")
        page.get_by_text("Variant and house rule").tap()
        page.select_option("#lock-after", "4")
        expect(page.locator(".status.illegal")).to_have_count(0)
        page.set_input_files("#game-photo", SAMPLES / "review.jpg")
        expect(page.locator("#winner")).to_contain_text("needs checking")
        expect(box(page, "green 7, doubtful")).to_be_visible()
        look(page, "game")


def test_a_bad_photo_says_how_to_retake_it(page):
    with serving() as address:
        page.goto(address)
        expect(page.locator("#variant option").nth(1)).to_be_attached()
        page.set_input_files(
            "#game-photo", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"x"}
        )
        expect(page.locator(".alert")).to_contain_text("a.jpg is not a picture")


def test_retries_never_count_a_sheet_twice(page, tmp_path):
    attempts = []

    def flaky(route):
        attempts.append(route)
        if len(attempts) == 1:
            route.fulfill(status=503)
        elif len(attempts) == 2:  # the server gets the photo, and the phone never hears of it
            photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": sample.read_bytes()}
            fields = {"photo": photo, "round": "1", "player": "Anna"}
            assert page.request.post(route.request.url, multipart=fields).ok
            route.abort()
        else:
            route.continue_()

    sample = SAMPLES / "finished.jpg"
    with serving(tmp_path, TOKENS) as address:
        page.route("**/page/upload", flaky)
        page.goto(f"{address}/?token=for-players")
        page.get_by_label("Round").fill("1")
        page.get_by_label("Player, for a single sheet").fill("Anna")
        page.set_input_files("#upload-photo", sample)
        expect(page.locator("#handed-in")).to_contain_text("Anna, round 1")
        expect(page.get_by_role("link", name="Review")).to_be_hidden()
        assert "token" not in page.url
        look(page, "handed-in")
        page.get_by_role("link", name="Standings").tap()
        expect(page.locator("tbody tr > *")).to_have_text(["1", "Anna", "62", "1"])
    assert (len(attempts), len(list(tmp_path.rglob("*.jpg")))) == (3, 1)


def test_the_review_queue_and_live_standings(page, tmp_path):
    folder = shutil.copytree(
        SAMPLES / "event", tmp_path / "event", ignore=lambda *_: ["sheetscan.sqlite"]
    )
    shutil.copy(SAMPLES / "finished.jpg", folder / "IMG_200.jpg")
    invoke("tournament", folder)
    with serving(folder, TOKENS) as address:
        projector = page.context.browser.new_page(viewport={"width": 1280, "height": 720})
        projector.goto(f"{address}/?token=for-players#standings")
        expect(projector.locator("#standings-heading")).to_contain_text("1 sheet unassigned")
        look(projector, "projector")
        page.goto(f"{address}/?token=for-the-organiser#review")
        expect(page.locator("#review-heading")).to_have_text("2 to review")
        current = page.locator("#review-current")
        current.get_by_label("Player").fill("Anna")
        current.get_by_label("Round").fill("3")
        look(page, "assign")
        box(page, "Assign").tap()
        expect(current).to_contain_text("Is yellow 6 crossed?")
        expect(page.locator("#review-missing")).to_contain_text("Missing: Ben, round 3")
        look(page, "review")
        page.keyboard.press("y")
        expect(page.locator("#review-heading")).to_have_text("Nothing waits")
        page.keyboard.press("u")
        expect(current).to_contain_text("Is yellow 6 crossed?")
        box(page, "Empty").tap()
        expect(projector.locator("#standings-heading")).to_have_text(
            "Provisional standings: 5 sheets missing"
        )
        projector.close()
