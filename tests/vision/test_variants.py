"""Printing, recognising and learning sheets."""

import json
import random

import pypdfium2
import pytest
from conftest import FINISHED, boxes, codes, invoke, json_lines
from hypothesis import given
from hypothesis import strategies as st

from sheetscan import SheetscanError, check, scan
from sheetscan.printing.design import Blank
from sheetscan.printing.geometry import geometry
from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.qr_label import Label, Seat, parse_label
from sheetscan.rules.variants import all_variants
from sheetscan.vision.template.model import load_template, parse_template
from training.synth.canvas import Rect
from training.synth.games import played_marks
from training.synth.staged import marked_paper, neat_hand, save, snapshot

VARIANTS = all_variants()
LAYOUTS = [
    (key, letter) for key, rules in list(VARIANTS.items())[:9] for letter in rules.letters or [None]
]
WHITE, GREY = (255, 255, 255), (90, 90, 90)


def played(key, letter):
    return played_marks(random.Random(f"{key} {letter}"), VARIANTS[key], letter)


@pytest.mark.parametrize(("key", "letter"), LAYOUTS)
def test_print_play_photograph_score(key, letter):
    marks = played(key, letter)
    (sheet,) = scan(snapshot(marked_paper(marks, Blank(Label(key, letter))), size=(1400, 1050)))
    assert (sheet.variant, sheet.letter, set(sheet.marked)) == (key, letter, marks)
    assert (sheet.status, sheet.template) == ("ok", f"{key}-sheetscan")
    assert sheet.score == check(marks, key, letter=letter).score


@pytest.mark.parametrize(
    ("key", "letter"),
    [
        ("mixx_a", None),
        ("mixx_b", None),
        ("big_points", None),
        *(("connected_chain", c) for c in "AD"),
    ],
)
def test_shop_pads_are_recognised_without_a_qr_code(key, letter):
    marks = played(key, letter)
    (sheet,) = scan(snapshot(marked_paper(marks, key, seed=1, letter=letter)))
    assert (sheet.variant, sheet.letter, set(sheet.marked)) == (key, letter, marks)
    assert set(codes(sheet)) <= {"unclear-marks"}


@pytest.mark.parametrize(
    ("key", "letter"),
    [("bonus_a", None), ("bonus_b", None), ("connected_steps", "C"), ("longo", None)],
)
def test_unconfirmed_pads_go_to_review_until_they_are_named(key, letter):
    marks = played(key, letter)
    photo = snapshot(marked_paper(marks, key, seed=1, letter=letter))
    (unaided,), (named,) = scan(photo), scan(photo, variant=key)
    assert (unaided.status, codes(unaided)[0]) == ("review", "unknown-layout")
    assert "--variant" in unaided.findings[0].message
    assert (set(named.marked), named.letter) == (marks, letter)
    assert set(codes(named)) <= {"unclear-marks"}


def without_qr_code():
    paper = marked_paper([], Blank(Label("classic")))
    paper.canvas.box(Rect(10.75, 6.75, 1.7, 1.7), 0, WHITE)
    return paper


@pytest.mark.parametrize(("colour", "width"), [((20, 20, 20), 0.05), ((140, 40, 160), 0.09)])
def test_frames_of_any_colour_are_not_scored_as_classic(colour, width):
    paper = without_qr_code()
    assert scan(snapshot(paper))[0].status == "ok"
    for box in boxes(red="4 8", yellow="2 6 10", green="12 5", blue="9 3"):
        paper.canvas.line(paper.boxes[box].outline(0.1), colour, width, closed=True)
    assert codes(scan(snapshot(paper))[0]) == ["unknown-layout"]


def test_the_wrong_variant_is_not_taken_on_trust():
    (sheet,) = scan(snapshot(marked_paper(boxes(red="2"), "mixx_b", seed=1)), variant="classic")
    assert "unknown-layout" in codes(sheet)


def test_the_letter_can_be_overridden(tmp_path):
    photo = save(
        tmp_path / "a.jpg", snapshot(marked_paper([], Blank(Label("connected_steps", "A"))))
    )
    (line,) = json_lines(invoke("score", "--json", "--letter", "e", photo).stdout)
    assert line["sheets"][0]["letter"] == "E"


@pytest.mark.parametrize(("paper", "points"), [("a4", {595, 842}), ("Letter", {612, 792})])
def test_the_pdf_is_vector_and_every_sheet_on_it_is_read(tmp_path, paper, points):
    out = tmp_path / "sheets.pdf"
    invoke("print", "--out", out, "--variant", "chain", "--paper", paper, "--per-page", 6)
    (page,) = pypdfium2.PdfDocument(out.read_bytes())
    assert set(map(round, page.get_size())) == points
    assert not any(isinstance(item, pypdfium2.PdfImage) for item in page.get_objects())
    grey = page.render(scale=3, grayscale=True).to_numpy()
    for sheets in (scan(out), scan(grey.reshape(grey.shape[:2]))):
        assert [(s.letter, s.marked, s.status) for s in sheets] == [(c, (), "ok") for c in "ABCDEA"]


