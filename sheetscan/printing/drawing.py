"""Vector drawing with y running down, on top of ReportLab."""

import io
import unicodedata
from functools import cache

import uharfbuzz as hb
from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas

from sheetscan.report.fonts import CAP_HEIGHT, is_invisible, roboto
from sheetscan.report.typesetting import Line, set_line
from sheetscan.vision.template.model import Rect

INK, GREY, WHITE = "#22252b", "#6b7078", "#ffffff"

_INVISIBLE = 3


@cache
def _embedded(bold: bool) -> str:
    font = TTFont("Roboto-Bold" if bold else "Roboto", io.BytesIO(roboto(bold).face.blob.data))
    font.face.name = font.fontName.encode()  # both weights state one name, which ReportLab goes by
    pdfmetrics.registerFont(font)
    return str(font.fontName)


@cache
def _is_plain(sign: str) -> bool:
    """Whether Roboto has it, and it needs no shaping."""
    shaped = unicodedata.combining(sign) or is_invisible(sign)
    return bool(roboto(False).get_nominal_glyph(ord(sign))) and not shaped


class Pen:
    """Draws in units of `scale` points, from an origin given in points from the bottom left."""

    def __init__(self, canvas: Canvas, x: float, y: float, scale: float) -> None:
        self._canvas, self._x, self._y, self._scale = canvas, x, y, scale

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self._x + x * self._scale, self._y - y * self._scale

    def _style(self, fill: str | None, edge: str | None, width: float) -> dict[str, int]:
        if fill:
            self._canvas.setFillColor(HexColor(fill))
        if edge:
            self._canvas.setStrokeColor(HexColor(edge))
            self._canvas.setLineWidth(width * self._scale)
        return {"fill": int(bool(fill)), "stroke": int(bool(edge))}

    def box(
        self,
        rect: Rect,
        radius: float,
        fill: str | None,
        edge: str | None = None,
        width: float = 0.03,
    ) -> None:
        x, y, w, h = rect
        bounds = *self._at(x - w / 2, y + h / 2), w * self._scale, h * self._scale
        style = self._style(fill, edge, width)
        if radius >= max(w, h) / 2:
            self._canvas.circle(*self._at(x, y), w / 2 * self._scale, **style)
        elif radius:
            self._canvas.roundRect(*bounds, radius * self._scale, **style)
        else:
            self._canvas.rect(*bounds, **style)

    def shape(
        self,
        points: list[tuple[float, float]],
        fill: str | None = None,
        edge: str | None = None,
        width: float = 0.03,
    ) -> None:
        """A polygon, or an open line when it has no fill."""
        path = self._canvas.beginPath()
        path.moveTo(*self._at(*points[0]))
        for point in points[1:]:
            path.lineTo(*self._at(*point))
        if fill:
            path.close()
        self._canvas.drawPath(path, **self._style(fill, edge, width))

    def squares(self, corners: list[tuple[float, float]], side: float, fill: str) -> None:
        """As one path, so that no seams show between them."""
        path = self._canvas.beginPath()
        for x, y in corners:
            path.rect(*self._at(x, y + side), side * self._scale, side * self._scale)
        self._canvas.drawPath(path, **self._style(fill, None, 0))

    def text(
        self,
        text: str,
        x: float,
        y: float,
        height: float,
        colour: str = INK,
        *,
        bold: bool = False,
        anchor: float = 0.5,
        room: float = 99,
    ) -> None:
        """`height` is that of a capital; `anchor` is 0 for the left end at x, 1 for the right."""
        text = unicodedata.normalize("NFC", text)
        font, line = _embedded(bold), None if all(map(_is_plain, text)) else set_line(text, bold)
        width = line.width if line else pdfmetrics.stringWidth(text, font, 1)
        size = min(height / CAP_HEIGHT, room / max(width, 1e-6))
        start = self._at(x - anchor * width * size, y + size * CAP_HEIGHT / 2)
        self._style(colour, None, 0)
        self._canvas.setFont(font, size * self._scale)
        if line:
            self._outlines(line, start, size * self._scale)
            self._searchable(text, start)
        else:
            self._canvas.drawString(*start, text)

    def _outlines(self, line: Line, start: tuple[float, float], size: float) -> None:
        """As shapes, since ReportLab can neither embed every font nor set every script."""
        steps = hb.DrawFuncs()
        steps.set_move_to_func(lambda x, y, path: path.moveTo(x, y))
        steps.set_line_to_func(lambda x, y, path: path.lineTo(x, y))
        steps.set_cubic_to_func(lambda *arguments: arguments[-1].curveTo(*arguments[:-1]))
        steps.set_close_path_func(lambda path: path.close())
        for glyph in line.glyphs:
            path, scale = self._canvas.beginPath(), size / glyph.font.face.upem
            glyph.font.draw_glyph(glyph.id, steps, path)
            if path.getCode():
                x, y = start[0] + glyph.x * size, start[1] + glyph.y * size
                self._canvas.saveState()
                self._canvas.transform(scale, 0, 0, scale, x, y)
                self._canvas.drawPath(path, stroke=0, fill=1, fillMode=FILL_NON_ZERO)
                self._canvas.restoreState()

    def _searchable(self, text: str, start: tuple[float, float]) -> None:
        """Tells a PDF reader what the shapes say."""
        spelling = text.encode("utf-16-be", "replace").hex()
        self._canvas.addLiteral(f"q /Span << /ActualText <feff{spelling}> >> BDC")
        self._canvas.drawString(*start, "x" * len(text), mode=_INVISIBLE)
        self._canvas.addLiteral("EMC Q")
