"""The table page with the server as its scorer, in Chromium at a phone's size."""

import io
import json
import re
import threading
import zipfile
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache

import pytest
from browsing import chromium, look, phone
from conftest import FINISHED, FIXTURES, SAMPLES, boxes
from PIL import Image
from playwright.sync_api import expect
from serving import serving
from table_page import TablePage

import sheetscan
from sheetscan.rules.findings import finding
from sheetscan.rules.sheet import Reading
from sheetscan.vision.pipeline import PageScan
from sheetscan.web.scorer import photos
from training.synth.staged import marked_paper, save, snapshot, table_marks

PHOTO = SAMPLES / "finished.jpg"
PLAYERS = ("Anna", "Ben", "Chloé", "Daan")
EARLY_LOCK = boxes(red="2 3 4 5 12 lock")
"""Worth 10 by the rules, and 21 as marked."""


@cache
def _finished():
    return sheetscan.scan(PHOTO)[0]


def sheet(marked=FINISHED, **fields):
    """The sample's sheet, as if it had been read in this way."""
    plain = {"written": None, "doubtful": (), "photo_findings": (), "readings": ()}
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


def answer_truthfully(page, marks):
    """Whatever the reader happens to be unsure about."""
    while page.question.count():
        asked = page.question.inner_text()
        box = re.search(r"Is (.*) crossed", asked)
        marked = marks[int(re.match(r"Sheet (\d)", asked)[1]) - 1]
        page.tap("No" if box and box[1].replace(" ", "-") not in marked else "Yes")
        page.settle()


def test_an_evening_of_three_games_with_four_players(page, tmp_path):
    look(page.tab, "start")
    totals = {player: [] for player in PLAYERS}
    for game in range(3):
        marks = table_marks(f"evening {game}", 4)
        papers = [marked_paper(each, seed=game) for each in marks]
        photo = save(tmp_path / f"{game}.jpg", snapshot(*papers, size=(2400, 1800), seed=game))
        page.add(photo, 4)
        answer_truthfully(page, marks)
        scores = [sheetscan.check(each).score.total for each in marks]
        expect(page.winner).to_contain_text(f"with {max(scores)}")
        expect(page.winner).to_be_in_viewport()
        expect(page.tab.locator(".ranking")).to_be_in_viewport(ratio=1)
        if game == 1:
            look(page.tab, "naming")
            assert sorted(page.tab.locator(".players button").all_inner_texts()) == list(PLAYERS)
        seated = PLAYERS[game:] + PLAYERS[:game]
        page.name(*seated)
        ranking = sorted(zip(seated, scores, strict=True), key=lambda entry: -entry[1])
        page.tab.reload()
        page.expect_ranking(*ranking)
        for player, score in ranking:
            totals[player].append(score)
        if game < 2:
            page.tap("New game")
            expect(page.tab.locator(".welcome")).to_contain_text(f"Game {game + 2}")
    look(page.tab, "game")

    best = [max(game) for game in zip(*totals.values(), strict=True)]
    wins = {p: sum(a == b for a, b in zip(totals[p], best, strict=True)) for p in PLAYERS}
    page.tap(page.link("Evening"))
    leader = max(PLAYERS, key=lambda player: sum(totals[player]))
    expect(page.winner).to_have_text(f"{leader} leads with {sum(totals[leader])}")
    for player, total, *cells in rows(page):
        a, b, c = totals[player]
        assert [int(cell.lstrip("★")) for cell in cells] == [a, a, b, a + b, c, a + b + c]
        assert (int(total), "".join(cells).count("★")) == (a + b + c, wins[player])
    look(page.tab, "evening")

    address, context = page.tab.url, page.tab.context
    page.tab.close()
    page = TablePage(context.new_page())
    page.tab.goto(address)
    page.tap(page.link("History"))
    expect(page.tab.locator(".chart polyline")).to_have_count(4)
    assert sorted(rows(page)) == [
        [p, str(wins[p]), "3", f"{round(sum(totals[p]) / 3, 1):g}", str(max(totals[p]))]
        for p in PLAYERS
    ]
    look(page.tab, "history")


def test_hidden_boxes_are_asked_one_by_one_and_cannot_be_confirmed_away(page, reads):
    hidden = boxes(red="8 10")
    seen = [box for box in FINISHED if box not in hidden]
    covered = doubting(*hidden, marked=seen, reason="hidden-boxes/covered")
    reads(replace(covered, written={"total": 62}), sheet(EARLY_LOCK[:4]))
    page.add(PHOTO, 2)
    expect(page.question).to_contain_text("Is red 8 crossed?")
    expect(page.question).to_contain_text("Something covers red 8.")
    expect(page.question.get_by_role("img", name="Close-up of red 8")).to_be_visible()
    expect(page.button("No")).to_be_in_viewport(ratio=1)
    expect(page.winner).to_contain_text("leads")
    text = page.tab.inner_text("main")
    assert "Illegal" not in text and "marks right" not in text and "retake the photo" not in text
    look(page.tab, "question")
    page.tap("Yes", times=2)
    expect(page.question).to_contain_text("Is red 10 crossed?")
    page.tap("Yes")
    expect(page.winner).to_have_text("Sheet 1 wins with 62")
    expect(page.question).to_have_count(0)
    page.tap("Undo")
    expect(page.question).to_contain_text("Is red 10 crossed?")


