"""Names in any script, on a machine whose only fonts are made here."""

from dataclasses import replace

import numpy as np
import pypdfium2
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sheetscan.printing.pages import font_warnings, make_pdf, plain_blanks
from sheetscan.report import fonts
from sheetscan.report.typesetting import set_line
from sheetscan.rules.variants import find_variant

ALEF, BET, BEH, WANG, JOINER = "\u05d0", "\u05d1", "\u0628", "\u738b", "\u200c"
GLYPHS = [".notdef", "alef", "bet", "beh", "beh.init", "beh.fina", "wang", "space"]


def build_font(path):
    pen = TTGlyphPen(None)
    pen.moveTo((0, 0))
    pen.lineTo((0, 700))
    pen.qCurveTo((900, 700), (900, 0))
    pen.closePath()
    builder, outline = FontBuilder(1000), pen.glyph()
    builder.setupGlyphOrder(GLYPHS)
    signs = {ALEF: "alef", BET: "bet", BEH: "beh", WANG: "wang", " ": "space"}
    builder.setupCharacterMap({ord(sign): name for sign, name in signs.items()})
    builder.setupGlyf(dict.fromkeys(GLYPHS, outline))
    builder.setupHorizontalMetrics(dict.fromkeys(GLYPHS, (1000, 0)))
    builder.setupHorizontalHeader()
    forms = (f"feature {f} {{ sub beh by beh.{f}; }} {f};" for f in ("init", "fina"))
    builder.addOpenTypeFeatures("languagesystem arab dflt;" + "".join(forms))
    builder.save(path)


@pytest.fixture(autouse=True)
def machine(tmp_path, monkeypatch):
    build_font(tmp_path / "Blocks.ttf")
    (tmp_path / "A damaged sans.ttf").write_text("no font")
    (tmp_path / "A dead link.otf").symlink_to("nowhere")
    monkeypatch.setattr(fonts, "font_folders", lambda: [tmp_path])
    caches = fonts._machine_fonts, fonts.font_for, set_line
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


def from_the_left(text):
    roboto = fonts.roboto(False)
    own = {roboto.get_nominal_glyph(ord(sign)): sign for sign in "AB12()- "}
    return [own[g.id] if g.font is roboto else GLYPHS[g.id] for g in set_line(text).glyphs]


@pytest.mark.parametrize(
    ("text", "glyphs"),
    [
        (ALEF + BET, ["bet", "alef"]),
        (f"{ALEF} {BET} 12", ["1", "2", " ", "bet", " ", "alef"]),
        (f"A {ALEF} {BET} B", ["A", " ", "bet", " ", "alef", " ", "B"]),
        (f"{ALEF} (AB)", ["(", "A", "B", ")", " ", "alef"]),
        (f"{ALEF} 1-2", ["1", "-", "2", " ", "alef"]),
        (BEH + BEH, ["beh.fina", "beh.init"]),
        (BEH + JOINER + BEH, ["beh", "space", "beh"]),
        (f"{WANG}A", ["wang", "A"]),
    ],
)
def test_scripts_run_and_join_as_they_should(text, glyphs):
    assert from_the_left(text) == glyphs


@given(st.text(max_size=12) | st.text(f"{ALEF}{BEH}{JOINER}A1 -\u0301\u2067\u202e\n\u0661"))
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_text_can_be_set(text):
    assert set_line(text).width >= 0


def printed(name, **more):
    blank = replace(plain_blanks(find_variant("classic"), 1)[0], name=name)
    document = pypdfium2.PdfDocument(make_pdf([blank], per_page=1, **more))
    text = " ".join(page.get_textpage().get_text_range() for page in document)
    return text, np.asarray(document[len(document) - 1].render().to_pil().convert("L"), int)


@pytest.mark.parametrize("name", ["Łukasz Żak", "Ольга", "Nguyễn", WANG * 2, BEH * 3, ALEF * 2])
def test_a_name_leaves_ink_and_can_be_searched_for(name):
    text, picture = printed(name)
    assert name in text
    assert (picture < printed("")[1] - 128).sum() > 300
    assert font_warnings([name]) == []


def test_a_name_without_a_font_becomes_its_number_on_the_roster():
    players = ["Anna", "\u0e2a\u0e21", "Ben \N{GAME DIE}"]
    listing = "Seating", [("Table 1", name) for name in players]
    text, _ = printed(players[1], listings=[listing], players=players)
    assert (text.count("Player 2"), text.count("Player 3 (Ben)")) == (2, 1)
    first, second = font_warnings(players)
    assert players[1] in first
    assert "Player 3" in second
