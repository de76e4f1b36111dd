"""Lays sheets out on the pages of a PDF."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from sheetscan.printing.design import Blank, Design
from sheetscan.printing.drawing import GREY, Pen
from sheetscan.printing.geometry import LEFT, TOP, geometry
from sheetscan.report.typesetting import set_line
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import Variant, find_variant
from sheetscan.rules.wording import word

PAPERS = {"a4": A4, "letter": LETTER}

_MARGIN, _GUTTER = 18, 8
_LINE = 17

Listing = tuple[str, Sequence[tuple[str, str]]]
"""A title, and lines of two columns."""


@dataclass(frozen=True)
class PageLayout:
    size: tuple[float, float]
    scale: float
    """Points to a column."""
    origins: list[tuple[float, float]]
    """For each sheet, the centre of its first red number, in points from the bottom left."""


def page_layout(variant: Variant, paper: str, per_page: int) -> PageLayout:
    """Upright or on its side, in as many columns as makes the sheets largest."""
    sheet, layouts = geometry(variant), []
    for width, height in (PAPERS[paper], PAPERS[paper][::-1]):
        for across in range(1, per_page + 1):
            down = -(-per_page // across)
            wide, high = (width - 2 * _MARGIN) / across, (height - 2 * _MARGIN) / down
            scale = min((wide - _GUTTER) / sheet.width, (high - _GUTTER) / sheet.height)
            origins = [
                (
                    _MARGIN + (n % across + 0.5) * wide - (sheet.width / 2 + LEFT) * scale,
                    height
                    - _MARGIN
                    - (n // across + 0.5) * high
                    + (sheet.height / 2 + TOP) * scale,
                )
                for n in range(per_page)
            ]
            layouts.append(PageLayout((width, height), scale, origins))
    return max(layouts, key=lambda layout: layout.scale)


def plain_blanks(variant: Variant, count: int, letter: str | None = None) -> list[Blank]:
    """Connected players are meant to hold different letters, so these take turns."""
    letters = (letter,) if letter else variant.letters or (None,)
    return [
        Blank(Label(variant.reference, letters[n % len(letters)]), seed=n) for n in range(count)
    ]


def stand_ins(players: Sequence[str], language: str = "en") -> dict[str, str]:
    """For each name that no font on this machine can draw, its number on the roster."""
    printed = {}
    for number, name in enumerate(players, 1):
        if missing := set_line(name, bold=True).missing:
            rest = " ".join("".join(sign for sign in name if sign not in missing).split())
            printed[name] = word("Player {}", language).format(number)
            printed[name] += f" ({rest})" * any(map(str.isalpha, rest))
    return printed


def font_warnings(players: Sequence[str], language: str = "en") -> list[str]:
    return [
        f'No font on this computer can draw {name}, so the sheets say "{printed}". '
        "Install a font for that script, such as Noto Sans, and print again."
        for name, printed in stand_ins(players, language).items()
    ]


def make_pdf(
    blanks: Sequence[Blank],
    paper: str = "a4",
    per_page: int = 4,
    listings: Sequence[Listing] = (),
    players: Sequence[str] = (),
    language: str = "en",
) -> bytes:
    """The listings, such as a seating plan, and then the sheets. `players` is the roster."""
    names = list(dict.fromkeys([*players, *(blank.name for blank in blanks)]))
    instead = stand_ins(names, language)
    blanks = [replace(blank, name=instead.get(blank.name, blank.name)) for blank in blanks]
    file = io.BytesIO()
    canvas = Canvas(file, invariant=True)
    canvas.setTitle(word("Score sheets", language))
    canvas.setCreator("sheetscan")
    for title, lines in listings:
        printable = [(first, instead.get(second, second)) for first, second in lines]
        _draw_listing(canvas, (title, printable), PAPERS[paper])
    for key, run in groupby(blanks, lambda blank: blank.label.variant):
        layout, alike = page_layout(find_variant(key), paper, per_page), list(run)
        canvas.setPageSize(layout.size)
        for start in range(0, len(alike), per_page):
            for blank, origin in zip(alike[start : start + per_page], layout.origins, strict=False):
                Design(Pen(canvas, *origin, layout.scale), blank, language).draw()
            canvas.showPage()
    canvas.save()
    return file.getvalue()


def _draw_listing(canvas: Canvas, listing: Listing, size: tuple[float, float]) -> None:
    (title, lines), (width, height) = listing, size
    per_column = int((height - 140) // _LINE)
    canvas.setPageSize(size)
    pen, column_width = Pen(canvas, 50, height - 50, 1), (width - 100) / 2
    for start in range(0, len(lines), 2 * per_column):
        pen.text(title, 0, 0, 16, bold=True, anchor=0)
        for n, (first, second) in enumerate(lines[start : start + 2 * per_column]):
            x, y = n // per_column * column_width, 40 + n % per_column * _LINE
            pen.text(first, x, y, 8.5, GREY, anchor=0)
            pen.text(second, x + 62, y, 8.5, anchor=0, room=column_width - 75)
        canvas.showPage()