def test_labels_of_format_1_stay_readable():
    assert parse_label("SS1/KB/ABC234/5/12") == Label("connected_chain", "B", Seat("ABC234", 5, 12))
    printed = [
        parse_label(f"SS1/{code}") for code in ["C", "M", "N", "P", "L", "SA", "KA", "A", "B"]
    ]
    assert [label.variant for label in printed] == list(VARIANTS)[:9]


@given(
    st.text() | st.from_regex(r"SS[12]/[A-Z]{1,2}(/[A-Z2-7]{6}/[1-9]\d?/[1-9])?", fullmatch=True)
)
def test_any_qr_text_is_ours_or_ignored(text):
    label = parse_label(text)
    assert label is None or str(label) == text


def home_made(marks=()):
    """Red runs backwards, and the penalty boxes lie far below everything else."""
    paper, hand = marked_paper([], Blank(Label("classic"))), neat_hand()
    canvas = paper.canvas
    canvas.box(Rect(10.4, 6.2, 3.1, 3.2), 0, WHITE)
    canvas.pixels = canvas.pixels[[*range(len(canvas.pixels)), *[-1] * 260]]
    for n in range(11):
        paper.boxes[f"red-{12 - n}"] = Rect(n, 0, 0.88, 0.92)
        canvas.box(Rect(n, 0, 0.8, 0.8), 0.1, (253, 240, 240))
        canvas.text(str(12 - n), Rect(n, 0, 0.7, 0.45), "", (160, 20, 30))
    for n, box in enumerate(PENALTIES):
        paper.boxes[box] = Rect(3 + n, 10.2, 0.7, 0.7)
        canvas.box(paper.boxes[box], 0.05, WHITE, GREY, 0.05)
    for box in marks:
        hand.mark(paper, paper.boxes[box])
    return paper


def test_a_learned_template_finds_number_order_and_far_penalties(tmp_path):
    blank, out = save(tmp_path / "blank.jpg", home_made().canvas.pixels), tmp_path / "mine.json"
    invoke("template", "learn", blank, "--variant", "classic", "--out", out)
    assert load_template(out).rules.rows[0].numbers == tuple(range(12, 1, -1))
    assert len(load_template(out).totals) == 6
    assert (tmp_path / "mine.preview.jpg").exists()
    marks = boxes(red="12 11 9 7 5 2 lock", penalty="1 2")
    photo = save(tmp_path / "game.jpg", snapshot(home_made(marks), size=(1300, 1300)))
    assert scan(photo)[0].status == "review"
    (sheet,) = json_lines(invoke("score", "--json", "--template", out, photo).stdout)[0]["sheets"]
    assert (sheet["marked"], sheet["score"]["total"], sheet["status"]) == (marks, 18, "ok")
    assert sheet["template"] == "mine"


def test_a_used_sheet_is_no_blank(tmp_path):
    photo = save(tmp_path / "used.jpg", snapshot(marked_paper(FINISHED)))
    with pytest.raises(SheetscanError, match=r"used\.jpg.*has marks"):
        invoke("template", "learn", photo, "--out", tmp_path / "t.json")


def classic_template():
    return json.loads(geometry(VARIANTS["classic"]).template.to_json())


@pytest.mark.parametrize(
    ("path", "value", "named"),
    [
        (["format"], 2, '"format"'),
        (["variant"], "chess", '"variant"'),
        (["colour"], 1, '"colour"'),
        (["boxes", "red-7"], [1, 2, 3], '"boxes.red-7"'),
        (["boxes", "red-lock"], [-5, 0, 1, 1], '"boxes.red-lock"'),
        (["boxes", "pink-2"], [1, 2, 3, 4], '"boxes.pink-2"'),
        (["totals", "total"], [1, 2, 0, 4], '"totals.total"'),
    ],
)
def test_a_bad_template_names_the_field(tmp_path, path, value, named):
    data = classic_template()
    (data[path[0]] if path[1:] else data)[path[-1]] = value
    (tmp_path / "t.json").write_text(json.dumps(data), encoding="utf-8-sig")
    with pytest.raises(SheetscanError, match=rf"t\.json.*{named}"):
        load_template(tmp_path / "t.json")


JSON = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from([*classic_template(), "letter", "red-2", "blue-lock"]), JSON)
def test_any_value_in_a_template_is_taken_or_named(key, value):
    data = classic_template()
    (data["boxes"] if "-" in key else data)[key] = value
    try:
        assert parse_template(data).frame.shape == (4, 2)
    except SheetscanError as error:
        assert '"' in str(error)


def test_another_editions_template_is_not_taken_on_trust(tmp_path, finished):
    data = classic_template()
    for box in PENALTIES:
        data["boxes"][box][0] -= 6
    (tmp_path / "t.json").write_text(json.dumps(data))
    (line,) = json_lines(
        invoke("score", "--json", "--template", tmp_path / "t.json", finished).stdout
    )
    assert "unknown-layout" in [finding["code"] for finding in line["sheets"][0]["findings"]]
