"""The tournament's pages in Chromium, at a phone's size unless a test says otherwise."""

import re
import zipfile

import pypdfium2
import pytest
from browsing import chromium, look, phone
from events import (
    EARLY_LOCK,
    FINISHED,
    enter,
    plant,
    reds,
    review,
    roster,
    sheet,
    state,
    totals,
    two_readings,
)
from playwright.sync_api import expect
from serving import TOKENS, serving

from sheetscan.printing.design import Blank
from sheetscan.rules.findings import Finding, finding
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import all_variants
from sheetscan.tournament.ledger.acts import Place
from sheetscan.tournament.rounds.printout import round_blanks
from sheetscan.tournament.service import Service
from training.synth.staged import marked_paper, save, signed, snapshot

LAPTOP = {"viewport": {"width": 1280, "height": 720}, "device_scale_factor": 1, "is_mobile": False}
PLAYERS = "Anna", "Ben", "Chloé", "<b>Di"


@pytest.fixture(scope="module")
def browser():
    with chromium() as opened:
        yield opened


@pytest.fixture
def page(browser):
    with phone(browser) as tab:
        yield tab


def control(page, name, role="button"):
    return page.get_by_role(role, name=name, exact=True)


def press(page, name, role="button"):
    """By keyboard, which unlike a second tap on one spot needs no pause."""
    expect(page.locator("main[aria-busy=true]")).to_have_count(0)
    target = control(page, name, role)
    expect(target).to_be_enabled()
    target.press("Enter")


def unfold(page, title):
    page.locator("summary", has_text=title).first.press("Enter")


def go(page, screen):
    page.get_by_role("navigation").get_by_role("link", name=screen).press("Enter")


def says(page, text):
    expect(page.locator(".message")).to_contain_text(text)


def downloaded(page, name):
    with page.expect_download() as download:
        press(page, name, "link")
    return download.value.path()


def seat(folder, **wish):
    with Service(folder) as service:
        service.setup.follow_roster()
        service.rounds.seat(plan := service.rounds.plan("mix", **wish))
    return plan.seatings[0]


def doubtful(marked, *unclear):
    why = finding("unclear-marks/faint", "warning", unclear)
    return sheet(marked, doubtful=unclear, photo_findings=(why,))


