"""The table page with the server as its scorer, in Chromium at a phone's size."""

import io
import json
import re
import zipfile
from dataclasses import replace
from urllib.parse import unquote

import pytest
from browsing import look, phone
from conftest import FINISHED, boxes
from PIL import Image
from playwright.sync_api import expect
from table_fixtures import *  # noqa: F403
from table_fixtures import EARLY_LOCK, PHOTO, doubting, rows, sheet
from table_page import TablePage

import sheetscan
from sheetscan.rules.findings import finding
from sheetscan.rules.sheet import Reading
from training.synth.staged import marked_paper, save, snapshot, table_marks

PLAYERS = ("Anna", "Ben", "Chloé", "Daan")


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
    expect(page.tab.locator(".ranking")).to_contain_text("written 66")
    look(page.tab, "marks")
    page.tap("No")
    expect(page.tab.locator("#boxes")).to_be_visible()
    page.tap("Yes")
    expect(page.tab.locator(".changes")).to_contain_text("Marks confirmed")
    expect(page.question).to_have_count(0)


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
    link = page.link("Send to BG Stats").get_attribute("href")
    start, _, data = link.partition("=")
    assert start == "https://app.bgstatsapp.com/createPlay.html?data"
    play = json.loads(unquote(data))
    assert play["sourceName"] == "sheetscan" and play["sourcePlayId"]
    assert re.fullmatch(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", play["playDate"])
    assert play["game"] == {"name": "Qwixx", "sourceGameId": "qwixx-classic", "highestWins": True}
    assert play["players"] == [
        {"name": "Anna", "sourcePlayerId": "Anna", "score": 62, "rank": 1, "winner": True},
        {"name": "Ben", "sourcePlayerId": "Ben", "score": 10, "rank": 2, "winner": False},
    ]
    page.tap("Copy the text")
    expect(page.last_change).to_have_text("The text is copied.")
    page.tab.go_back()
    page.open_sheet("Anna")
    page.tap("blue 5")
    page.tap(page.tab.get_by_text("Help to make sheetscan read better"))
    with zipfile.ZipFile(page.download("Save this sheet as a case")) as case:
        assert json.loads(case.read("truth.json"))["total"] == 66
        assert sheetscan.scan(case.read("sheet.jpg"))[0].score.total == 62


def test_advice_to_retake_comes_before_any_box(page, reads):
    blurred, unclear = finding("poor-photo/blurred", "warning"), doubting(*FINISHED)
    reads(doubting("blue-5"), replace(unclear, photo_findings=(blurred, *unclear.photo_findings)))
    page.add(PHOTO, 2)
    expect(page.question).to_contain_text("Sheet 2 · 2 questions")
    expect(page.question).to_contain_text("The photo is blurred")
    look(page.tab, "advice")
    page.tap("Answer 21 questions instead")
    expect(page.question).to_contain_text("22 questions")


def test_no_to_two_games_says_what_to_do(page, reads):
    reads(sheet(photo_findings=(finding("two-games", "warning"),)))
    page.add(PHOTO, 1)
    page.tap("No")
    expect(page.tab.get_by_text("Tap the other game's marks")).to_be_in_viewport()
    look(page.tab, "two-games")
    page.tap("blue 6")
    page.tap("The marks are right now: 59")
    expect(page.question).to_have_count(0)


def test_a_variant_does_not_misread_a_classic_sheet(page, reads):
    reads(sheet())
    page.set_rule("Variant", "big_points")
    page.add(PHOTO, 1)
    expect(page.question).to_contain_text("looks like Classic, but the game is set to Big Points")
    page.tap("Recognise it")
    expect(page.winner).to_have_text("Sheet 1 scores 62")
    expect(page.question).to_have_count(0)
    page.tap("Undo")
    page.tap("New game")
    expect(page.tab.locator(".welcome")).to_be_visible()
    page.add(PHOTO, 1)
    expect(page.tab.locator(".winner.settled h2")).to_have_text("Sheet 1 scores 62")
    expect(page.button("Score it as Big Points")).to_be_visible()


def test_two_quick_names_go_to_two_sheets_and_are_not_broken(page, two_sheets):
    held = []
    page.tab.route("**/page/**", lambda route: held.append(route))
    page.tab.get_by_label("New player").press_sequentially("Maximiliane-Wilhelmina\nKonstantinos\n")
    held[0].continue_()
    page.tab.unroute("**/page/**")
    page.expect_ranking(("Maximiliane-Wilhelmina", 62), ("Konstantinos", 10))
    page.tab.set_viewport_size({"width": 320, "height": 600})
    lines = """(name) => {
        const range = new Range();
        range.selectNodeContents(name);
        return range.getClientRects().length;
    }"""
    assert page.tab.locator(".ranking .name").last.evaluate(lines) == 1
    look(page.tab, "long-names")
    page.tap(page.link("Evening"))
    assert page.tab.locator("tbody th").last.evaluate(lines) == 1


def test_backing_out_of_entering_by_hand_leaves_no_sheet(page):
    page.tap("Enter by hand")
    expect(page.button("red 4")).to_be_visible()
    page.tab.reload()
    expect(page.button("red 4")).to_be_visible()
    page.tab.go_back()
    expect(page.tab.locator(".welcome")).to_be_visible()
    page.tap("Enter by hand")
    page.tap("red 4")
    page.tab.go_back()
    page.expect_ranking(("Sheet 1", 1))


def test_an_evening_has_a_winner_once_it_is_ended(page, two_sheets):
    page.name("Anna", "Ben")
    page.tap(page.link("Evening"))
    page.tap(page.link("Share"))
    expect(page.tab.get_by_label("As text")).to_have_value(re.compile("not final yet\nAnna leads"))
    page.tab.go_back()
    page.tap("End the evening")
    expect(page.winner).to_have_text("Anna wins with 62")
    page.tap(page.link("Game").first)
    expect(page.tab.locator(".welcome")).to_contain_text("Game 1")
    page.tap("Undo")
    page.expect_ranking(("Anna", 62), ("Ben", 10))
