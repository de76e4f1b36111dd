"""Gives an appearance to the annotations that a PDF app saved without one.

PDFium does so itself for ink, squares, circles, notes and highlighted or underlined text. It would
leave out the rest, and a marked sheet would pass as empty.
"""

import ctypes
import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2
from pypdfium2 import raw

Point = tuple[float, float]

_PEN = 1.5
"""Points. PDFium does not tell the width that an annotation asks for."""
_UNSEEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW
_CROSS = ([(0.15, 0.15), (0.85, 0.85)], [(0.15, 0.85), (0.85, 0.15)])
_TICK = ([(0.15, 0.5), (0.4, 0.15), (0.85, 0.85)],)
_CARET = ([(0.1, 0.1), (0.5, 0.9), (0.9, 0.1)],)
_FRAME = ([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)],)
_SIGNS = dict.fromkeys("✕✖✗✘☒☓❌❎", _CROSS) | dict.fromkeys("✓✔☑✅√", _TICK)
_DINGBATS = str.maketrans("345678", "✓✔✕✖✗✘")
_FRAMED = (raw.FPDF_ANNOT_REDACT, raw.FPDF_ANNOT_FILEATTACHMENT, raw.FPDF_ANNOT_SOUND)
_INSIDE, _NO_COLOUR = raw.FPDFANNOT_COLORTYPE_InteriorColor, "0.000 0.000 0.000"
"""PDFium gives black for a shape that is not filled."""
_LETTER_WIDTH, _CAPITAL_HEIGHT = 0.65, 0.72
"""Of Helvetica, roughly, in ems."""


@dataclass(frozen=True)
class _Box:
    left: float
    bottom: float
    width: float
    height: float

    def strokes(self, sign: tuple[list[Point], ...]) -> str:
        return " ".join(
            _path([(self.left + x * self.width, self.bottom + y * self.height) for x, y in line])
            + " S"
            for line in sign
        )


def add_appearances(page: pypdfium2.PdfPage) -> None:
    """Changes the open document, and not its file. Call it before the form fields are set up."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        if annotation := raw.FPDFPage_GetAnnot(page, index):
            if _is_bare(annotation) and (drawing := _drawing(annotation)):
                _add_stamp(page, f"{_colours(annotation)} {_PEN} w 1 J 1 j {drawing}")
                raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
            raw.FPDFPage_CloseAnnot(annotation)


def _is_bare(annotation: Any) -> bool:
    length = raw.FPDFAnnot_GetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None, 0)
    return bool(length <= 2 and not raw.FPDFAnnot_GetFlags(annotation) & _UNSEEN)


def _add_stamp(page: pypdfium2.PdfPage, content: str) -> None:
    """As large as the page, since an annotation's own rectangle may not hold all of it."""
    stamp = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_STAMP)
    left, bottom, right, top = page.get_bbox()
    raw.FPDFAnnot_SetRect(stamp, raw.FS_RECTF(left, top, right, bottom))
    text = (raw.FPDF_WCHAR * (len(content) + 1))(*map(ord, content))
    raw.FPDFAnnot_SetAP(stamp, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, text)
    raw.FPDFPage_CloseAnnot(stamp)


def _drawing(annotation: Any) -> str:
    """PDF operators, or nothing for a kind that needs none."""
    kind, box = raw.FPDFAnnot_GetSubtype(annotation), _box(annotation)
    if kind == raw.FPDF_ANNOT_LINE:
        ends = raw.FS_POINTF(), raw.FS_POINTF()
        found = raw.FPDFAnnot_GetLine(annotation, *ends)
        return _path([(end.x, end.y) for end in ends]) + " S" if found else ""
    if kind in (raw.FPDF_ANNOT_POLYGON, raw.FPDF_ANNOT_POLYLINE):
        corners = (raw.FS_POINTF * raw.FPDFAnnot_GetVertices(annotation, None, 0))()
        raw.FPDFAnnot_GetVertices(annotation, corners, len(corners))
        closed = " s" if _colour(annotation, _INSIDE) == _NO_COLOUR else " b"
        path = _path([(corner.x, corner.y) for corner in corners])
        return path and path + (closed if kind == raw.FPDF_ANNOT_POLYGON else " S")
    if kind == raw.FPDF_ANNOT_FREETEXT:
        rich = html.unescape(re.sub(r"<[^<>]*>", "", _string(annotation, "RC")))
        return _written(annotation, _string(annotation, "Contents") or rich, box)
    if kind == raw.FPDF_ANNOT_WIDGET:
        return _field(annotation, box)
    if kind == raw.FPDF_ANNOT_STAMP:
        return _stamp(annotation, box)
    if kind == raw.FPDF_ANNOT_CARET:
        return box.strokes(_CARET)
    return box.strokes(_FRAME) if kind in _FRAMED else ""


