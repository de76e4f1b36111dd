"""Sets a line of text in any script as glyphs, for a PDF or a picture to draw."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

import uharfbuzz as hb

from sheetscan.report.fonts import can_draw, font_for, is_invisible, roboto

_DIRECTIONS = {"L": "left", "R": "right", "AL": "right", "EN": "digit", "AN": "digit"}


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
    for run, leftwards in _left_to_right(_runs(unicodedata.normalize("NFC", text))):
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


def _runs(text: str) -> list[tuple[str, str | None]]:
    """Stretches of one script, each with its direction; spaces and punctuation have none."""

    def kind(letter: str) -> tuple[str | None, str]:
        script = unicodedata.name(letter[0], "").partition(" ")[0]
        direction = _DIRECTIONS.get(unicodedata.bidirectional(letter[0]))
        return direction, "" if can_draw(roboto(False), letter[0]) else script

    return [("".join(run), direction) for (direction, _), run in groupby(_letters(text), kind)]


def _left_to_right(runs: list[tuple[str, str | None]]) -> list[tuple[str, bool]]:
    """In the order in which they stand, each with whether it runs leftwards.

    This is the core of Unicode's bidirectional algorithm, which is enough for names.
    """
    ordered = list(zip((run for run, _ in runs), _levels([d for _, d in runs]), strict=True))
    for level in (2, 1):
        groups = groupby(ordered, lambda run, level=level: run[1] >= level)  # type: ignore[misc]
        ordered = [run for deep, group in groups for run in list(group)[:: -1 if deep else 1]]
    return [(run, level == 1) for run, level in ordered]


def _levels(directions: list[str | None]) -> Iterator[int]:
    base = next((each for each in directions if each in ("left", "right")), "left")
    last, sides = base, []
    for direction in directions:  # a number belongs to the text before it
        last = direction if direction in ("left", "right") else last
        sides.append(last if direction else None)
    for n, direction in enumerate(directions):
        before = next(filter(None, sides[n::-1]), base)
        after = next(filter(None, sides[n:]), base)
        if (before if before == after else base) == "right":
            yield 2 if direction == "digit" else 1
        else:
            yield 2 if base == "right" else 0