def test_the_whole_sheet_question_comes_first_with_both_scores(page, reads):
    slashed = tuple(boxes(blue="11 10"))
    readings = Reading("skipped", FINISHED, "slash"), Reading("count", FINISHED + slashed, "slash")
    reads(doubting("green-9"), sheet(doubtful=slashed, readings=readings))
    page.add(PHOTO, 2)
    choices = page.question.locator(".answers button")
    expect(choices).to_have_text(["The slashes are skipped numbers 62", "The slashes count 71"])
    look(page.tab, "readings")
    page.tap(choices.last)
    page.expect_ranking(("Sheet 2", 71), ("Sheet 1", 62))
    expect(page.question).to_contain_text("Is green 9 crossed?")


def test_one_answer_picks_one_of_two_games(page, reads):
    second = tuple(boxes(red="4 6", blue="11"))
    both = (*FINISHED, *second)
    facts = {"first": 62, "second": 4, "signs": "cross plural", "others": "circle plural"}
    doubt = finding("two-games/two-readings", "warning", both, **facts)
    readings = Reading("first", FINISHED, "cross"), Reading("second", second, "circle")
    reads(sheet(doubtful=both, readings=readings, photo_findings=(doubt,)))
    page.add(PHOTO, 1)
    expect(page.question).to_contain_text("This sheet seems to hold two games.")
    page.tap("Only the circles count 4")
    expect(page.winner).to_have_text("Sheet 1 scores 4")
    expect(page.question).to_have_count(0)


def test_a_wrong_written_total_asks_for_a_look_at_the_marks(page, reads):
    reads(sheet(written={"total": 66}))
    page.add(PHOTO, 1)
    expect(page.question).to_contain_text("The rows add up to 62; the sheet says 66.")
    look(page.tab, "marks")
    page.tap("No")
    expect(page.tab.locator("#boxes")).to_be_visible()
    page.tap("Yes")
    expect(page.tab.locator(".changes")).to_contain_text("Marks confirmed")
    expect(page.question).to_have_count(0)


def test_an_unread_sheet_keeps_the_game_open_until_it_is_photographed(page, reads):
    reads(sheet(), unread=[_finished().corners])
    page.add(PHOTO, 1)
    expect(page.question.get_by_role("img", name="unread sheet outlined")).to_be_visible()
    expect(page.tab.locator(".winner")).to_contain_text("not final")
    look(page.tab, "unread")
    reads(sheet(EARLY_LOCK[:4]))
    page.choose(PHOTO, "Photograph it on its own")
    expect(page.winner).to_have_text("Sheet 1 wins with 62")
    expect(page.question).to_have_count(0)


def test_a_retaken_sheet_keeps_its_player(page, reads):
    reads(doubting("blue-5"), sheet(EARLY_LOCK[:4]))
    page.add(PHOTO, 2)
    page.name("Anna", "Ben")
    reads(sheet(boxes(green="12")), sheet([*FINISHED, "blue-5"]))
    page.choose(PHOTO, "Retake")
    page.expect_ranking(("Anna", 66), ("Ben", 10))
    page.tap("Undo")
    expect(page.question).to_contain_text("Anna · 1 question")


def test_an_illegal_mark_shows_its_cost_and_may_stand(page, two_sheets):
    expect(page.tab.locator(".findings .error")).to_contain_text("It cost 11 points.")
    look(page.tab, "illegal")
    page.tap("Let it stand")
    page.expect_ranking(("Sheet 1", 62), ("Sheet 2", 21))
    page.tap("Apply the rule after all")
    page.expect_ranking(("Sheet 1", 62), ("Sheet 2", 10))


def test_a_corrected_box_leaves_a_trace_and_can_be_undone_after_a_reload(page, two_sheets):
    page.open_sheet("Sheet 1")
    picture = page.tab.get_by_role("img", name="The photo of the sheet")
    page.tap(picture)
    page.tap("blue 5", times=2)
    expect(page.last_change).to_have_text("Sheet 1: blue 5 crossed (62 → 66)")
    corrected, read = page.button("blue 5, corrected"), page.button("blue 6")
    expect(corrected).to_be_focused()
    expect(corrected).to_have_css("border-top-style", "dashed")
    expect(read).to_have_css("border-top-style", "solid")
    expect(picture.locator(".corrected")).to_have_count(1)
    look(page.tab, "sheet")
    page.tab.go_back()
    expect(page.tab.locator(".ranking")).to_contain_text("1 box set by hand")
    page.tab.reload()
    page.tap("Undo")
    page.expect_ranking(("Sheet 1", 62), ("Sheet 2", 10))
    page.tap("Redo")
    page.expect_ranking(("Sheet 1", 66), ("Sheet 2", 10))


