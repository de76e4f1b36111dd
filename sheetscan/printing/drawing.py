"""Vector drawing with y running down, on top of ReportLab."""

import unicodedata
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from reportlab.lib.colors import HexColor
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from sheetscan.vision.template.model import Rect

INK, GREY, WHITE = "#22252b", "#6b7078", "#ffffff"

_CAP_HEIGHT = 0.71


@cache
def _roboto(weight: str) -> TTFont:
    # Importing the package would gain nothing: it only holds the files.
    spec = find_spec("font_roboto")
    assert spec and spec.origin
    font = TTFont(f"Roboto-{weight}", Path(spec.origin).parent / "files" / f"Roboto-{weight}.ttf")
    pdfmetrics.registerFont(font)
    return font


def _font_for(text: str, bold: bool) -> str:
    """Roboto has Latin, Greek and Cyrillic. PDF readers bring their own East Asian fonts."""
    names = [unicodedata.name(sign, "") for sign in text]
    for scripts, font in (
        (("HANGUL",), "HYGothic-Medium"),
        (("HIRAGANA", "KATAKANA"), "HeiseiKakuGo-W5"),
        (("CJK",), "STSong-Light"),
    ):
        if any(name.startswith(scripts) for name in names):
            pdfmetrics.registerFont(UnicodeCIDFont(font))
            return font
    return str(_roboto("Bold" if bold else "Regular").fontName)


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
        font, size = _font_for(text, bold), height / _CAP_HEIGHT
        size = min(size, room / max(pdfmetrics.stringWidth(text, font, 1), 1e-6))
        left = x - anchor * pdfmetrics.stringWidth(text, font, size)
        self._style(colour, None, 0)
        self._canvas.setFont(font, size * self._scale)
        self._canvas.drawString(*self._at(left, y + size * _CAP_HEIGHT / 2), text)
