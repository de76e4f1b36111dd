"""Sets a line of text in any script as glyphs, for a PDF or a picture to draw."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import uharfbuzz as hb
from bidi import algorithm as bidi

from sheetscan.report.fonts import can_draw, font_for, is_invisible, roboto


@dataclass(frozen=True)
class Glyph:
    font: hb.Font
    id: int
    x: float
    y: float
    """From the left end of the baseline, upwards, in units of the font's size."""


@dataclass(frozen=True)
class Line:
    glyphs: tuple[Glyph, ...]
    width: float
    missing: str
    """The characters that no font on this machine has. Each is set as a question mark."""


@lru_cache(maxsize=4096)
def set_line(text: str, bold: bool = False) -> Line:
    glyphs, x, missing = [], 0.0, ""
    for run, leftwards in _runs(unicodedata.normalize("NFC", text)):
        pieces = [run] if font_for(run, bold) else _letters(run)
        for piece in pieces[::-1] if leftwards else pieces:
            font = font_for(piece, bold)
            missing += "" if font else piece
            buffer = hb.Buffer()
            buffer.add_str(piece if font else "?")
            buffer.guess_segment_properties()
            buffer.direction = "rtl" if leftwards else "ltr"
            font = font or roboto(bold)
            hb.shape(font, buffer)
            unit = 1 / font.face.upem
            for info, at in zip(buffer.glyph_infos, buffer.glyph_positions or [], strict=True):
                glyphs.append(
                    Glyph(font, info.codepoint, x + at.x_offset * unit, at.y_offset * unit)
                )
                x += at.x_advance * unit
    return Line(tuple(glyphs), x, missing)


def _letters(text: str) -> list[str]:
    """Each with its accents and joiners."""
    letters: list[str] = []
    for sign in text:
        if letters and (unicodedata.category(sign).startswith("M") or is_invisible(sign)):
            letters[-1] += sign
        else:
            letters.append(sign)
    return letters


def _runs(text: str) -> Iterator[tuple[str, bool]]:
    """Stretches of one script and direction, from the left, each with whether it runs leftwards."""

    def kind(placed: tuple[str, int]) -> tuple[int, str]:
        sign = placed[0][0]
        script = unicodedata.name(sign, "").partition(" ")[0]
        return placed[1], "" if can_draw(roboto(False), sign) else script

    for (level, _), run in groupby(_from_the_left(_letters(text)), kind):
        letters, leftwards = [letter for letter, _ in run], bool(level % 2)
        yield "".join(letters[::-1] if leftwards else letters), leftwards


def _from_the_left(letters: list[str]) -> list[tuple[str, int]]:
    """Each with its bidirectional level, which the library gives only between its steps."""
    # One plain sign for each letter, since the library drops or refuses control characters.
    signs = "".join(each[0] if each[0].isprintable() else " " for each in letters)
    state, base = bidi.get_empty_storage(), bidi.get_base_level(signs)
    state.update(base_level=base, base_dir="LR"[base])
    bidi.get_embedding_levels(signs, state)
    for sign, letter in zip(state["chars"], letters, strict=True):
        sign["letter"] = letter
    bidi.explicit_embed_and_overrides(state, debug=False)
    bidi.resolve_weak_types(state, debug=False)
    bidi.resolve_neutral_types(state, debug=False)
    bidi.resolve_implicit_levels(state, debug=False)
    bidi.reorder_resolved_levels(state, debug=False)
    return [(sign["letter"], sign["level"]) for sign in state["chars"]]