def test_an_event_from_an_empty_folder_to_a_final_result(page, tmp_path):
    (folder := tmp_path / "cup").mkdir()
    with serving(folder, TOKENS) as address:
        page.goto(f"{address}/?token=for-the-organiser")
        page.get_by_label("One name a line").fill(
            "Qwixx night\n1. Anna\n2. Ben\n3. Chloe\n4. <b>Di"
        )
        page.reload()  # what was typed stays
        expect(page.get_by_label("One name a line")).to_have_value(re.compile("4. <b>Di$"))
        look(page, "setup-empty")
        press(page, "Read the list")
        expect(page.get_by_text("Passed over line 1 (a title): Qwixx night")).to_be_visible()
        look(page, "roster-as-read")
        assert state(folder)["standings"] == []
        page.get_by_label("Title").fill("Spring Cup")
        control(page, "Yes, these play").tap()  # one tap leaves the field and confirms
        expect(page.get_by_role("heading", name="4 players", exact=True)).to_be_visible()
        expect(page.get_by_role("heading", level=1)).to_have_text("Spring Cup")
        page.get_by_label("Rounds before a final").fill("1")
        page.get_by_label("Players per table").fill("2")
        press(page, "On to the rounds", "link")
        says(page, "The options are saved")
        control(page, "Seat round 1, mixed").dblclick()
        expect(page.get_by_text("Round 1: 4 sheets missing")).to_be_visible()
        look(page, "rounds")
        printed = pypdfium2.PdfDocument(downloaded(page, "Print the sheets (PDF)"))
        assert "Chloe" in printed[1].get_textpage().get_text_range()
        with Service(folder) as service:
            (seating,) = service.event().schedule.seatings.values()

        go(page, "Set-up")
        unfold(page, "Respell a name")
        page.get_by_role("combobox", name="Player", exact=True).select_option("Chloe")
        page.get_by_label("New spelling").fill("Chloé")
        press(page, "Rename")
        says(page, "Chloe is now spelled Chloé")

        go(page, "Hand in")
        marks = {"Anna": reds(6), "Ben": EARLY_LOCK, "Chloe": reds(4)}
        blanks = [b for b in round_blanks(seating, all_variants()["classic"]) if b.name in marks]
        papers = [marked_paper(marks[blank.name], blank) for blank in blanks]
        page.get_by_label("Round", exact=True).fill("7")
        photo = save(tmp_path / "table.jpg", snapshot(*papers, size=(2000, 1500)))
        page.set_input_files("#upload-photo", photo)
        expect(page.locator("#handed-in")).to_contain_text("Chloé, round 1")
        look(page, "handed-in")

        go(page, "Review")
        expect(page.get_by_text("This breaks a rule.")).to_be_visible()
        expect(control(page, "Let it stand")).to_be_enabled()
        look(page, "illegal")
        press(page, "Let it stand")
        expect(page.get_by_text("Nothing to review")).to_be_visible()
        page.get_by_role("link", name="<b>Di, Round 1, table").tap()
        look(page, "player")
        page.get_by_label("Total", exact=True).fill("12")
        press(page, "Enter total")
        says(page, "Entered a total of 12")
        unfold(page, "Adjust the points")
        page.get_by_label("Points, such as -5").fill("-5")
        page.get_by_label("Reason").fill("Came late")
        press(page, "Adjust")
        says(page, "-5 points for <b>Di in round 1: Came late")

        go(page, "Rounds")
        page.get_by_label("Players in the final").fill("3")
        press(page, "Seat the final")
        expect(page.get_by_text("Final: 3 sheets missing")).to_be_visible()
        for player, crosses in {"Anna": "2", "Ben": "23", "Chloé": "234"}.items():
            press(page, f"{player} missing", "link")
            unfold(page, "Enter the crosses instead")
            for number in crosses:
                press(page, f"yellow {number}")
            press(page, "Enter this sheet")
            says(page, f"Entered for {player}")
            page.go_back()

        go(page, "Standings")
        press(page, "Close as final")
        expect(page.locator("#standings-heading")).to_have_text("Final standings")
        rows = ["1Chloé16106", "2Ben13103", "3Anna22211", "4<b>Di77*"]
        expect(page.locator("tbody tr")).to_have_text(rows)
        look(page, "final")
        results = downloaded(page, "Results page").read_text("utf-8")
        assert all(text in results for text in ("<h1>Spring Cup", "Final standings", "Came late"))
        with zipfile.ZipFile(downloaded(page, "Results page with pictures (ZIP)")) as archive:
            assert len(archive.namelist()) == 4
        press(page, "Add up a season", "link")
        page.get_by_label("cup").check()
        press(page, "Add up")
        expect(page.locator("tbody tr").first).to_have_text("1Anna2121")
        look(page, "season")
    assert state(folder)["final"]


