"""Recognising variants."""

import random

import pypdfium2
import pytest
from conftest import boxes, codes, invoke, json_lines
from hypothesis import given
from hypothesis import strategies as st

from sheetscan import scan
from sheetscan.printing.design import Blank
from sheetscan.rules.checks import judge
from sheetscan.rules.qr_label import Label, Seat, parse_label
from sheetscan.rules.variants import all_variants
from sheetscan.vision.platform.imaging import jpeg
from training.synth.canvas import Rect
from training.synth.cases import SUITES
from training.synth.edition import invent_edition
from training.synth.games import played_marks
from training.synth.materials import Materials
from training.synth.rng import Rng
from training.synth.staged import marked_paper, neat_hand, save, snapshot

VARIANTS = all_variants()
LAYOUTS = [(key, letter) for key, rules in VARIANTS.items() for letter in rules.letters or [None]]
WHITE = 255, 255, 255


def played(key, letter):
    return played_marks(random.Random(f"{key} {letter}"), VARIANTS[key], letter)


@pytest.mark.parametrize(("key", "letter"), LAYOUTS)
def test_print_play_photograph_score(key, letter):
    blank = Blank(Label(key, letter))
    marks = played_marks(random.Random(f"{key} {letter}"), blank.variant, letter)
    (sheet,) = scan(snapshot(marked_paper(marks, blank), size=(1400, 1050)))
    assert (sheet.variant, sheet.letter, set(sheet.marked)) == (key, letter, marks)
    assert (sheet.status, sheet.template) == ("ok", f"{key}-sheetscan")
    assert sheet.score == judge(marks, blank.variant, None, letter).score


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
    [
        ("bonus_a", None),
        ("bonus_b", None),
        ("connected_steps", "C"),
        ("longo", None),
        ("double_a", None),
        ("double_b", None),
        ("x_change", None),
        ("lucky_15", None),
    ],
)
def test_unconfirmed_pads_go_to_review_until_they_are_named(key, letter):
    marks = played(key, letter)
    photo = snapshot(marked_paper(marks, key, seed=1, letter=letter))
    (unaided,), (named,) = scan(photo), scan(photo, variant=key)
    assert (unaided.status, codes(unaided)[0]) == ("review", "unknown-layout")
    assert "--variant" in unaided.findings[0].message
    assert (set(named.marked), named.letter) == (marks, letter)
    assert set(codes(named)) <= {"unclear-marks", "unfamiliar-marks", "half-double"}


def test_double_cells_are_taken_from_the_print():
    cells = boxes(red="3 5 9 11", yellow="3 5 9 11", green="11 9 5 3", blue="11 9 5 3")
    rules = VARIANTS["double_b"].with_double_cells(cells)
    paper = invent_edition(Rng(2), Materials(), rules, scale=72)
    neat_hand().mark(paper, paper.boxes["green-11"])
    (sheet,) = scan(snapshot(paper), variant="double_b")
    assert (sheet.to_dict()["double_cells"], sheet.score.total) == (cells, 3)
    assert codes(sheet) == ["half-double"]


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


@pytest.mark.parametrize("number", [22, 164, 225, 266, 358])
def test_a_crossed_track_that_is_faint_or_like_penalties_is_not_overlooked(number):
    case = SUITES["habits"](f"ci-habits-lucky_15-{number:04}", Materials(True), "lucky_15")
    photo = jpeg(case.picture, 95)
    (sheet,) = scan(photo)
    assert sheet.status == "review"
    assert any("Lucky 15" in finding.message for finding in sheet.findings)
    (named,) = scan(photo, variant="classic")
    assert "unknown-layout" not in codes(named)
