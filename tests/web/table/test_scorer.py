"""The table page's scorer, without a page."""

import json
import subprocess
import sys

import pytest
from conftest import FINISHED, boxes

from sheetscan.errors import SheetscanError, UsageError
from sheetscan.inputs.load import open_pages
from sheetscan.printing.design import Blank
from sheetscan.rules.checks import check
from sheetscan.rules.findings import finding
from sheetscan.rules.qr_label import Label
from sheetscan.rules.record import to_record
from sheetscan.rules.sheet import Reading, Sheet
from sheetscan.rules.variants import all_variants, find_variant
from sheetscan.rules.wording import LANGUAGES
from sheetscan.web.scorer.games import call
from sheetscan.web.scorer.photos import read_photo
from training.synth.staged import cover, marked_paper, snapshot


def stored(marked=FINISHED, variant="classic", read=None, record=None, photo=None, **said):
    record = record or to_record(
        Sheet(rules=find_variant(variant), marked=tuple(marked), **read or {})
    )
    nothing = {"answers": {}, "reading": None, "letter": None, "standing": [], "checked": False}
    scans = [{"record": record, "picture": "a", "photo": photo}]
    return {"player": "Anna", "scans": scans, "boxByBox": False, "unlike": [], **nothing, **said}


def judge(*sheets, **fields):
    game = {"language": "en", "variant": None, "usual": None, "lockAfter": None, "complete": False}
    game |= fields
    return json.loads(json.dumps(call("judge", json.loads(json.dumps(game | {"sheets": sheets})))))


def judged(sheet, **fields):
    return judge(sheet, **fields)["sheets"][0]


def boxes_of(view):
    return [box for line in view["lines"] for box in line["boxes"]]


@pytest.mark.parametrize("variant", all_variants())
def test_every_box_of_every_variant_can_be_set(variant):
    rules = find_variant(variant)
    marked = rules.boxes[::3]
    said = {"answers": dict.fromkeys(marked, True), "letter": "B"}
    for language in LANGUAGES:
        view = judged(stored((), variant, **said), language=language)
        assert sorted(box["id"] for box in boxes_of(view)) == sorted(rules.boxes)
        assert {box["id"] for box in boxes_of(view) if box["crossed"]} == set(marked)
        assert view["total"] == check(marked, variant, letter="B").score.total
    assert judged(stored(scans=[], **said), variant=variant)["total"] == view["total"]


@pytest.mark.parametrize("variant", all_variants())
def test_any_sheet_can_be_put_under_any_variant(variant):
    rules = find_variant(variant)
    for other in all_variants().values():
        view = judged(stored(rules.boxes[::3], variant), variant=other.key)
        assert view["variant"] == (other.key if other.columns == rules.columns else variant)
        assert len({box["id"] for box in boxes_of(view)}) == len(boxes_of(view))


def test_an_answer_stays_in_its_place_under_another_variant():
    view = judged(stored((), answers={"red-2": True}), variant="mixx_b")
    assert [box["name"] for box in boxes_of(view) if box["crossed"]] == ["red 10"]


def test_boxes_that_were_never_read_are_asked_for():
    assert judged(stored(), variant="lucky_15")["questions"] == [{"kind": "variant", "boxes": 4}]
    view = judged(stored(boxByBox=True), variant="lucky_15")
    assert [question["box"] for question in view["questions"]] == boxes(track="1 2 3 4")
    assert view["status"] == "review"


def test_the_variant_of_the_game_before_does_not_overrule_a_sheet():
    for variant in all_variants():
        view = judged(stored(), usual=variant)
        assert (view["variant"], view["total"], view["questions"]) == ("classic", 62, [])
    assert judged(stored(scans=[]), usual="longo")["variant"] == "longo"


def test_advice_to_retake_comes_before_the_boxes():
    unclear = FINISHED[:9]
    findings = (
        finding("poor-photo/blurred", "warning"),
        finding("unclear-marks/faint", "warning", unclear),
    )
    read = {"doubtful": unclear, "photo_findings": findings}
    (advice,) = judged(stored(read=read))["questions"]
    assert (advice["kind"], advice["boxes"]) == ("retake", 9) and "blurred" in advice["why"][0]
    assert [q["box"] for q in judged(stored(read=read, boxByBox=True))["questions"]] == [*unclear]


