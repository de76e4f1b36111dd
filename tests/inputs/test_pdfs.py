"""What a PDF shows: annotations without an appearance, layers, and damage."""

import io
import zlib

import numpy as np
import pytest
from conftest import FINISHED, SAMPLES
from pdfs import Pdf, stream
from PIL import Image

from sheetscan import scan, scan_pages
from sheetscan.inputs.load import open_pages

BLUE = "/C[0 0 1]"
QUAD = "/QuadPoints[30 70 70 70 30 30 70 30]"
MARK_UP = {
    "line": f"/Subtype/Line/L[30 30 70 70]{BLUE}",
    "line with an empty appearance": f"/Subtype/Line/L[30 30 70 70]{BLUE}/AP<<>>",
    "ink": f"/Subtype/Ink/InkList[[30 30 70 70][30 70 70 30]]{BLUE}",
    "polygon": f"/Subtype/Polygon/Vertices[30 30 70 30 50 70]{BLUE}",
    "filled polygon": f"/Subtype/Polygon/Vertices[30 30 70 30 50 70]{BLUE}/IC[1 0 0]",
    "polyline": f"/Subtype/PolyLine/Vertices[30 50 45 30 70 70]{BLUE}",
    "square": f"/Subtype/Square{BLUE}",
    "circle": f"/Subtype/Circle{BLUE}",
    "highlight": f"/Subtype/Highlight{QUAD}/C[1 1 0]",
    "strike-out": f"/Subtype/StrikeOut{QUAD}{BLUE}",
    "underline": f"/Subtype/Underline{QUAD}{BLUE}",
    "squiggly": f"/Subtype/Squiggly{QUAD}{BLUE}",
    "note": "/Subtype/Text/Contents(mine)",
    "caret": "/Subtype/Caret",
    "redaction": "/Subtype/Redact",
    "typed X": "/Subtype/FreeText/Contents(X)/DA(/Helv 36 Tf 0 0 1 rg)/C[1 1 1]/Q 1",
    "typed cross": "/Subtype/FreeText/Contents<FEFF2717>/DA(/Helv 0 Tf)",
    "typed lines": "/Subtype/FreeText/Contents(Zo\\353\\rWeber)/DA(/Helv 90 Tf)",
    "rich text": "/Subtype/FreeText/RC(<body><p>X</p></body>)",
    "stamp": "/Subtype/Stamp/Name/Approved",
    "cross stamp": "/Subtype/Stamp/Name/SHRejected",
    "check box": "/Subtype/Widget/FT/Btn/T(a)/V/Yes/AS/Yes",
    "check box with its own word": "/Subtype/Widget/FT/Btn/T(a)/V/Ja/AS/Ja",
    "check box without a state": "/Subtype/Widget/FT/Btn/T(a)/V/Yes",
    "text field": "/Subtype/Widget/FT/Tx/T(a)/V(X)/DA(/Helv 30 Tf)",
}
UNSEEN = {
    "link": "/Subtype/Link/Border[0 0 0]",
    "hidden line": f"/Subtype/Line/L[30 30 70 70]{BLUE}/F 2",
    "empty check box": "/Subtype/Widget/FT/Btn/T(a)/V/Off/AS/Off",
}
FORMS = {"no form": None, "form": "", "form to be drawn": "/NeedAppearances true"}


def annotated(keys, form=None, page=""):
    pdf = Pdf()
    annotation = pdf.add(f"<</Type/Annot/Rect[30 30 70 70]{keys}>>")
    if form is not None:
        pdf.catalog = f"/AcroForm<</Fields[{annotation if 'Widget' in keys else ''}]{form}>>"
    return bytes(pdf.page("", f"/Annots[{annotation}]{page}"))


def ink_in(pdf):
    """The rows and columns of dark or coloured pixels, in points from the top left."""
    (picture,) = (page.decode(999) for page in open_pages(pdf))
    return np.argwhere(picture.min(2) < 128) * 72 / 200


