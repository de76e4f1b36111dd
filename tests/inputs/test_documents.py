"""PDFs with form fields, and scans of both sides of a sheet."""

import io
from textwrap import fill

import numpy as np
import pytest
from conftest import FINISHED, SAMPLES, invoke, json_lines
from PIL import Image, ImageDraw, ImageFilter, ImageOps
from reportlab.lib.colors import black, transparent
from reportlab.pdfgen.canvas import Canvas

from sheetscan import scan, scan_pages
from sheetscan.printing.design import Design
from sheetscan.printing.drawing import Pen
from sheetscan.printing.pages import plain_blanks
from sheetscan.rules.variants import find_variant

MARKS = ("red-3", "red-7", "yellow-4", "green-10", "blue-8", "penalty-1")
RULES = "Doors open at seven. Bring a pen, and hand in each sheet when your table has finished. "


def filled_form(kind):
    file, scale = io.BytesIO(), 40
    canvas = Canvas(file, (620, 460))
    design = Design(Pen(canvas, 70, 350, scale), plain_blanks(find_variant("classic"), 1)[0])
    design.draw()
    for box, (x, y, width, _) in design.boxes.items():
        side, ticked = width * scale, box in MARKS
        place = {"x": 70 + x * scale - side / 2, "y": 350 - y * scale - side / 2, "name": box}
        place |= {"fillColor": transparent, "borderColor": transparent, "borderWidth": 0}
        place["textColor"] = black
        if kind == "checkbox":
            canvas.acroForm.checkbox(**place, size=side, checked=ticked, buttonStyle="cross")
        else:
            size = {"width": side, "height": side, "fontSize": round(side)}
            canvas.acroForm.textfield(**place, **size, value="X" * ticked)
    canvas.showPage()
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize("kind", ["checkbox", "text"])
def test_form_fields_count_as_marks(kind):
    (sheet,) = scan(filled_form(kind))
    assert sheet.marked == MARKS


FRONT = Image.new("RGB", (1240, 1754), "white")
FRONT.paste(Image.open(SAMPLES / "finished.jpg"), (120, 200))


def faded(image, strength):
    noise = np.random.default_rng(1).normal(0, 2, (*image.size[::-1], 1))
    pixels = 245 - (255 - np.asarray(image, float)) * strength + noise
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))


def back(strength):
    return faded(ImageOps.mirror(FRONT).filter(ImageFilter.GaussianBlur(1)), strength)


def used_back():
    """With the scanner's dark lid beside the paper, punched holes and a name."""
    image = back(0.15)
    draw = ImageDraw.Draw(image)
    draw.rectangle((0, 1300, 1240, 1754), "#222")
    for y in (500, 900):
        draw.ellipse((50, y, 85, y + 35), "black")
    draw.text((500, 1100), "Anna", "navy", font_size=60)
    return image


def document(*pages, kind="PDF"):
    file = io.BytesIO()
    first, *rest = (page.copy() for page in pages)  # Pillow leaves its settings on an image
    first.save(file, kind, save_all=True, append_images=rest, resolution=150)
    return file.getvalue()


BACKS = {"white": lambda: back(0), "faint": lambda: back(0.12), "thin paper": lambda: back(0.35)}


@pytest.mark.parametrize("make", [*BACKS.values(), used_back], ids=[*BACKS, "used"])
def test_the_back_of_a_sheet_is_passed_over_with_a_note(make, tmp_path):
    (tmp_path / "Anna.pdf").write_bytes(document(FRONT, make()))
    done = invoke("score", "--json", "--table", tmp_path)
    front, behind = json_lines(done.stdout)
    assert (done.exit_code, tuple(front["sheets"][0]["marked"])) == (0, FINISHED)
    assert (behind["error"], behind["sheets"], behind["unread"]) == (None, [], [])
    assert "Page 2" in behind["passed_over"]
    assert behind["passed_over"] in done.stderr
    assert "Anna wins" in done.stderr


def test_a_back_may_come_first():
    pages = scan_pages(document(back(0.1), FRONT, kind="TIFF"))
    assert [(p.page, bool(p.passed_over), len(p.sheets)) for p in pages] == [(1, 1, 0), (2, 0, 1)]


def test_a_pale_sheet_is_no_back():
    assert [sheet.page for sheet in scan(document(FRONT, faded(FRONT, 0.42)))] == [1, 2]


def test_empty_pages_alone_and_other_print_are_still_errors():
    text = Image.new("RGB", FRONT.size, "white")
    ImageDraw.Draw(text).text((90, 90), fill(RULES * 3, 50), "black", font_size=40)
    dark, empty = Image.new("RGB", (900, 600), "#333"), back(0)
    for *pages, errors in ((empty, empty, 2), (empty, 1), (FRONT, text, dark, 2)):
        found = [page.error.code for page in scan_pages(document(*pages)) if page.error]
        assert found == ["no-sheet"] * errors