def test_no_message_has_an_empty_list():
    circle = find_variant("big_points").groups[0].ids[:1]
    read = {
        "doubtful": circle,
        "photo_findings": (finding("hidden-boxes/covered", "warning", circle),),
    }
    view = judged(stored(variant="big_points", read=read), variant="classic")
    assert (view["status"], view["questions"], view["findings"]) == ("ok", [], [])


def test_double_cells_and_the_bonus_bar_look_as_on_the_paper():
    doubles = [box["caption"] or "" for box in boxes_of(judged(stored((), "double_b")))]
    assert sum(caption.endswith("\N{MULTIPLICATION SIGN}2") for caption in doubles) == 16
    (bar,) = (line for line in judged(stored((), "bonus_a"))["lines"] if line["key"] == "bar")
    assert all(box["colour"] for box in bar["boxes"])


def test_confirming_the_marks_answers_no_box():
    hidden = finding("hidden-boxes/covered", "warning", ["red-4"])
    read = {"doubtful": ("red-4",), "photo_findings": (hidden,), "written": {"total": 1}}
    assert judged(stored(read=read, checked=True))["status"] == "review"
    assert judged(stored(read=read, checked=True, answers={"red-4": False}))["status"] == "ok"


def test_a_single_answer_outranks_the_chosen_reading():
    readings = Reading("skipped", FINISHED), Reading("count", (*FINISHED, "blue-11", "blue-10"))
    read = {"readings": readings, "doubtful": ("blue-11", "blue-10")}
    view = judged(stored(read=read, reading="count", answers={"blue-10": False}))
    assert (view["total"], view["questions"]) == (66, [])


def test_two_games_that_cannot_be_told_apart_are_not_settled_box_by_box():
    shared = ("red-2", "red-3")
    read = {"doubtful": shared, "photo_findings": (finding("two-games", "warning", shared),)}
    for answers in ({}, dict.fromkeys(shared, True)):
        (question,) = judged(stored(read=read, answers=answers))["questions"]
        assert question["twoGames"] and "two games" in question["why"][0]
    view = judged(stored(read=read, answers={"blue-6": False}, checked=True))
    assert (view["status"], view["total"]) == ("ok", 59)


def test_what_concerns_the_table_is_said_once():
    game = judge(stored(), stored(boxes(red="2"), player="Ben"), complete=True)
    assert [each["code"] for each in game["findings"]].count("no-end-condition") == 1
    assert [sheet["findings"] for sheet in game["sheets"]] == [[], []]


@pytest.mark.parametrize("damage", [{"record": {"marked": []}}, {"answers": 3}, {"standing": None}])
def test_a_damaged_game_is_refused(damage):
    with pytest.raises(UsageError):
        judge(stored(**damage))


def test_too_many_sheets_are_refused():
    with pytest.raises(SheetscanError, match="at most 24 sheets"):
        judge(*[stored()] * 27)


def test_a_photos_findings_are_translated_and_give_no_advice_for_the_command_line():
    paper = cover(marked_paper(FINISHED, Blank(Label("classic"))), "green-9")
    cut_off = snapshot(paper)[:560]
    (found,) = read_photo(open_pages(cut_off), None, None)["sheets"]
    english, german = (
        [
            why
            for q in judged(stored(record=found["record"]), language=language)["questions"]
            for why in q["why"]
        ]
        for language in ("en", "de")
    )
    assert english and set(english).isdisjoint(german)
    assert not any("--" in text or "etake" in text for text in english)


def test_the_scorer_needs_nothing_of_the_server():
    absent = "['fastapi', 'pydantic', 'PIL', 'rich', 'scipy', 'skimage', 'typer']"
    code = f"import sys; sys.modules |= dict.fromkeys({absent}); import sheetscan.web.scorer.games"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_names_of_variants_in_findings_are_translated():
    either = finding("unknown-layout/either", "warning", name="Classic", other="Mixx A")
    sheets = stored(read={"photo_findings": (either,)}), stored((), "big_points", player="Ben")
    game = judge(*sheets, language="de")
    assert "„Klassisch“ oder von „Gemixxt A“" in game["sheets"][0]["questions"][0]["why"][0]
    assert game["findings"][0]["text"].endswith("Klassisch, Big Points.")
