"""Live scoring, with Chromium's fake camera."""

import pytest
from browsing import look, phone
from filming import TOTALS, filming
from playwright.sync_api import expect
from table_fixtures import address  # noqa: F401
from table_page import TablePage

LONG = 120_000
WATCH_THE_CAMERA = """
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    window.tracks = [];
    navigator.mediaDevices.getUserMedia = async (wish) => {
        const stream = await open(wish);
        tracks.push(...stream.getTracks());
        return stream;
    };
"""
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with filming(tmp_path_factory.mktemp("video")) as opened:
        yield opened


@pytest.fixture
def page(browser, address):  # noqa: F811
    with phone(browser, permissions=["camera"]) as tab:
        tab.add_init_script(WATCH_THE_CAMERA)
        tab.goto(address)
        yield TablePage(tab)


def go_live(page):
    page.tap(page.link("Point the camera at the table"))


def expect_camera(page, states):
    for _ in range(100):
        if (now := page.tab.evaluate("tracks.map((track) => track.readyState)")) == states:
            return
        page.tab.wait_for_timeout(100)
    assert now == states


def test_a_sweep_over_the_table_gives_the_ranking_without_a_tap(page):
    page.tap("Enter by hand")  # so that Dario is a known player
    page.tap(page.tab.get_by_text("Say whose sheet this is"))
    page.tab.get_by_role("textbox").press_sequentially("Dario\n")
    page.tap(page.link("‹ Game 1"))  # noqa: RUF001
    page.tap("New game")
    sent = []
    page.tab.on("request", lambda r: r.url.endswith("/frame") and sent.append(1))
    page.tab.on("requestfinished", lambda r: r.url.endswith("/frame") and sent.append(-1))
    go_live(page)
    expect(page.tab.locator(".steering")).to_contain_text("Something lies on: green", timeout=LONG)
    expect(page.tab.locator(".viewfinder span").first).to_be_visible(timeout=LONG)
    assert max(sum(sent[: n + 1]) for n in range(len(sent))) == 1  # no frame is queued
    look(page.tab, "live")
    page.tab.reload()
    totals = page.tab.locator(".ranking .total")
    expect(totals).to_have_text([str(total) for total in sorted(TOTALS)[::-1]], timeout=LONG)
    expect(page.tab.locator(".ranking li", has_text="Dario")).to_contain_text(str(TOTALS[1]))
    page.tap(page.link("Done"))
    expect(page.winner).to_contain_text(f"wins with {max(TOTALS)}")
    expect(totals).to_have_count(4)
    expect_camera(page, ["ended"])


def test_a_sheet_that_never_settled_comes_with_its_question(page):
    go_live(page)
    with page.tab.expect_response(
        lambda answer: answer.url.endswith("/frame") and '"spare"' in answer.text()
    ):
        pass
    page.tab.go_back()
    expect(page.question).to_contain_text("Is green")


def test_the_camera_stops_while_the_page_is_hidden(page):
    go_live(page)
    expect_camera(page, ["live"])
    page.tab.evaluate(HIDE, True)
    expect_camera(page, ["ended"])
    page.tab.evaluate(HIDE, False)
    expect_camera(page, ["ended", "live"])


def test_a_refused_camera_leaves_the_photo_button(page):
    page.tab.context.clear_permissions()
    go_live(page)
    expect(page.alerts).to_contain_text("The camera cannot be used here")
    expect(page.button("Take a photo")).to_be_visible()
    expect(page.link("Point the camera at the table")).to_have_count(0)