def test_typing_a_name_is_not_disturbed(page, two_sheets, reads):
    field = page.tab.get_by_label("New player")
    field.press_sequentially("<b>Ana")
    field.press("ArrowLeft")
    reads(sheet(boxes(blue="12")))
    page.add(PHOTO, 3)
    page.tab.keyboard.type("n\n")
    expect(page.winner).to_have_text("<b>Anna wins with 62")
    page.tab.keyboard.type(" <B>anna\n")
    expect(page.alerts).to_contain_text("has a sheet in this game already")
    expect(field).to_be_focused()
    page.tap(page.link("History"))
    page.tap(page.tab.get_by_text("Rename players"))
    page.tap(page.tab.get_by_label("New name for <b>Anna"))
    page.tab.keyboard.type("Anna\n")
    expect(page.tab.locator("tbody th")).to_have_text(["Anna"])


def test_two_players_swap_their_sheets(page, two_sheets):
    page.name("Anna", "Ben")
    page.open_sheet("Anna")
    page.tap(page.tab.get_by_text("Someone else's sheet?"))
    page.tap("Ben")
    page.tap(page.link("Game 1"))
    page.expect_ranking(("Ben", 62), ("Anna", 10))


def test_the_rules_outlive_a_reload_and_a_variant_keeps_all_answers(page, reads):
    reads(doubting("blue-5"), sheet(EARLY_LOCK), sheet(boxes(blue="12")))
    page.add(PHOTO, 3)
    page.tap("Yes")
    page.open_sheet("Sheet 3")
    page.tap("Remove this sheet", times=2)
    page.expect_ranking(("Sheet 1", 66), ("Sheet 2", 10))
    everyone = page.tab.get_by_label("Every player's sheet is here")
    page.tap(everyone)
    expect(page.tab.locator(".findings")).to_contain_text("Fewer than two rows are closed")
    page.tab.reload()
    expect(everyone).to_be_checked()
    expect(page.tab.locator(".findings")).to_contain_text("Fewer than two rows are closed")
    page.set_rule("Crosses needed", "4")
    page.set_rule("Variant", "mixx_b")
    expect(page.tab.locator(".rules summary")).to_have_text(
        "Mixx B · House rule: lock after 4 crosses"
    )
    page.expect_ranking(("Sheet 1", 66), ("Sheet 2", 21))
    expect(page.question).to_have_count(0)
    page.tap("New game")
    expect(page.tab.locator(".welcome")).to_be_visible()
    expect(page.tab.locator(".rules summary")).to_contain_text("lock after 4 crosses")


def test_a_new_game_erases_nothing_and_a_late_photo_lands_in_its_own(page, two_sheets, reads):
    done = threading.Event()
    reads(sheet(boxes(blue="12")), wait_for=done)
    page.choose(PHOTO)
    expect(page.tab.locator(".transfer")).to_be_visible()
    page.tap("New game", times=2)
    expect(page.tab.locator(".welcome")).to_contain_text("Game 2")
    done.set()
    expect(page.last_change).to_have_text("1 sheet added to Game 1")
    expect(page.tab.locator(".ranking")).to_have_count(0)
    page.tap(page.link("Evening"))
    page.tap(page.link("Game 1"))
    expect(page.tab.locator(".ranking li")).to_have_count(3)
    page.tap("Delete this game")
    expect(page.tab.locator("main")).to_contain_text("No game has been scored")
    page.tap("Undo")
    expect(page.link("Game 1")).to_be_visible()


def test_taps_while_the_server_is_away_change_nothing_then_or_later(page, two_sheets, reads):
    page.open_sheet("Sheet 1")
    held = []
    page.tab.route("**/page/**", lambda route: held.append(route))
    page.tap("blue 5")
    page.tap("green 4")
    held[0].abort()
    expect(page.alerts).to_contain_text("Nothing was changed. There is no connection")
    page.settle()
    assert len(held) == 1
    look(page.tab, "away")
    page.tab.unroute("**/page/**")
    page.tap("penalty 2")
    expect(page.tab.locator(".sheet-title .total")).to_have_text("57")
    expect(page.alerts).to_have_count(0)

    page.tab.context.set_offline(True)
    reads(sheet(boxes(blue="12")))
    page.choose(PHOTO)
    expect(page.alerts).to_contain_text("no connection")
    page.tab.context.set_offline(False)
    page.tap("Try again")
    expect(page.last_change).to_have_text("1 sheet added to Game 1")
    expect(page.alerts).to_have_count(0)