def _field(annotation: Any, box: _Box) -> str:
    value, kind = _string(annotation, "V"), _string(annotation, "FT")
    if kind in ("Tx", "Ch"):
        return _written(annotation, value, box)
    state = _string(annotation, "AS") or value * (kind == "Btn")
    return "" if state in ("", "Off") else box.strokes(_CROSS)


def _stamp(annotation: Any, box: _Box) -> str:
    name = _string(annotation, "Name")
    if re.search("cross|reject|^x$", name, re.IGNORECASE):
        return box.strokes(_CROSS)
    if re.search("check|tick|accept", name, re.IGNORECASE):
        return box.strokes(_TICK)
    return f"{box.strokes(_FRAME)} {_written(annotation, name or 'Draft', box)}"


def _written(annotation: Any, text: str, box: _Box) -> str:
    """From the top of the box, and small enough to fit it."""
    style = _string(annotation, "DA")
    text = text.translate(_DINGBATS) if re.search("ZaDb|Zapf", style) else text
    if not (lines := text.replace("\ufe0f", "").rstrip().splitlines()):
        return ""
    longest, stated = max(map(len, lines)), re.search(r"(\d+\.?\d*)\s+Tf", style)
    size = min(box.height / len(lines), box.width / (_LETTER_WIDTH * longest))
    size = min(size, float(stated[1]) or size) if stated else size
    alignment = ctypes.c_float()  # 0 is left, 1 centred and 2 right
    raw.FPDFAnnot_GetNumberValue(annotation, b"Q", alignment)
    parts = list[str]()
    for number, line in enumerate(lines, 1):
        left = box.left + (box.width - _LETTER_WIDTH * size * len(line)) * alignment.value / 2
        bottom = box.bottom + box.height - size * (number - (1 - _CAPITAL_HEIGHT) / 2)
        parts += _line_of_text(line, left, bottom, size)
    return " ".join(parts)


def _line_of_text(line: str, left: float, bottom: float, size: float) -> Iterator[str]:
    """PDFium sets an unknown font in Helvetica, which has no crosses and ticks."""
    for piece in re.finditer(f"[{''.join(_SIGNS)}]|[^{''.join(_SIGNS)}]+", line):
        x, side = left + _LETTER_WIDTH * size * piece.start(), _CAPITAL_HEIGHT * size
        if sign := _SIGNS.get(piece[0]):
            yield _Box(x, bottom, side, side).strokes(sign)
        else:
            letters = piece[0].encode("cp1252", "replace").hex()
            yield f"BT /Helv {size:.2f} Tf {x:.2f} {bottom:.2f} Td <{letters}> Tj ET"


def _colours(annotation: Any) -> str:
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind in (raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_WIDGET):  # theirs is the background's
        stated = re.search(r"((?:[\d.]+\s+){3})rg", _string(annotation, "DA"))
        pen = inside = stated[1] if stated else "0 0 0"
    else:
        pen = _colour(annotation, raw.FPDFANNOT_COLORTYPE_Color)
        inside = _colour(annotation, _INSIDE) if kind == raw.FPDF_ANNOT_POLYGON else pen
    return f"{pen} RG {inside} rg"


def _colour(annotation: Any, which: int) -> str:
    red, green, blue, opacity = (ctypes.c_uint() for _ in range(4))
    raw.FPDFAnnot_GetColor(annotation, which, red, green, blue, opacity)
    return " ".join(f"{part.value / 255:.3f}" for part in (red, green, blue))


def _box(annotation: Any) -> _Box:
    at = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, at)
    (left, right), (bottom, top) = sorted((at.left, at.right)), sorted((at.bottom, at.top))
    return _Box(left, bottom, right - left, top - bottom)


def _string(annotation: Any, key: str) -> str:
    length = raw.FPDFAnnot_GetStringValue(annotation, key.encode(), None, 0)
    buffer = (raw.FPDF_WCHAR * (length // 2))()
    raw.FPDFAnnot_GetStringValue(annotation, key.encode(), buffer, length)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")


def _path(points: list[Point]) -> str:
    return " ".join(f"{x:.2f} {y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points))
