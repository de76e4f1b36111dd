"""The view layer that the pages share, in Chromium."""

from pathlib import Path

import pytest
from browsing import chromium, phone

import sheetscan.web

SHARED = Path(sheetscan.web.__file__).with_name("static") / "shared"


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def page(browser):
    with phone(browser) as tab:
        tab.route(
            "**/", lambda route: route.fulfill(body="<main></main>", content_type="text/html")
        )
        tab.route("**/*.js", lambda r: r.fulfill(path=SHARED / r.request.url.rpartition("/")[2]))
        tab.goto("http://127.0.0.1/")
        tab.evaluate("""async () => {
            Object.assign(window, await import("./view.js"), await import("./taps.js"));
            window.main = document.querySelector("main");
        }""")
        yield tab


def test_typing_survives_redraws_in_any_order(page):
    page.evaluate("""() => {
        window.draw = (keys) => render(main, [...keys].map((key) =>
            h("p", { key }, h("input", { id: key, value: key }))));
        draw("abc");
    }""")
    page.focus("#b")
    page.keyboard.press("Home")
    for letter, keys in zip("1234", ["cba", "bac", "dacb", "b"], strict=True):
        page.keyboard.type(letter)
        page.evaluate("draw", keys)
        assert page.eval_on_selector_all("input", "all => all.map(i => i.id).join('')") == keys
    assert page.input_value("#b") == "1234b"


def test_text_stays_text_and_attributes_follow(page):
    page.evaluate("render(main, h('button', {disabled: true, title: 'a'}, '<b>', 0, false))")
    assert page.inner_html("main") == '<button disabled="" title="a">&lt;b&gt;0</button>'
    page.evaluate("render(main, h('button', {disabled: false, 'aria-pressed': false}))")
    assert page.inner_html("main") == '<button aria-pressed="false"></button>'


def test_the_focus_stays_close_to_an_element_that_goes(page):
    page.evaluate("render(main, h('section', {}, h('button')))")
    page.focus("button")
    page.evaluate("render(main, h('section', {}, 'gone'))")
    assert page.evaluate("document.activeElement.localName") == "section"


def test_a_double_tap_counts_once(page):
    page.evaluate("""() => {
        ignoreDoubleTaps();
        const draw = (names) => render(main, names.map((name) =>
            h("button", { key: name, onclick: () => draw(names.slice(1)) }, name)),
            h("p", {}, h("label", {}, "a label far from its box", h("input", {type: "checkbox"}))));
        draw(["a", "b", "c"]);
    }""")
    page.get_by_text("a", exact=True).dblclick()
    assert page.locator("button").all_inner_texts() == ["b", "c"]
    page.get_by_text("a label").dblclick()
    assert page.is_checked("input")
