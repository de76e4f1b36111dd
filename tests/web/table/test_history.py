"""The table page's history: in the browser's storage, and between phones."""

import json
import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from browsing import look, phone
from conftest import FIXTURES, boxes
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect
from table_fixtures import *  # noqa: F403
from table_fixtures import EARLY_LOCK, PHOTO, rows, sheet
from table_page import TablePage

from sheetscan.inputs.load import open_pages
from sheetscan.rules.record import to_record
from sheetscan.web.scorer import photos
from training.synth.staged import table_marks


def test_the_history_moves_to_another_phone_as_one_file(page, two_sheets, browser, address):
    page.name("Anna", "Ben")
    page.tap("Let it stand")
    page.tap(page.link("History"))
    exported = page.download("Export")
    history = json.loads(exported.read_text())
    with phone(browser) as tab:
        tab.goto(f"{address}#history")
        other = TablePage(tab)
        damaged = history | {"facts": [["game/a/played", 3, 1]]}
        refusals = {"not a history": [1], "newer": history | {"format": 3}, "damaged": damaged}
        for word, content in refusals.items():
            file = {
                "name": "a.json",
                "mimeType": "text/plain",
                "buffer": json.dumps(content).encode(),
            }
            tab.set_input_files("#history-file", file)
            expect(other.alerts).to_contain_text(word)
        for outcome in ("1 game imported or updated", "Every game in that file is here already."):
            other.choose(exported, "Import")
            expect(other.last_change).to_have_text(outcome)
        assert rows(other) == [["Anna", "1", "1", "62", "62"], ["Ben", "0", "1", "21", "21"]]


def test_a_history_of_the_first_format_opens_whole(page):
    page.tap(page.link("History"))
    page.choose(FIXTURES / "history-format-1.json", "Import")
    page.tab.get_by_label("Year").select_option("2025")
    expect(page.tab.locator("tbody th")).to_have_count(2)
    assert rows(page) == [["Anna", "1", "1", "66", "66"], ["Ben", "0", "1", "21", "21"]]
    page.tap(page.link("Anna wins with 66"))
    page.tap(page.link("Game 1"))
    page.open_sheet("Anna")
    expect(page.button("blue 5, corrected")).to_have_attribute("aria-pressed", "true")
    expect(page.tab.locator(".points dd")).to_have_text(["36", "10", "15", "10", "\N{MINUS SIGN}5"])


def test_an_evening_runs_past_midnight_and_ends_with_a_long_break(page, reads):
    start = datetime(2030, 3, 1, 23, 30, tzinfo=UTC)
    reads(sheet(), sheet(EARLY_LOCK))
    for hours, title in ((0, "Game 1"), (1, "Game 2"), (20, "Game 1")):
        page.tab.clock.set_system_time(start + timedelta(hours=hours))
        if hours == 1:
            page.tap("New game")
            expect(page.last_change).to_contain_text("New game")
        page.choose(PHOTO)  # the tab has been open all the time
        expect(page.last_change).to_have_text(f"2 sheets added to {title}")
    page.tap(page.link("History"))
    expect(page.tab.locator(".links small")).to_contain_text(["1 game", "2 games"])


def test_two_tabs_keep_one_history(page, two_sheets):
    other = TablePage(page.tab.context.new_page())
    other.tab.goto(page.tab.url)
    other.name("Anna")
    page.expect_ranking(("Anna", 62), ("Sheet 2", 10))
    page.name("Ben")
    other.expect_ranking(("Anna", 62), ("Ben", 10))


def test_a_history_of_a_newer_release_is_left_alone(page, two_sheets):
    in_database = """(version) => new Promise((done) => {
        indexedDB.open("sheetscan /", version).onsuccess = ({ target: { result } }) => {
            const count = result.transaction("pictures").objectStore("pictures").count();
            count.onsuccess = () => done(count.result);
        };
    })"""
    assert page.tab.evaluate(in_database, 3) == 2
    page.tab.reload()
    expect(page.alerts).to_contain_text("made by a newer sheetscan")
    page.add(PHOTO, 2)
    assert page.tab.evaluate(in_database, 3) == 2


def history_rows(page):
    page.tap(page.link("History"))
    expect(page.tab.locator("tbody th").first).to_be_visible()
    return rows(page)


def exchange(source, target):
    for each in (source, target):
        each.tap(each.link("History"))
    target.choose(source.download("Export"), "Import")
    expect(target.last_change).to_contain_text(re.compile("imported|here already"))
    target.settle()


def test_changes_from_two_phones_are_merged_and_their_game_counts_once(
    page, two_sheets, browser, address, reads
):
    page.name("Anna", "Ben")
    page.tap("Let it stand")
    with phone(browser) as tab:
        tab.goto(address)
        other = TablePage(tab)
        reads(sheet(EARLY_LOCK), sheet(written={"red": 36}))
        other.add(PHOTO, 2)
        other.open_sheet("Sheet 2")
        other.tap("blue 5")
        exchange(page, other)
        expect(tab.locator("tbody td").nth(3)).to_have_text("66")
        assert rows(other) == [["Anna", "1", "1", "66", "66"], ["Ben", "0", "1", "21", "21"]]
        page.tap(page.tab.get_by_text("Rename players"))
        page.tab.get_by_label("New name for Anna").fill("Annie")
        page.tab.keyboard.press("Enter")
        expect(page.tab.locator("tbody th").first).to_have_text("Annie")
        exchange(other, page)
        expect(page.tab.locator("tbody tr").first).to_contain_text("Annie1166")
        page.tap(page.link("Game").first)
        expect(page.tab.locator("main")).to_contain_text("scored on two phones")
        look(page.tab, "twins")
        page.tap("Count both")
        assert [row[:2] for row in history_rows(page)] == [["Annie", "1"], ["Ben", "0"]]
        expect(page.tab.get_by_text("2 games", exact=False).first).to_be_visible()
        page.tap("Undo")
        page.tap(page.link("Game").first)
        page.tap("Delete this game")
        exchange(other, page)
        expect(page.tab.locator("tbody th")).to_have_count(0)


