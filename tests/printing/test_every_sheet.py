"""Whatever `print` makes is read back: every paper, count and variant."""

import pytest
from conftest import invoke

from sheetscan import scan
from sheetscan.rules.variants import all_variants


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
