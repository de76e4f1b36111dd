"""The way of a photo on the table page: none is lost, and none counts twice."""

import threading
from datetime import UTC, datetime, timedelta

from browsing import look
from conftest import FINISHED, boxes
from playwright.sync_api import expect
from table_fixtures import *  # noqa: F403
from table_fixtures import EARLY_LOCK, PHOTO, doubting, sheet

from training.synth.staged import cover, marked_paper, save, snapshot, table_marks


def test_an_unread_sheet_keeps_the_game_open_until_it_is_photographed(page, reads):
    reads(sheet(), unread=[sheet().corners])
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


def test_refused_photos_are_explained_in_a_players_words(page, reads):
    page.choose({"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"x"})
    expect(page.alerts).to_contain_text("cannot be opened as a picture")
    reads()
    page.choose(PHOTO)
    expect(page.alerts.last).to_contain_text("No Qwixx sheet was found")
    page.tap(page.button("Discard").first)
    reads(*(sheet(FINISHED[n:]) for n in range(14)))
    expect(page.alerts).to_have_count(1)
    page.tap("Try again")
    expect(page.tab.locator(".ranking li")).to_have_count(14)
    expect(page.alerts).to_have_count(0)
    page.choose(PHOTO)
    expect(page.last_change).to_contain_text("in the game already")
    reads(*(sheet(FINISHED[:n]) for n in range(13)))
    page.choose(PHOTO)
    expect(page.alerts).to_contain_text("more than 24 sheets in one game")
    expect(page.tab.locator(".ranking li")).to_have_count(14)


def test_photos_that_wait_or_have_failed_outlive_a_reload_and_nobody_wins(page, two_sheets, reads):
    page.choose({"name": "bad.jpg", "mimeType": "image/jpeg", "buffer": b"x"})
    expect(page.alerts).to_contain_text("cannot be opened")
    done = threading.Event()
    reads(sheet(boxes(blue="12")), wait_for=done)
    page.choose(PHOTO)
    expect(page.tab.get_by_label("Reading the photo")).to_be_visible()
    expect(page.winner).to_contain_text("leads")
    page.tab.reload()
    expect(page.tab.locator(".transfer")).to_have_count(2)
    look(page.tab, "photos")
    done.set()
    expect(page.tab.locator(".ranking li")).to_have_count(3)
    expect(page.tab.locator(".transfer")).to_have_count(1)
    expect(page.winner).to_contain_text("leads")
    expect(page.button("Try again")).to_be_visible()
    page.tap("Discard")
    expect(page.winner).to_have_text("Sheet 1 wins with 62")
    page.tab.reload()
    expect(page.winner).to_have_text("Sheet 1 wins with 62")
    expect(page.tab.locator(".transfer")).to_have_count(0)


def test_cancel_stops_the_upload(page):
    page.tab.route("**/page/table/read", lambda route: None)
    with page.tab.expect_request("**/page/table/read"):
        page.choose(PHOTO)
    with page.tab.expect_event("requestfailed") as failed:
        page.tap("Cancel")
    assert "ABORTED" in failed.value.failure
    expect(page.tab.locator(".transfer")).to_have_count(0)
    page.tab.reload()
    expect(page.tab.locator(".welcome")).to_be_visible()
    expect(page.tab.locator(".transfer")).to_have_count(0)


def test_a_photo_sent_during_new_game_goes_to_the_new_game(page, two_sheets, reads):
    held = []
    page.tab.route("**/page/table/judge", lambda route: held.append(route))
    page.tap("Let it stand")
    page.tap("New game")
    reads(sheet(boxes(blue="12")))
    page.choose(PHOTO)
    held[0].continue_()
    page.tab.unroute("**/page/table/judge")
    expect(page.last_change).to_have_text("1 sheet added to Game 2")
    page.expect_ranking(("Sheet 1", 1))


def test_a_reload_while_the_camera_is_open_is_said(page):
    with page.tab.expect_file_chooser():
        page.tap("Take a photo")
    page.tab.reload()
    expect(page.alerts).to_contain_text("the photo did not arrive")


def test_a_retake_after_a_long_break_stays_in_its_game(page, reads):
    reads(doubting("blue-5"))
    page.add(PHOTO, 1)
    page.tab.clock.set_system_time(datetime.now(UTC) + timedelta(hours=9))
    reads(sheet([*FINISHED, "blue-5"]))
    page.choose(PHOTO, "Retake")
    page.expect_ranking(("Sheet 1", 66))
    page.tap(page.link("History"))
    expect(page.tab.get_by_text("1 game")).to_have_count(1)


def test_a_retake_with_another_paper_asks_first(page, two_sheets, reads):
    page.name("Anna", "Ben")
    page.open_sheet("Anna")
    reads(sheet(boxes(green="12 11")))
    page.choose(PHOTO, "Retake")
    expect(page.alerts).to_contain_text("another paper")
    look(page.tab, "other-paper")
    page.tab.reload()
    page.tap("Replace the sheet")
    page.expect_ranking(("Ben", 10), ("Anna", 3))


def test_sheets_are_joined_and_split_and_answers_stay_with_the_paper(page, reads):
    reads(sheet())
    page.add(PHOTO, 1)
    page.name("Anna")
    page.open_sheet("Anna")
    page.tap("blue 5")
    page.tab.go_back()
    reads(sheet(written={"red": 36}))
    page.add(PHOTO, 2)
    expect(page.question).to_contain_text("Are Anna and Sheet 2 the same paper?")
    expect(page.winner).to_contain_text("leads")
    look(page.tab, "one-paper")
    page.tap("Yes")
    page.expect_ranking(("Anna", 66))
    page.open_sheet("Anna")
    page.tap(page.tab.get_by_text("Read from 2 photos"))
    page.tap(page.button("This is another paper").last)
    page.tab.go_back()
    page.expect_ranking(("Anna", 66), ("Sheet 2", 62))
    expect(page.question).to_have_count(0)


def test_a_table_photographed_twice_with_a_die_moved_gives_four_sheets_and_no_question(
    page, tmp_path
):
    games = table_marks(5, 4)
    for n, box in enumerate(["red-4", "blue-8"]):
        papers = [marked_paper(marks, seed=seed) for seed, marks in enumerate(games)]
        cover(papers[n], box)
        page.add(save(tmp_path / f"{n}.jpg", snapshot(*papers, size=(2000, 1500), seed=n)), 4)
        expect(page.question).to_have_count(1 - n)
    expect(page.last_change).to_contain_text("4 sheets recognised and combined")
    page.choose(tmp_path / "0.jpg")
    expect(page.last_change).to_contain_text("already")
    expect(page.tab.locator(".ranking li")).to_have_count(4)
