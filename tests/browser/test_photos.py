"""`sheetscan.score(blob)` in the browser app, on files as phones make them."""

import io
import shutil

import numpy as np
import pytest
from browsing import chromium, phone
from built_site import SITE, app_folder, needs_site
from conftest import FINISHED, FIXTURES, SAMPLES, invoke, json_lines
from PIL import Image, ImageOps

from browser.compare import outcome
from browser.driving import hosting, score

pytestmark = needs_site

PHOTO = SAMPLES / "finished.jpg"
ORIENTATION = 0x0112


@pytest.fixture(scope="module", params=["with ImageDecoder", "without, as in Safari"])
def tab(request, tmp_path_factory):
    site = SITE
    if request.param.startswith("without"):
        site = shutil.copytree(SITE, tmp_path_factory.mktemp("plain") / "site")
        with (app_folder(site) / "reader" / "photos.js").open("a") as script:
            script.write("delete self.ImageDecoder;\n")
    with chromium() as browser, hosting(site) as host, phone(browser) as opened:
        opened.goto(host.address)
        yield opened


def native(photo):
    (line,) = json_lines(invoke("score", "--json", photo).stdout)
    return line


def assert_read_as_the_sample(tab, photo):
    line, expected = score(tab, photo), native(photo)
    assert outcome(line) == outcome(expected)
    (sheet,) = line["sheets"]
    assert (sheet["marked"], sheet["status"]) == (list(FINISHED), "ok")
    corners = np.array(expected["sheets"][0]["corners"])
    assert np.abs(sheet["corners"] - corners).max() < 0.01 * corners.max()


@pytest.mark.parametrize("name", ["finished.jpg", "illegal.jpg", "review.jpg", "event/IMG_101.jpg"])
def test_the_line_is_the_command_lines(tab, name):
    line, expected = score(tab, SAMPLES / name), native(SAMPLES / name)
    assert line["sheets"] and line.pop("file") == (SAMPLES / name).name
    del expected["file"]
    for sheet, other in zip(line["sheets"], expected["sheets"], strict=True):
        assert np.abs(np.subtract(sheet.pop("corners"), other.pop("corners"))).max() <= 3
        assert sheet.pop("probabilities") == pytest.approx(other.pop("probabilities"), abs=0.2)
    assert line == expected


@pytest.mark.parametrize("orientation", range(1, 9))
def test_every_exif_orientation(tab, tmp_path, orientation):
    """Large enough to be decoded at half its size, and with odd sides."""
    upright = Image.open(PHOTO).resize((3001, 2251), Image.Resampling.BILINEAR)
    upright.getexif()[ORIENTATION] = {6: 8, 8: 6}.get(orientation, orientation)  # the opposite
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    ImageOps.exif_transpose(upright).save(tmp_path / "a.jpg", exif=exif)
    assert_read_as_the_sample(tab, tmp_path / "a.jpg")


def test_48_megapixels(tab, tmp_path):
    Image.open(PHOTO).resize((8000, 6000), Image.Resampling.BILINEAR).save(tmp_path / "a.jpg")
    assert_read_as_the_sample(tab, tmp_path / "a.jpg")


@pytest.mark.parametrize(
    ("name", "mode", "options"),
    [
        ("a.png", "RGBA", {"compress_level": 1}),
        ("a.webp", "RGB", {"method": 0}),
        ("a.jpg", "L", {}),
        ("a.jpg", "CMYK", {}),
        ("jpeg-named.png", "RGB", {"format": "JPEG", "progressive": True}),
    ],
)
def test_other_kinds_of_picture(tab, tmp_path, name, mode, options):
    Image.open(PHOTO).convert(mode).save(tmp_path / name, **options)
    assert_read_as_the_sample(tab, tmp_path / name)


def test_a_phones_trailer_in_place_of_the_end_marker(tab, tmp_path):
    for trailer in (bytes(300), np.random.default_rng(1).bytes(5000) + b"SEFT"):
        (tmp_path / "a.jpg").write_bytes(PHOTO.read_bytes()[:-2] + trailer)
        assert_read_as_the_sample(tab, tmp_path / "a.jpg")


def _undecodable():
    whole, pdf = PHOTO.read_bytes(), io.BytesIO()
    Image.open(PHOTO).save(pdf, "PDF")
    return {
        "empty.jpg": b"",
        "text.jpg": b"no picture",
        "cut-off.jpg": whole[: len(whole) * 7 // 10],
        "only-a-header.jpg": whole[:200],
        "padded.jpg": whole[: len(whole) * 7 // 10].ljust(len(whole), b"\0"),
        "scan.pdf": pdf.getvalue(),
        "photo.heic": (FIXTURES / "finished-turned.heic").read_bytes(),
    }


def test_a_file_that_cannot_be_decoded_is_named_and_stops_nothing(tab, tmp_path):
    for name, content in _undecodable().items():
        (tmp_path / name).write_bytes(content)
        line = score(tab, tmp_path / name)
        assert line["sheets"] == [] and line["error"]["code"] == "unreadable", name
        assert line["error"]["message"].startswith(name)
    Image.new("RGB", (1, 1)).save(tmp_path / "dot.png")
    assert score(tab, tmp_path / "dot.png")["error"]["code"] == "no-sheet"
    assert_read_as_the_sample(tab, PHOTO)
