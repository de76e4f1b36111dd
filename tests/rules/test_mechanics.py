"""The variants that rest on fan implementations, home-made layouts, and variants as data."""

import json
from string import Formatter

import pytest
from conftest import boxes, codes

from sheetscan import Sheet, SheetscanError, check
from sheetscan.rules.corrections import chosen, corrected, cost_of, let_stand
from sheetscan.rules.record import from_record, to_record
from sheetscan.rules.sheet import Reading
from sheetscan.rules.table import at_one_table
from sheetscan.rules.variants import all_variants, find_variant
from sheetscan.rules.wording import LANGUAGES, catalogue

SECONDS = boxes(red="2 3 4 5 2-second 3-second 4-second")
CLASSIC = find_variant("classic")


@pytest.mark.parametrize(
    ("variant", "marked", "found", "total"),
    [
        ("double_a", SECONDS + boxes(red="12 lock"), [], 45),
        ("double_a", SECONDS[:-1] + boxes(red="12 lock"), ["early-lock"], 21),
        ("double_a", boxes(red="2 3-second"), ["orphan-second-cross"], 1),
        (
            "double_a",
            SECONDS[:-1] + boxes(red="9-second 12"),
            ["early-lock", "orphan-second-cross"],
            21,
        ),
        ("double_a", [b for b in all_variants()["double_a"].boxes if "red" in b], [], 136),
        ("double_b", boxes(red="2 3 5 9 12 lock", green="11 10"), [], 45 + 6),
        ("double_b", boxes(red="3 5 9 12 lock"), ["early-lock"], 21),
        ("x_change", boxes(red="2", swap="2 7"), [], 1),
        ("lucky_15", boxes(red="2", track="1 2 3"), [], 1 + 18),
        ("lucky_15", boxes(track="1 4"), ["track-gap"], 11),
    ],
)
def test_scores_worked_out_by_hand(variant, marked, found, total):
    verdict = check(marked, variant)
    assert (codes(verdict), verdict.score.total) == (found, total)


def test_the_rightmost_number_closes_a_shuffled_row():
    numbers = {row.id: row.numbers for row in CLASSIC.rows} | {"red": [12, *range(3, 12), 2]}
    verdict = check(boxes(red="12 3 4 5 6 2 lock"), "shuffled", numbers=numbers)
    assert (verdict.score.total, verdict.findings) == (28, ())
    with pytest.raises(SheetscanError, match="not the numbers"):
        check([], "shuffled", numbers=numbers | {"red": [2] * 11})


@pytest.mark.parametrize(
    ("crossed", "found", "total", "as_marked"),
    [("2 3 4 5 6 12", [], 28, 28), ("2 3 12", ["early-lock"], 3, 10)],
)
def test_without_locks_the_last_number_earns_one(crossed, found, total, as_marked):
    sheet = Sheet(rules=CLASSIC.laid_out(has_locks=False), marked=tuple(boxes(red=crossed)))
    assert (codes(sheet), sheet.score.total, sheet.total_as_marked) == (found, total, as_marked)


def test_double_a_and_b_may_share_a_table():
    def mixed(*keys):
        sheets = [
            Sheet(rules=find_variant(key), marked=(f"red-{2 + n}",)) for n, key in enumerate(keys)
        ]
        return "mixed-variants" in codes(at_one_table(sheets, keys)[0])

    assert not mixed("double_a", "double_b")
    assert mixed("double_a", "classic")


def test_an_illegal_mark_has_a_cost_and_may_stand():
    sheet = Sheet(rules=CLASSIC, marked=tuple(boxes(red="2 3 12 lock", blue="2")))
    assert [cost_of(sheet, error) for error in sheet.findings] == [7, 1]
    assert codes(let_stand(sheet, ["red-12"])) == ["left-standing", "early-lock"]
    assert (let_stand(sheet).status, let_stand(sheet).score.total) == ("ok", 11)


def two_readings(rules=CLASSIC):
    few, all_ = tuple(boxes(red="4")), tuple(boxes(red="2 3 4"))
    readings = Reading("skipped", few, "slash"), Reading("count", all_, "slash")
    return Sheet(rules=rules, marked=few, doubtful=("red-2", "red-3"), readings=readings)


def test_one_answer_settles_both_readings_and_keeps_other_corrections():
    sheet = chosen(corrected(two_readings(), mark=["blue-12"]), "count")
    assert (sheet.score.total, sheet.status, sheet.readings) == (7, "ok", ())
    assert corrected(two_readings(), clear=["red-2", "red-3"]).readings == ()
    with pytest.raises(SheetscanError, match="skipped or count"):
        chosen(two_readings(), "yes")


def test_a_record_keeps_the_layout_and_the_readings():
    rules = find_variant("double_b").laid_out(("blue", "red", "green", "yellow"), has_locks=False)
    sheet = two_readings(rules.with_double_cells(["red-4"]))
    again = from_record(json.loads(json.dumps(to_record(sheet))))
    assert (again.to_dict(), again.rules.lines) == (sheet.to_dict(), sheet.rules.lines)
    assert again.score.total == 3


def test_printed_qr_letters_never_change():
    letters = {key: variant.qr_letter for key, variant in all_variants().items()}
    assert "".join(letters.values()) == "CMNPLSKABDEXFR"


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_finding_is_translated_with_the_same_facts(language):
    def facts(text):
        return {(name, spec.lower()) for _, name, spec, _ in Formatter().parse(text) if name}

    english, other = (catalogue(each)["texts"] for each in ("en", language))
    assert {k: facts(text) for k, text in other.items()} == {
        k: facts(text) for k, text in english.items()
    }
    assert not any("--" in text for text in (*english.values(), *other.values()))