@pytest.mark.parametrize("form", FORMS.values(), ids=FORMS)
def test_annotations_show_without_an_appearance(form):
    for name, keys in MARK_UP.items():
        ink = ink_in(annotated(keys, form))
        assert len(ink) > 100, name
        assert ink.min() > 27 and ink.max() < 73, name
    for name, keys in UNSEEN.items():
        assert not len(ink_in(annotated(keys, form))), name


def test_annotations_turn_with_a_cropped_page():
    line = annotated("/Subtype/Line/L[30 40 70 40]", page="/Rotate 90/CropBox[10 20 100 100]")
    ink = ink_in(line)
    assert np.allclose([ink.min(0), ink.max(0)], [(20, 20), (60, 20)], atol=1.5)


def test_a_polygon_is_filled_only_if_it_says_so():
    plain, unfilled, filled = (
        len(ink_in(annotated(MARK_UP["polygon"] + inside)))
        for inside in ("", "/IC[]", "/IC[1 0 0]")
    )
    assert plain == unfilled < filled / 3


def test_an_appearance_is_drawn_as_it_is():
    pdf = Pdf()
    dot = pdf.add(stream("0 0 5 5 re f", "/Subtype/Form/BBox[0 0 40 40]"))
    line = f"<</Subtype/Line/Rect[30 30 70 70]/L[30 30 70 70]/AP<</N {dot}>>>>"
    assert np.ptp(ink_in(bytes(pdf.page("", f"/Annots[{line}]"))), axis=0).max() < 6


PHOTO = Image.open(SAMPLES / "finished.jpg")
POINTS = [side * 72 / 200 for side in PHOTO.size]


def jpeg(image):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=90)
    return file.getvalue()


def test_a_layered_scan_is_read_as_a_whole():
    pixels, pdf = np.array(PHOTO), Pdf()
    is_ink = pixels.max(2) < 130
    size = f"/Width {PHOTO.width}/Height {PHOTO.height}"
    mask = stream(np.packbits(~is_ink, 1).tobytes(), f"/Subtype/Image/ImageMask true{size}", True)
    ink = pdf.picture(jpeg(PHOTO), PHOTO.size, f"/Filter/DCTDecode/Mask {pdf.add(mask)}")
    pixels[is_ink] = 255
    paper = pdf.picture(jpeg(Image.fromarray(pixels)), PHOTO.size)
    (sheet,) = scan(bytes(pdf.scanned_page(paper, ink, size=POINTS)))
    assert sheet.marked == FINISHED


def add_damaged_page(pdf, damage):
    whole, deflated = jpeg(PHOTO), zlib.compress(PHOTO.tobytes(), 1)
    if damage == "content":
        return pdf.page(stream(b"\x78\x9c" + b"\xff" * 99, "/Filter/FlateDecode"))
    if damage == "missing page":
        return pdf.pages.append("999 0 R")
    data, kind = {
        "JPEG start": (bytes(600) + whole[600:], "DCT"),
        "JPEG end": (whole[: len(whole) // 2], "DCT"),
        "deflated": (deflated[: len(deflated) // 2], "Flate"),
        "JPEG 2000": (whole, "JPX"),
    }[damage]
    return pdf.scanned_page(pdf.picture(data, PHOTO.size, f"/Filter/{kind}Decode"), size=POINTS)


@pytest.mark.parametrize(
    "damage", ["JPEG start", "JPEG end", "deflated", "JPEG 2000", "content", "missing page"]
)
def test_a_damaged_page_is_an_error_and_costs_no_other(damage):
    pdf = Pdf().page(stream("", deflate=True))
    add_damaged_page(pdf, damage)
    pdf.scanned_page(pdf.picture(PHOTO.tobytes(), PHOTO.size, "", deflate=True), size=POINTS)
    empty, damaged, sound = scan_pages(bytes(pdf))
    assert empty.passed_over and not damaged.passed_over
    assert damaged.error.code == "unreadable"
    assert "Page 2" in str(damaged.error) and "damaged" in str(damaged.error)
    assert sound.sheets[0].marked == FINISHED
