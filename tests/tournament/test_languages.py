"""Each sentence that a page can show has its German and its Dutch."""

import ast
import re
from pathlib import Path

import pytest

import sheetscan
from sheetscan.tournament.ledger.acts import KINDS
from sheetscan.tournament.ledger.text import catalogue

PACKAGE = Path(sheetscan.__file__).parent


def patterns():
    found = {kind.words for kind in KINDS.values()} - {""}
    for folder in ("tournament", "web/event"):
        for file in (PACKAGE / folder).rglob("*.py"):
            calls = (
                n for n in ast.walk(ast.parse(file.read_text("utf-8"))) if isinstance(n, ast.Call)
            )
            said = (call.args[0] for call in calls if getattr(call.func, "id", "") == "say")
            found |= {first.value for first in said if isinstance(first, ast.Constant)}
    pages = (PACKAGE / "tournament").rglob("*.html")
    for file in (*pages, *(PACKAGE / "web/static/organiser").rglob("*.js")):
        found.update(re.findall(r'say\(\s*"([^"]+)"', file.read_text("utf-8")))
    return found


@pytest.mark.parametrize("language", ["de", "nl"])
def test_every_sentence_is_translated_with_its_blanks(language):
    def blanks(text):
        return set(re.findall(r"\{.*?\}", text))

    assert catalogue(language).keys() == patterns()
    assert [text for key, text in catalogue(language).items() if blanks(key) != blanks(text)] == []
