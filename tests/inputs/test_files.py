"""Files as people save them, and as they break."""

import io
import random
import struct
import zlib

import numpy as np
import pytest
from conftest import FINISHED, FIXTURES, SAMPLES
from PIL import Image, ImageOps
from reportlab.pdfgen.canvas import Canvas

from sheetscan import SheetscanError, scan
from sheetscan.inputs.load import open_pages

PHOTO = Image.open(SAMPLES / "finished.jpg").convert("RGB")
UPRIGHT_BY = {2: 0, 3: 3, 4: 1, 5: 5, 6: 2, 7: 6, 8: 4}


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def with_alpha():
    image = Image.new("RGBA", (1100, 800), (0, 0, 0, 0))
    image.paste(PHOTO, (50, 25))
    return image


# The command silences what Pillow says about odd files; the library leaves warnings alone.
pytestmark = pytest.mark.filterwarnings("ignore::Warning:PIL")

JPEG = saved(PHOTO, "JPEG", quality=90)
FORMS = {
    "progressive": lambda: saved(PHOTO, "JPEG", progressive=True),
    "cmyk": lambda: saved(PHOTO.convert("CMYK"), "JPEG"),
    "grey": lambda: saved(PHOTO.convert("L"), "JPEG"),
    "depth map": lambda: saved(PHOTO, "MPO", save_all=True, append_images=[PHOTO.convert("L")]),
    "video appended": lambda: JPEG + b"\0\0\0\x18ftypmp42" + bytes(5000),
    "no end marker": lambda: JPEG[:-2],
    "stray bytes": lambda: JPEG[:-2] + b"abcdefghijkl" + JPEG[-2:],
    "heic": (FIXTURES / "finished-turned.heic").read_bytes,
    "avif": lambda: saved(PHOTO, "AVIF", speed=10),
    "webp": lambda: saved(PHOTO, "WEBP"),
    "alpha": lambda: saved(with_alpha(), "PNG", compress_level=1),
    "palette": lambda: saved(PHOTO.quantize(), "PNG", compress_level=1),
    "16 bit": lambda: saved(
        Image.fromarray(np.asarray(PHOTO.convert("L"), np.uint16) * 257), "PNG"
    ),
    "jpeg 2000": lambda: saved(PHOTO, "JPEG2000", quality_layers=[20]),
    "ppm": lambda: saved(PHOTO, "PPM"),
    "tga": lambda: saved(PHOTO, "TGA"),
    "bmp": lambda: saved(PHOTO, "BMP"),
    "tiff": lambda: saved(PHOTO, "TIFF", compression="tiff_lzw"),
    "pdf": lambda: saved(PHOTO, "PDF", resolution=150),
    "12 MP": lambda: saved(PHOTO.resize((4000, 3000)), "JPEG"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_marks(form, tmp_path):
    path = tmp_path / "Zoë [1] (copy).PNG"
    path.write_bytes(FORMS[form]())
    assert [(sheet.marked, sheet.status) for sheet in scan(path)] == [(FINISHED, "ok")]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize("orientation", [1, 2, 3, 4, 5, 6, 7, 8])
def test_every_orientation_comes_out_upright(kind, orientation):
    small, exif = PHOTO.resize((120, 90)), Image.Exif()
    exif[0x0112] = orientation
    stored = small.transpose(UPRIGHT_BY[orientation]) if orientation > 1 else small
    for page in open_pages(saved(stored, kind, exif=exif.tobytes())):
        assert page.size == (120, 90)
        assert np.abs(page.decode(999).astype(int) - np.asarray(small)).mean() < 12


def test_an_invalid_orientation_is_ignored():
    exif = Image.Exif()
    exif[0x0112] = 42
    assert scan(saved(PHOTO, "JPEG", exif=exif))[0].marked == FINISHED


def test_exif_behind_the_pixels_of_a_png():
    exif = Image.Exif()
    exif[0x0112] = 6
    chunk, data = b"eXIf" + exif.tobytes()[6:], saved(Image.new("RGB", (30, 20)), "PNG")
    chunk = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    assert [page.decode(99).shape for page in open_pages(data[:-12] + chunk + data[-12:])] == [
        (30, 20, 3)
    ]


def test_corners_are_in_full_size_upright_pixels():
    small = np.array(scan(JPEG)[0].corners)
    assert np.abs(np.array(scan(FORMS["12 MP"]())[0].corners) / 4 - small).max() < 6
    assert np.abs(np.array(scan(FORMS["heic"]())[0].corners) - small).max() < 6


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
def test_every_page_is_read(kind):
    pages = [ImageOps.pad(Image.open(SAMPLES / "illegal.jpg"), (1000, 800)), PHOTO]
    data = saved(PHOTO, kind, save_all=True, append_images=pages, resolution=200)
    assert [sheet.status for sheet in scan(data)] == ["ok", "illegal", "ok"]


def pdf(size=(200, 200), pages=1, **options):
    file = io.BytesIO()
    canvas = Canvas(file, size, **options)
    for _ in range(pages):
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def png_claiming(width, height):
    data = saved(Image.new("L", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


HALF = JPEG[: len(JPEG) * 4 // 5]
BROKEN = {
    "empty": (lambda: b"", "unreadable", "empty"),
    "text": (lambda: b"hello", "unreadable", "not a picture"),
    "half a jpeg": (lambda: HALF, "unreadable", "cut off"),
    "padded with zeros": (lambda: HALF + bytes(len(JPEG)), "unreadable", "cut off"),
    "closed early": (lambda: HALF + b"\xff\xd9", "unreadable", "cut off"),
    "half a png": (lambda: FORMS["palette"]()[:50_000], "unreadable", "cut off"),
    "half a heic": (lambda: FORMS["heic"]()[:5000], "unreadable", "cut off"),
    "half a pdf": (lambda: pdf()[:400], "unreadable", "cut off"),
    "password": (lambda: pdf(encrypt="secret"), "unreadable", "password"),
    "many pixels": (lambda: png_claiming(13_000, 13_000), "too-large", "megapixels"),
    "absurdly many": (lambda: png_claiming(90_000, 90_000), "too-large", "megapixels"),
    "many pages": (lambda: pdf(pages=3001), "too-large", "pages"),
    "huge page": (lambda: pdf((90_000, 90_000)), "too-large", "long"),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_a_bad_file_is_named_with_its_cause(kind, tmp_path):
    make, code, cause = BROKEN[kind]
    (tmp_path / "x.jpg").write_bytes(make())
    with pytest.raises(SheetscanError, match=rf"x\.jpg.*{cause}") as caught:
        scan(tmp_path / "x.jpg")
    assert caught.value.code == code


@pytest.mark.parametrize("size", [(1, 1), (30_000, 2), (2, 30_000), (30_000, 70), (64, 64)])
def test_odd_sizes_show_no_sheet(size):
    assert scan(saved(Image.new("RGB", size, "red"), "PNG")) == []


@pytest.mark.parametrize("source", [np.zeros((5, 5, 3)), np.zeros((0, 5, 3), np.uint8), 7, None])
def test_other_sources_are_refused(source):
    with pytest.raises(SheetscanError):
        scan(source)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "BMP", "PDF"])
def test_damaged_bytes_give_a_picture_or_our_own_error(kind):
    rng, whole, refused = random.Random(kind), saved(PHOTO.resize((40, 30)), kind), 0
    for _ in range(100):
        data = bytearray(whole)
        for _ in range(4):
            data[rng.randrange(min(len(data), 300))] = rng.randrange(256)
        try:
            assert all(page.decode(99).shape[2] == 3 for page in open_pages(bytes(data)))
        except SheetscanError:
            refused += 1
    assert refused


def test_a_phones_largest_pictures_are_within_the_limits():
    """The fixture is of one colour, so that it is small."""
    heic = (FIXTURES / "108-megapixels.heic").read_bytes()
    for data in (heic, png_claiming(12_000, 9000)):
        assert [page.size for page in open_pages(data)] == [(12_000, 9000)]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [(16_320, 12_240), (12_000, 9000)])
@pytest.mark.parametrize("stray", [b"", b"stray"])
def test_a_phones_largest_jpeg_is_decoded(size, stray):
    file, limit = io.BytesIO(), Image.MAX_IMAGE_PIXELS
    Image.new("L", size, 200).save(file, "JPEG")
    data = file.getvalue().replace(b"\xff\xc0", stray + b"\xff\xc0", 1)
    assert [(p.size, p.decode(1500).mean()) for p in open_pages(data)] == [(size, 200)]
    assert limit == Image.MAX_IMAGE_PIXELS


def test_a_raw_file_is_read_by_its_largest_preview(tmp_path):
    thumbnail, tags = PHOTO.resize((160, 120)), {0x0112: 5, 50706: b"\1\4\0\0"}
    container = saved(thumbnail, "TIFF", tiffinfo=tags) + saved(thumbnail, "JPEG")
    preview = saved(PHOTO.transpose(UPRIGHT_BY[5]), "JPEG", quality=90)
    (tmp_path / "a.dng").write_bytes(container + preview + random.Random(1).randbytes(9000))
    for source in (tmp_path / "a.dng", (tmp_path / "a.dng").read_bytes()):
        assert [(sheet.marked, sheet.status) for sheet in scan(source)] == [(FINISHED, "ok")]
    (tmp_path / "a.dng").write_bytes(container)
    with pytest.raises(SheetscanError, match=r"a\.dng is a raw file.*JPEG"):
        scan(tmp_path / "a.dng")


@pytest.mark.parametrize("options", [{}, {"progressive": True}, {"restart_marker_rows": 1}])
def test_a_jpeg_is_refused_only_if_pixels_are_missing(options):
    whole = saved(PHOTO.resize((400, 300)), "JPEG", **options)
    expected, rng = next(open_pages(whole)).decode(999), random.Random(2)
    trailers = [bytes(4000), b"\xff" * 4000, b" " * 99, b"Image_UTC_Data1700000000000SEFHSEFT"]
    trailers += [whole, *(rng.randbytes(3000) for _ in range(30))]
    for trailer in trailers:
        picture = next(open_pages(whole[:-2] + trailer)).decode(999)
        assert np.abs(picture - expected.astype(int)).mean((1, 2)).max() < 8
        with pytest.raises(SheetscanError, match="cut off"):
            next(open_pages(whole[: len(whole) * 3 // 4] + trailer)).decode(999)
