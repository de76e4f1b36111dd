"""Whatever `print` makes is read back: every paper, count and variant."""

import pytest
from conftest import boxes, invoke

from sheetscan import check, scan
from sheetscan.printing.design import Blank
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import all_variants, build_variant
from training.synth.staged import marked_paper, snapshot


@pytest.mark.parametrize("key", all_variants())
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_no_printed_sheet_is_lost(tmp_path, key, paper):
    out = tmp_path / "sheets.pdf"
    for count in range(1, 7):
        invoke(
            "print",
            "--out",
            out,
            "--variant",
            key,
            "--paper",
            paper,
            "--per-page",
            count,
            "--count",
            count,
        )
        assert [(s.variant, s.marked, s.status) for s in scan(out)] == [(key, (), "ok")] * count


def test_a_variant_of_known_mechanics_needs_only_its_data(tmp_path, monkeypatch):
    mechanics = {
        "circles": {"between": [["red", "yellow"], ["green", "blue"]]},
        "steps": {"sheets": {"A": ["red-4", "yellow-5", "green-8", "blue-7"]}},
        "track": {"points": [2, 5, 9]},
    }
    data = {"name": "Club night", "source": "a club", "qr_letter": "Z", "mechanics": mechanics}
    monkeypatch.setitem(all_variants(), "club", build_variant("club", data))
    marked = boxes(red="4", red_yellow="4", yellow="5", track="1 2")
    assert check(marked, "Club Night").score.total == 3 + 3 + 3 + 5
    invoke("print", "--out", tmp_path / "club.pdf", "--variant", "club")
    assert [sheet.variant for sheet in scan(tmp_path / "club.pdf")] == ["club"] * 4
    (sheet,) = scan(snapshot(marked_paper(marked, Blank(Label("club", "A")))))
    assert (set(sheet.marked), sheet.score.total, sheet.status) == (set(marked), 14, "ok")