def test_a_hand_in_survives_retries_a_reload_and_a_wrong_name(page, tmp_path):
    attempts = []

    def flaky(route):
        attempts.append(route)
        if len(attempts) == 1:
            route.fulfill(status=503)
        elif len(attempts) == 2:  # the server gets the photo, and the phone never hears of it
            photo = {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": FINISHED.read_bytes()}
            fields = {"photo": photo, "round": "1", "player": "Anna"}
            assert page.request.post(route.request.url, multipart=fields).ok
            route.abort()
        else:
            route.continue_()

    def hand_in(number, player):
        page.locator("#seat").get_by_label("Round").fill(number)
        page.locator("#seat").get_by_label("Player").fill(player)
        page.set_input_files("#upload-photo", FINISHED)

    seat(roster(tmp_path, *PLAYERS))
    with serving(tmp_path, TOKENS) as address:
        page.route("**/page/upload", flaky)
        page.goto(f"{address}/?token=for-players")
        hand_in("1", "Anna")
        expect(page.locator("#handed-in li")).to_contain_text("Anna, round 1, table 1")
        assert (len(attempts), "token" in page.url) == (3, False)
        expect(page.get_by_role("link", name="Review")).to_be_hidden()
        hand_in("22", "Ben")
        expect(page.locator(".alert")).to_contain_text("Not handed in: finished.jpg. There is no")
        page.locator(".alert").get_by_label("Round").fill("1")  # the photo and the name are kept
        look(page, "refused")
        press(page, "Send again")
        expect(page.locator("#handed-in li")).to_contain_text("Ben, round 1")
        expect(page.locator(".alert")).to_have_count(0)
        page.reload()
        unfold(page, "Wrong player or round?")
        for player in ("Chloé", "Ben"):
            page.locator("#handed-in").get_by_label("Player").select_option(player)
            press(page, "Save")
            expect(page.locator("#handed-in li")).to_contain_text(f"{player}, round 1")
        page.locator("#handed-in li a").tap()
        expect(page.locator(".mark.crossed")).to_have_count(21)
        expect(control(page, "Void it")).to_be_hidden()
        look(page, "evidence-for-a-player")
        go(page, "Standings")
        expect(page.locator("tbody tr").first).to_have_text("1Ben6262")
        expect(page.get_by_text("Round 1, missing: Anna (table 1)")).to_be_visible()
    assert len(list(tmp_path.rglob("*.jpg"))) == 1


def test_a_zip_file_keeps_its_receipt(page, tmp_path):
    with zipfile.ZipFile(photos := tmp_path / "Round 1.zip", "w") as archive:
        archive.write(FINISHED, "Anna.jpg")
    with serving(roster(tmp_path / "cup", *PLAYERS)) as address:
        page.goto(f"{address}/#upload")
        page.set_input_files("#upload-photo", photos)
        for _ in range(2):
            expect(page.locator("#handed-in")).to_contain_text("Round 1.zip. Pictures in it: 1.")
            page.reload()


def test_a_bad_option_is_told_and_costs_no_other(page, tmp_path):
    with serving(tmp_path) as address:
        page.goto(address)
        page.get_by_role("textbox", name="Place points").fill("1-3-5")
        unfold(page, "Variants and house rule")
        says(page, "start with the winner's points")
        page.get_by_role("combobox", name="Round 2").select_option("longo")
        says(page, "The options are saved")
    with Service(tmp_path) as service:
        settings = service.event().settings
    assert (settings.placings, settings.variants) == ([], {"2": "longo"})


def test_one_screen_gives_each_pad_of_a_table_to_a_player(page, tmp_path):
    table = seat(roster(tmp_path / "cup", *PLAYERS), table_size=2).tables[1]
    papers = [marked_paper(reds(count), seed=5) for count in (3, 5)]
    photo = save(tmp_path / "table.jpg", snapshot(*papers, size=(1800, 1350)))
    with serving(tmp_path / "cup", TOKENS) as address:
        page.goto(f"{address}/?token=for-players")
        page.set_input_files("#upload-photo", photo)
        page.get_by_label("(6 points)").select_option(table[0])
        offered = page.get_by_label("(15 points)").locator("optgroup[label='At table 2'] option")
        expect(offered).to_have_text(table)
        expect(page.get_by_label("(15 points)")).to_have_value(table[1])  # the only one left
        page.get_by_label("(15 points)").select_option(table[0])
        press(page, "Save")
        says(page, "is named for two of the sheets")
        page.get_by_label("(15 points)").select_option(table[1])
        page.reload()  # the picks stay
        expect(page.locator(".owner svg")).to_have_count(2)
        look(page, "owners")
        press(page, "Save")
        expect(page.locator("#handed-in h3")).to_have_text("Handed in")
    assert [totals(state(tmp_path / "cup"))[player] for player in table] == [6, 15]


def test_no_stray_key_or_second_tap_decides_anything(page, tmp_path):
    plant(tmp_path, "IMG_1.jpg", doubtful(reds(3), "green-7", "green-6", "blue-9"))
    with serving(tmp_path) as address:
        page.goto(f"{address}/#review")
        question = page.locator(".asking")
        question.get_by_label("Round").fill("1")
        question.get_by_label("Player").fill("Anna")
        look(page, "assign")
        question.get_by_label("Player").press("Enter")
        page.keyboard.type(" vanya vanya vanya", delay=90)
        expect(question).to_contain_text("Is green 7 crossed?")
        expect(control(page, "Yes")).to_be_enabled()
        for part in (page.get_by_text("Unclear whether").first, control(page, "Yes")):
            expect(part).to_be_in_viewport(ratio=1)
        look(page, "doubt")
        spot = control(page, "Yes").bounding_box()
        for pause in (0, 120, 330):
            page.wait_for_timeout(pause)
            page.touchscreen.tap(spot["x"] + 20, spot["y"] + 20)
        expect(question).to_contain_text("Is green 6 crossed?")
        expect(control(page, "No")).to_be_enabled()
        page.keyboard.press("n")
        expect(question).to_contain_text("Is blue 9 crossed?")

        enter(tmp_path, "Ben", 1, 2)  # somebody else's step, which is later
        press(page, "Undo my last step")
        says(page, "Undone: Sheet #1, Anna, round 1: Empty: green 6")
        expect(question).to_contain_text("Is green 6 crossed?")
    log = [(each["action"], bool(each["undone_by"])) for each in state(tmp_path)["decisions"]]
    assert log == [("assign", False), ("boxes", False), ("boxes", True), ("enter", False)]


def test_many_doubts_take_one_answer(page, tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", doubtful(reds(3), "red-3", "green-6", "blue-9"))
    assert "read as empty: green-6 blue-9" in review(tmp_path, "list")
    with serving(tmp_path) as address:
        page.goto(f"{address}/#review")
        unfold(page, "Answer for all 3 at once")
        expect(page.get_by_text("Read as empty: green 6, blue 9")).to_be_visible()
        press(page, "All of these are right")
        expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert totals(state(tmp_path)) == {"Anna": 6}


def test_two_games_that_cannot_be_told_apart_are_not_asked_box_by_box(page, tmp_path):
    why = Finding("two-games", "warning", ("red-2",), "This sheet seems to hold two games.")
    plant(tmp_path, "round-1/Anna.jpg", sheet(reds(4), doubtful=why.boxes, photo_findings=(why,)))
    assert "take the other game's marks off" in review(tmp_path, "list")
    with serving(tmp_path) as address:
        page.goto(f"{address}/#review")
        expect(page.get_by_text("Are all the outlined marks from this game?")).to_be_visible()
        press(page, "No")
        press(page, "red 5")
        press(page, "The marks are right now: 6")
        expect(page.get_by_text("Nothing to review")).to_be_visible()


def test_duplicates_readings_and_unread_things(page, tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", sheet(reds(3)))
    plant(tmp_path, "round-1/Anna (2).jpg", sheet(reds(4)))
    corners = ((20, 20), (300, 20), (300, 120), (20, 120))
    plant(tmp_path, "round-1/Ben.jpg", two_readings(), unread=(corners,))
    with serving(tmp_path) as address:
        page.goto(f"{address}/#review")
        expect(control(page, "Keep #2")).to_be_enabled()
        expect(page.locator(".side-by-side svg")).to_have_count(2)
        left, right = (each.bounding_box() for each in page.locator(".side-by-side svg").all())
        assert (left["y"], left["x"] + left["width"] < right["x"]) == (right["y"], True)
        look(page, "duplicates")
        press(page, "Keep #2")
        expect(control(page, "The slashes count 21")).to_be_enabled()
        look(page, "two-readings")
        press(page, "The slashes are skipped numbers 6")
        expect(page.get_by_text("1 to review")).to_be_visible()
        look(page, "unread")
        assert state(tmp_path)["provisional"]
        press(page, "Dismiss")
        expect(page.get_by_text("Nothing to review")).to_be_visible()
        page.goto(f"{address}/#sheet/1")
        expect(page.locator("article .status")).to_have_text("Void")
        press(page, "Restore")
        expect(page.locator("article .status")).to_have_text("Duplicate")
        page.goto(f"{address}/#log")
        look(page, "log")
        press(page, "Undo: Sheet #1, Anna, round 1: Restored the sheet")
        says(page, "Undone")
    event = state(tmp_path)
    assert (totals(event), event["provisional"]) == ({"Anna": 10, "Ben": 6}, False)


def test_boxes_stay_in_place_when_the_variant_changes(page, tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", sheet(["red-2"]))
    with serving(tmp_path) as address:
        page.goto(f"{address}/#sheet/1")
        frame = page.locator(".mark.crossed polygon")
        place = frame.get_attribute("points")
        unfold(page, "Change the variant")
        page.get_by_role("combobox", name="Variant").select_option("mixx_b ")
        press(page, "Change")
        expect(page.get_by_text("Crossed: red 10")).to_be_attached()
        expect(frame).to_have_attribute("points", place)
        unfold(page, "Correct the marks")
        press(page, "red 6")
        expect(page.locator(".total b")).to_have_text("3")
        expect(control(page, "red 6, corrected")).to_be_focused()
        look(page, "evidence")
        with zipfile.ZipFile(downloaded(page, "As a test case")) as case:
            assert b'["red-10", "red-6"]' in case.read("truth.json")

        page.context.set_offline(True)
        press(page, "red 2")
        says(page, "No connection")
        page.context.set_offline(False)
        says(page, "The connection is back. Your last step may be lost")
        expect(page.get_by_text("Not up to date")).to_be_hidden()
        expect(page.locator(".total b")).to_have_text("3")


def test_seats_change_by_hand_and_a_bad_roster_shows(browser, tmp_path):
    seating = seat(roster(tmp_path, *PLAYERS), table_size=2)
    (first, second), (third, fourth) = seating.tables
    with serving(tmp_path, watch=True) as address, phone(browser, **LAPTOP) as page:
        page.goto(address)
        press(page, f"{first} missing", "link")
        page.get_by_label("Swap with").select_option(third)
        press(page, "Swap seats")
        says(page, "swapped seats")
        go(page, "Rounds")
        unfold(page, "Who plays")
        page.get_by_label("A late arrival's name").fill("Eve")
        press(page, "Add")
        expect(page.get_by_text("Who plays: 5 of 5")).to_be_visible()
        expect(page.locator("main[aria-busy=true]")).to_have_count(0)
        page.get_by_role("checkbox", name="Ben").press("Space")
        expect(page.get_by_text("Who plays: 4 of 5")).to_be_visible()
        look(page, "rounds-on-a-laptop")
        lines = {
            "name": "seats.csv",
            "mimeType": "text/csv",
            "buffer": "Anna;Eve\nChloé;<b>Di".encode(),
        }
        expect(page.locator("main[aria-busy=true]")).to_have_count(0)
        page.get_by_label("Seat from a file").set_input_files(lines)
        says(page, "Seated round 2")
        roster(tmp_path, "Anna", "anna")
        expect(page.get_by_role("alert")).to_contain_text("two players are called")
    assert [each["tables"] for each in state(tmp_path)["seatings"]] == [
        [[third, second], [first, fourth]],
        [["Anna", "Eve"], ["Chloé", "<b>Di"]],
    ]


@pytest.mark.parametrize(("size", "rounds"), [((1280, 720), 2), ((1024, 768), 14)])
def test_the_projector_pages_through_every_player(browser, tmp_path, size, rounds):
    players = [f"Annemarie von Player {n}" for n in range(1, 41)]
    with Service(roster(tmp_path, *players)) as service:
        service.setup.follow_roster()
        for number in range(1, rounds + 1):
            service.referee.enter_total(Place(number, 1, players[number]), 100 + number)
    screen = LAPTOP | {"viewport": dict(zip(("width", "height"), size, strict=True))}
    with serving(tmp_path) as address, phone(browser, **screen) as page:
        page.clock.install()
        page.goto(f"{address}/#projector")
        counter, shown = page.get_by_role("button", name="Page"), []
        pages = int(counter.inner_text().split()[-1])
        for number in range(1, pages + 1):
            expect(counter).to_have_text(f"Page {number} of {pages}")
            shown += page.locator("tbody th").all_inner_texts()
            expect(page.locator("tbody tr").last).to_be_in_viewport(ratio=0.99)
            assert page.locator("tbody th").first.evaluate("th => th.scrollWidth <= th.clientWidth")
            assert page.evaluate("document.documentElement.scrollHeight") <= size[1]
            page.clock.fast_forward(10_000)
        assert sorted(shown) == sorted(players)
        look(page, f"projector-{size[0]}")


def test_one_tap_files_a_photo_of_signed_pads(page, tmp_path):
    seat(cup := roster(tmp_path, "Anna", "Dario", "Greta"))
    papers = [marked_paper(reds(count), Blank(Label("classic")), seed=count) for count in (3, 4, 5)]
    save(
        cup / "IMG_1.jpg",
        snapshot(
            signed(papers[0], "Greta"), papers[1], signed(papers[2], "Anna"), size=(2000, 1500)
        ),
    )
    state(cup)
    with serving(cup) as address:
        page.goto(f"{address}/#review")
        expect(page.get_by_text("A guess: the only one left")).to_be_visible()
        expect(page.get_by_alt_text("The written name")).to_have_count(2)
        look(page, "signed-pads")
        press(page, "Assign")
        expect(page.get_by_text("Nothing to review")).to_be_visible()
    assert totals(state(cup)) == {"Anna": 15, "Dario": 10, "Greta": 6}


def test_undo_my_last_step_takes_back_a_deduction_and_says_so(page, tmp_path):
    plant(tmp_path, "round-1/Anna.jpg", doubtful(reds(3), "green-7", "blue-9"))
    with serving(tmp_path) as address:
        page.goto(f"{address}/#review")
        unfold(page, "Give a reason")
        page.get_by_label("Why you decide so").fill("Seen on paper")
        press(page, "Yes")
        says(page, "Crossed: green 7. Seen on paper")
        unfold(page, "Adjust the points")
        page.get_by_label("Points, such as -5").fill("-5")
        page.get_by_label("Reason, shown").fill("Late")
        press(page, "Adjust")
        expect(page.locator(".heading")).to_contain_text("to 2")
        page.reload()
        press(page, "Undo my last step")
        says(page, "Undone: -5 points for Anna")
    assert totals(state(tmp_path)) == {"Anna": 7}


def test_gone_photos_a_changed_roster_and_a_tie_for_the_final_are_asked(page, tmp_path):
    state(roster(tmp_path, "Anna", "Ben", "Lena"))
    for name, crosses in (("Anna", 5), ("Ben", 3), ("Lena", 3)):
        plant(tmp_path, f"round-1/{name}.jpg", sheet(reds(crosses)))
    state(tmp_path)
    (tmp_path / "round-1/Anna.jpg").unlink()
    state(roster(tmp_path, "Anna", "Ben", "Lene"))
    with serving(tmp_path) as address:
        page.goto(f"{address}/#review")
        expect(control(page, "Confirm the result")).to_be_enabled()
        look(page, "gone")
        press(page, "Confirm the result")
        page.get_by_label("The same person as").select_option("Lene")
        press(page, "Rename")
        expect(page.get_by_text("Nothing to review")).to_be_visible()
        go(page, "Rounds")
        unfold(page, "Or seat a final")
        page.get_by_label("Players in the final").fill("2")
        press(page, "Seat the final")
        page.locator("form", has_text="These players tie").get_by_label("Lene").check()
        look(page, "tie")
        press(page, "Seat these")
        expect(page.get_by_text("Final: 2 sheets missing")).to_be_visible()
    assert state(tmp_path)["seatings"][0]["tables"] == [["Anna", "Lene"]]


def test_an_expired_link_keeps_the_photo_and_a_player_finds_their_sheet(page, tmp_path):
    with serving(roster(tmp_path, "Anna"), TOKENS) as address:
        page.goto(f"{address}/?token=for-players")
        page.locator("#seat").get_by_label("Round").fill("1")
        page.locator("#seat").get_by_label("Player").fill("Anna")
        page.context.clear_cookies()
        page.set_input_files("#upload-photo", FINISHED)
        expect(page.get_by_text("The photo is kept till then")).to_be_visible()
        page.goto(f"{address}/?token=for-players")
        expect(page.locator("#handed-in li")).to_contain_text("Anna, round 1")
        go(page, "Standings")
        press(page, "Anna", "link")
        expect(page.get_by_text("Statistics")).to_be_visible()
        look(page, "results")
        page.locator(".list a").tap()
        expect(page.locator(".mark.crossed")).to_have_count(21)


@pytest.mark.parametrize(
    ("locale", "texts"),
    [
        ("de-AT", ("1 zu prüfen", "Ist Grün 7 angekreuzt?")),
        ("nl", ("1 te controleren", "Is groen 7")),
    ],
)
def test_the_page_speaks_the_browser_s_language(browser, tmp_path, locale, texts):
    plant(tmp_path, "round-1/Anna.jpg", doubtful(reds(3), "green-7"))
    with serving(tmp_path) as address, phone(browser, locale=locale) as page:
        page.goto(f"{address}/#review")
        for text in texts:
            expect(page.get_by_role("heading", name=text)).to_be_visible()
        look(page, f"review-{locale}")
