"""A club's own variant, from a JSON file."""

import json

import pytest
from conftest import FINISHED, boxes, codes, invoke, json_lines
from hypothesis import given
from hypothesis import strategies as st
from serving import client, send, serving

from sheetscan import SheetscanError, check, learn_template, scan
from sheetscan.printing.design import Blank
from sheetscan.rules.qr_label import Label
from sheetscan.rules.record import from_record, to_record
from sheetscan.rules.variants import all_variants, find_variant, from_name_or_file
from training.synth.staged import marked_paper, save, snapshot

CLUB = {
    "name": "Club night",
    "based_on": "Big Points",
    "mechanics": {
        "steps": {"sheets": {"A": ["red-4", "yellow-5", "green-8", "blue-7"]}},
        "track": {"points": [2, 5, 9]},
    },
}
MARKED = boxes(red="4", red_yellow="4", yellow="5", track="1 2")


def saved(folder, data, encoding="utf-8"):
    (folder / "club.json").write_text(json.dumps(data, ensure_ascii=False), encoding=encoding)
    return folder / "club.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_marks_are_scored_by_the_file(tmp_path, encoding):
    assert check(MARKED, saved(tmp_path, CLUB, encoding)).score.total == 3 + 3 + 3 + 5


def test_it_is_printed_read_corrected_and_stored(tmp_path):
    club = saved(tmp_path, CLUB)
    invoke("print", "--out", tmp_path / "club.pdf", "--variant", club, "--per-page", 1)
    paper = marked_paper(MARKED, Blank(Label(from_name_or_file(club), "A")))
    photo = save(tmp_path / "a.jpg", snapshot(paper))
    done = invoke("score", "--json", "--variant", club, tmp_path / "club.pdf", photo, "--jobs", 1)
    read = [line["sheets"][0] for line in json_lines(done.stdout)]
    assert [(s["variant"], s["score"]["total"], s["status"]) for s in read] == [
        ("club_night", 0, "ok"),
        ("club_night", 14, "ok"),
    ]
    template = learn_template(tmp_path / "club.pdf", tmp_path / "t.json", variant=club)
    club.unlink()
    (sheet,) = scan(photo, template=template)
    assert sheet.corrected(clear=["track-2"], letter="A").score.total == 11
    assert from_record(json.loads(json.dumps(to_record(sheet)))).score.total == 14


def test_a_clubs_sheet_without_its_file_goes_to_review(tmp_path):
    club = saved(tmp_path, {"name": "Quick", "lock_after": 3})
    invoke("print", "--out", tmp_path / "club.pdf", "--variant", club, "--per-page", 1)
    (sheet,) = scan(tmp_path / "club.pdf")
    assert (sheet.status, codes(sheet), sheet.label) == ("review", ["unknown-layout"], "SS1/Z")
    assert sheet.corrected(variant=club).status == "ok"


def test_a_clubs_rules_hold_on_a_classic_sheet_only_if_they_fit_it(tmp_path, finished):
    (sheet,) = scan(finished, variant=saved(tmp_path, {"name": "Strict", "lock_after": 7}))
    assert (sheet.variant, sheet.marked, codes(sheet)[0]) == ("strict", FINISHED, "early-lock")
    assert scan(finished, variant=saved(tmp_path, CLUB))[0].variant == "classic"


def test_the_file_says_which_numbers_count_twice(tmp_path):
    club = saved(tmp_path, {"name": "Twos", "mechanics": {"double_cells": {"cells": ["blue-9"]}}})
    paper = marked_paper(["blue-9", "green-9"], Blank(Label(from_name_or_file(club))))
    (sheet,) = scan(snapshot(paper), variant=club)
    assert (sheet.score.blue, sheet.score.green, sheet.status) == (3, 1, "ok")


def test_the_server_opens_no_file_for_a_request(tmp_path):
    with serving() as address, client(address) as web:
        answer = send(web, variant=str(saved(tmp_path, CLUB)))
    assert (answer.status_code, "Unknown variant" in answer.text) == (400, True)


@pytest.mark.parametrize("key", all_variants())
def test_every_variant_can_be_a_base(key):
    own, base = find_variant(json.dumps({"name": "Mine", "based_on": key})), find_variant(key)
    assert find_variant(own.reference).definition == own.definition
    assert (own.boxes, own.mechanics, own.lock_after) == (
        base.boxes,
        base.mechanics,
        base.lock_after,
    )


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name": "Longo"}, '"name" must be a name of its own'),
        ({"format": 2, "dice": 7}, '"format" is 2'),
        ({"lock-after": 4}, '"lock-after" is not a field.*lock_after'),
        ({"lock_after": 11}, '"lock_after".*0 to 10'),
        ({"lock_after": "four"}, '"lock_after".*integer'),
        ({"based_on": "mixx"}, '"based_on".*mixx_a or mixx_b'),
        ({"numbers": [[2, 3]] * 4}, "red row 2 to 12"),
        ({"colours": ["RRR"] * 4}, "11 letters"),
        ({"mechanics": {"trak": {}}}, '"mechanics.trak" is not a field'),
        ({"mechanics": {"track": {}}}, '"mechanics.track.points" is missing'),
        ({"mechanics": {"double_cells": {"cells": ["red3"]}}}, "Did you mean 'red-3'"),
        ({"mechanics": {"track": {"points": [5]}}}, "at least 3"),
        ({"based_on": "big_points", "any_order": True}, "same numbers above and below"),
        ({"based_on": "connected_chain", "mechanics": {"second_boxes": {}}}, "run through"),
        ({"mechanics": {"steps": {"sheets": {"B": ["red-3"]}}}}, "lettered from A"),
        ({"mechanics": {"steps": {"sheets": {"A": ["red-lock"]}}}}, "must be a number"),
        ({"mechanics": {"links": {"sheets": {"A": [["red-3", "blue-3"]]}}}}, "right below"),
        ({"based_on": "x_change", "mechanics": {"track": {"points": [1, 2, 3]}}}, "only one of"),
        ({"based_on": "longo", "mechanics": {"second_boxes": {}}}, "rows of 2 to 12"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, fields, cause):
    with pytest.raises(SheetscanError, match=rf"club\.json.*{cause}"):
        check([], saved(tmp_path, {"name": "Mine"} | fields))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"name": "A",\n"lock_after": 4,\n}', "line [23] is not valid JSON"),
        ('{"name": "A", "lock_after": 4, "lock_after": 3}', '"lock_after" is given twice'),
        ("[]", "must be an object"),
    ],
)
def test_bad_json_is_named_with_its_cause(tmp_path, text, cause):
    (tmp_path / "club.json").write_text(text)
    with pytest.raises(SheetscanError, match=rf"club\.json.*{cause}"):
        invoke("print", "--out", tmp_path / "a.pdf", "--variant", tmp_path / "club.json")


WORDS = st.sampled_from(["A", "red-3", "sheets", "cells", "points", "steps", "track", "longo", "R"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 17) | WORDS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=2),
)
FIELDS = st.sampled_from(["based_on", "lock_after", "highest", "numbers", "colours", "mechanics"])


@given(st.sampled_from(list(all_variants())), st.dictionaries(FIELDS, VALUES, max_size=2))
def test_any_file_is_refused_or_can_score_a_full_sheet(base, fields):
    try:
        variant = find_variant(json.dumps({"name": "Mine", "based_on": base} | fields))
    except SheetscanError as error:
        assert '"' in str(error)
    else:
        assert check(variant.boxes, variant.reference).total_as_marked > 0