def test_refused_photos_are_explained_in_a_players_words(page, reads):
    page.choose({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"x"})
    expect(page.alerts).to_contain_text("cannot be opened as a picture")
    reads()
    page.choose(PHOTO)
    expect(page.alerts).to_contain_text("No Qwixx sheet was found")
    reads(*(sheet(FINISHED[n:]) for n in range(14)))
    page.add(PHOTO, 14)
    expect(page.alerts).to_have_count(0)
    page.choose(PHOTO)
    expect(page.alerts).to_contain_text("in the game already")
    reads(*(sheet(FINISHED[:n]) for n in range(13)))
    page.choose(PHOTO)
    expect(page.alerts).to_contain_text("more than 24 sheets in one game")
    expect(page.tab.locator(".ranking li")).to_have_count(14)


def test_a_sheet_is_entered_by_hand(page):
    page.set_rule("Variant", "connected_chain")
    page.tap("Enter by hand")
    expect(page.question).to_contain_text("Which letter")
    page.tap("B")
    expect(page.question).to_have_count(0)
    place = page.button("red 4").bounding_box()
    page.tap("red 4")
    assert page.button("red 4, illegal").bounding_box() == pytest.approx(place, abs=1)
    expect(page.tab.locator(".findings")).to_contain_text("yellow 4, which is chained to it")
    expect(page.tab.locator(".sheet-title .total")).to_have_text("1")
    look(page.tab, "by-hand")


@pytest.mark.parametrize(
    ("locale", "question", "broken"),
    [
        ("de-AT", "Ist Grün 9 angekreuzt?", "Rot 12 braucht"),
        ("nl", "Is groen 9", "tellen niet mee"),
    ],
)
def test_the_page_speaks_the_browsers_language(browser, address, reads, locale, question, broken):
    with phone(browser, locale=locale, viewport={"width": 340, "height": 700}) as tab:
        tab.goto(address)
        page = TablePage(tab)
        reads(doubting("green-9"), sheet(EARLY_LOCK))
        page.add(PHOTO, 2)
        expect(page.question).to_contain_text(question)
        expect(tab.locator(".findings")).to_contain_text(broken)
        assert tab.get_attribute("html", "lang") == locale[:2]
        look(tab, f"language-{locale}")


def test_a_result_is_shared_and_a_sheet_saved_as_a_case(page, two_sheets):
    page.name("Anna", "Ben")
    page.tap(page.link("Share"))
    text = page.tab.get_by_label("As text").input_value().splitlines()
    assert text[1:4] == ["Anna wins with 62", "1. Anna 62", "2. Ben 10"]
    look(page.tab, "share")
    picture = Image.open(io.BytesIO(page.download("Save the picture").read_bytes()))
    assert picture.width == 1080 and picture.convert("L").getextrema()[0] < 60
    page.tap("Copy the text")
    expect(page.last_change).to_have_text("The text is copied.")
    page.tab.go_back()
    page.open_sheet("Anna")
    page.tap("blue 5")
    page.tap(page.tab.get_by_text("Help to make sheetscan read better"))
    with zipfile.ZipFile(page.download("Save this sheet as a case")) as case:
        assert json.loads(case.read("truth.json"))["total"] == 66
        assert sheetscan.scan(case.read("sheet.jpg"))[0].score.total == 62


def test_the_history_moves_to_another_phone_as_one_file(page, two_sheets, browser, address):
    page.name("Anna", "Ben")
    page.tap("Let it stand")
    page.tap(page.link("History"))
    exported = page.download("Export")
    history = json.loads(exported.read_text())
    with phone(browser) as tab:
        tab.goto(f"{address}#history")
        other = TablePage(tab)
        damaged = history | {"games": [{"id": "a"}]}
        refusals = {"not a history": [1], "newer": history | {"format": 2}, "damaged": damaged}
        for word, content in refusals.items():
            file = {
                "name": "a.json",
                "mimeType": "text/plain",
                "buffer": json.dumps(content).encode(),
            }
            tab.set_input_files("#history-file", file)
            expect(other.alerts).to_contain_text(word)
        for outcome in ("1 game imported", "Every game in that file is here already."):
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
        indexedDB.open("sheetscan", version).onsuccess = ({ target: { result } }) => {
            const count = result.transaction("pictures").objectStore("pictures").count();
            count.onsuccess = () => done(count.result);
        };
    })"""
    assert page.tab.evaluate(in_database, 2) == 2
    page.tab.reload()
    expect(page.alerts).to_contain_text("made by a newer sheetscan")
    page.add(PHOTO, 2)
    assert page.tab.evaluate(in_database, 2) == 2