_PHONES, _ANY = st.integers(0, 2), st.integers(0, 5)
_MOVES = ["photo", "name", "box", "rename", "remove", "delete", "next", "undo", "import"]


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.tuples(st.sampled_from(_MOVES), _PHONES, _ANY, _ANY), min_size=8, max_size=20))
def test_importing_twice_or_in_any_order_gives_the_same_history(page, moves):
    tables = [[sheet(marks) for marks in table_marks(seed, 2)] for seed in range(3)]
    records = json.loads(json.dumps([[to_record(each) for each in table] for table in tables]))
    start = [("photo", 0, 0, 0), ("import", 1, 0, 0), ("photo", 1, 1, 0), ("photo", 2, 0, 0)]
    script = Path(__file__).with_name("three_phones.js").read_text().removeprefix("export default")
    page.settle()
    histories = page.tab.evaluate(script.rstrip(";\n"), [records, start + moves])
    assert histories == [histories[0]] * 6
    if not any(move in ("remove", "delete", "undo") for move, *_ in moves):
        assert histories[0]["games"]


def test_a_failed_read_erases_nothing_and_export_says_so(page, two_sheets, reads):
    page.name("Anna", "Ben")
    page.tab.add_init_script("""{
        const { getAll } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.getAll = function () {
            if (!window.mended) throw new DOMException("", "UnknownError");
            return getAll.call(this);
        };
    }""")
    page.tab.reload()
    expect(page.alerts).to_contain_text("could not be read")
    reads(sheet(boxes(blue="12")))
    page.add(PHOTO, 1)
    page.name("Chloé")
    page.tap(page.link("History"))
    page.download("Export")
    expect(page.alerts.last).to_contain_text("the file may lack games. It has 1.")
    page.tab.evaluate("window.mended = true")
    page.download("Export")
    expect(page.last_change).to_contain_text("(2 games)")
    assert sorted(row[0] for row in rows(page)) == ["Anna", "Ben", "Chloé"]


_AS_FORMAT_1 = """([{ players, games }, picture]) => new Promise((done, fail) => {
    const request = indexedDB.open("sheetscan", 1);
    request.onerror = fail;
    request.onupgradeneeded = () => {
        const [stored, pictures, table] = ["games", "pictures", "table"].map((name) =>
            request.result.createObjectStore(name));
        const [kept, deleted] = games;
        const played = new Date().toISOString();
        stored.put({ ...kept, played }, kept.id);
        pictures.put(picture, "pa");
        const before = { [deleted.id]: deleted };
        const step = { label: "Game 1 removed", games: before, current: kept.id };
        table.put({ players, current: kept.id, undo: [{ ...step, players }] }, "table");
    };
    request.onsuccess = () => done(request.result.close());
})"""


@pytest.fixture
def page_of_format_1(browser, address):
    history = json.loads((FIXTURES / "history-format-1.json").read_text())
    picture = photos.read_photo(open_pages(PHOTO), None, None)["sheets"][0]["picture"]
    with phone(browser) as tab:
        tab.goto(f"{address.rstrip('/')}/shared/icon.svg")
        tab.evaluate(_AS_FORMAT_1, [history, picture])
        tab.goto(address)
        yield TablePage(tab)


def test_a_stored_history_of_the_first_format_opens_whole(page_of_format_1):
    page = page_of_format_1
    page.expect_ranking(("Anna", 66), ("Ben", 21))
    page.tap("Undo")
    page.open_sheet("Anna")
    expect(page.tab.get_by_role("img", name="The photo of the sheet")).to_be_visible()
    page.tap("blue 5, corrected")
    expect(page.last_change).to_contain_text("66 → 62")
    page.tab.reload()
    assert sorted(row[:4] for row in history_rows(page)) == [
        ["Anna", "1", "2", "31.5"],
        ["Ben", "1", "2", "41.5"],
    ]


def test_the_risks_to_the_history_are_said_beside_export(page, two_sheets):
    page.tab.add_init_script("navigator.storage.persisted = async () => true")
    page.tap(page.link("Evening"))
    expect(page.tab.locator(".keeping")).to_contain_text("The browser may clear it")
    page.tab.reload()
    expect(page.button("End the evening")).to_be_visible()
    expect(page.tab.locator(".keeping")).to_have_count(0)
    page.tab.add_init_script("""navigator.standalone = false;
        Object.defineProperty(window, "isSecureContext", { value: false });""")
    page.tab.reload()
    expect(page.tab.locator(".keeping")).to_contain_text(re.compile("seven days.*127.0.0.1"))
    page.tap(page.link("History"))
    expect(page.button("Export")).to_be_in_viewport()
    look(page.tab, "keeping")
