"""Learning and loading templates."""

import json

import pytest
from conftest import FINISHED, SAMPLES, boxes, invoke, json_lines
from hypothesis import given
from hypothesis import strategies as st

from sheetscan import SheetscanError, scan
from sheetscan.printing.design import Blank
from sheetscan.printing.geometry import geometry
from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import all_variants
from sheetscan.vision.template.model import load_template, parse_template
from sheetscan.vision.template.shipped import own_template, shipped_templates
from training.synth.canvas import Rect
from training.synth.edition import invent_edition
from training.synth.materials import Materials
from training.synth.rng import Rng
from training.synth.staged import marked_paper, neat_hand, save, snapshot

VARIANTS = all_variants()
WHITE, GREY = (255, 255, 255), (90, 90, 90)


def home_made(marks=()):
    """Red runs backwards, and the penalty boxes lie far below everything else."""
    paper, hand = marked_paper([], Blank(Label("classic"))), neat_hand()
    canvas = paper.canvas
    canvas.box(Rect(10.4, 6.2, 3.1, 3.2), 0, WHITE)
    canvas.pixels = canvas.pixels[[*range(len(canvas.pixels)), *[-1] * 620]]
    for n in range(11):
        paper.boxes[f"red-{12 - n}"] = Rect(n, 0, 0.88, 0.92)
        canvas.box(Rect(n, 0, 0.8, 0.8), 0.1, (253, 240, 240))
        canvas.text(str(12 - n), Rect(n, 0, 0.7, 0.45), "", (160, 20, 30))
    for n, box in enumerate(PENALTIES):
        paper.boxes[box] = Rect(3 + n, 12.5, 0.7, 0.7)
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
    photo = save(tmp_path / "game.jpg", snapshot(home_made(marks), size=(1500, 1500)))
    (unaided,) = scan(photo)
    assert (unaided.variant, unaided.status) == ("shuffled", "review")
    assert "penalty-1" not in unaided.marked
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
        (["format"], 3, '"format"'),
        (["variant"], "chess", '"variant"'),
        (["colours", "red"], "RRR", '"colours"'),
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


def test_a_template_keeps_row_order_colours_and_missing_locks(tmp_path):
    traits = {"home-made", "reordered", "no-locks", "shuffled-colours"}
    paper = invent_edition(Rng(1), Materials(), VARIANTS["classic"], scale=72, traits=traits)
    invoke(
        "template",
        "learn",
        save(tmp_path / "b.jpg", paper.canvas.pixels),
        "--out",
        tmp_path / "t.json",
    )
    rules = load_template(tmp_path / "t.json").rules
    assert paper.variant.row_order != VARIANTS["classic"].row_order
    assert (rules.key, rules.lines, rules.box_colours) == (
        "classic",
        paper.variant.lines,
        paper.colours,
    )


def test_our_own_templates_are_those_of_what_is_printed():
    for key, variant in VARIANTS.items():
        assert own_template(key).to_json() == geometry(variant).template.to_json()


def test_the_shipped_templates_pass_the_checks_that_they_skip():
    paths = sorted((SAMPLES.parent / "templates").glob("*.json"))
    shipped = [template.to_json() for template in shipped_templates()]
    assert [load_template(path).to_json() for path in paths] == shipped != []
