"""Raw files, files that are only named so, and kinds that are not read."""

import io
import random

import numpy as np
import pytest
from conftest import FINISHED, SAMPLES
from PIL import Image
from tifffile import TiffFile, TiffWriter

from sheetscan import SheetscanError, scan

PHOTO = Image.open(SAMPLES / "finished.jpg")
LARGE = (2400, 1800)
DNG_VERSION = (50706, "B", 4, (1, 6, 0, 0))
PREVIEW = {"photometric": 6, "subfiletype": 1}
OTHERS = {
    "mask": ("L", {"photometric": 52527, "subfiletype": 0x10004}),
    "depth map": ("L", {"photometric": 51177, "subfiletype": 8}),
    "lossy sensor data": ("RGB", {"photometric": 34892, "subfiletype": 0}),
}


def dng(path, *parts):
    """A thumbnail, and under it each (picture, tags) as a JPEG."""
    with TiffWriter(path) as tiff:
        thumbnail = np.zeros((8, 8, 3), np.uint8)
        tags = [DNG_VERSION]
        tiff.write(thumbnail, subfiletype=1, subifds=len(parts), extratags=tags, metadata=None)
        for image, _ in parts:
            file, shape = io.BytesIO(), np.asarray(image).shape
            image.save(file, "JPEG", quality=90)
            plain = {"photometric": "rgb" if image.mode == "RGB" else "minisblack"}
            whole = {"shape": shape, "dtype": "u1", "rowsperstrip": shape[0], "metadata": None}
            tiff.write(iter([file.getvalue()]), compression="zlib", subfiletype=1, **plain, **whole)
    with TiffFile(path, mode="r+b") as tiff:
        for page, (_, tags) in zip(tiff.pages[0].pages, parts, strict=True):
            page.tags["Compression"].overwrite(7)  # JPEG, which tifffile does not write itself
            page.tags["PhotometricInterpretation"].overwrite(tags["photometric"])
            page.tags["NewSubfileType"].overwrite(tags["subfiletype"])
    return path


@pytest.mark.parametrize("kind", OTHERS)
def test_a_larger_picture_that_is_no_preview_is_not_taken(tmp_path, kind):
    mode, tags = OTHERS[kind]
    other = Image.new(mode, LARGE, "grey"), tags
    assert scan(dng(tmp_path / "a.dng", other, (PHOTO, PREVIEW)))[0].marked == FINISHED
    with pytest.raises(SheetscanError, match=r"raw file without a usable preview.*JPEG"):
        scan(dng(tmp_path / "b.dng", other))


def test_the_largest_preview_is_taken_whatever_the_file_is_named(tmp_path):
    small = Image.new("RGB", (640, 480))
    path = dng(tmp_path / "a.tif", (small, PREVIEW), (PHOTO, PREVIEW))
    assert scan(path.read_bytes())[0].marked == FINISHED


def test_a_makers_own_container_is_searched(tmp_path):
    mask, noise = io.BytesIO(), random.Random(1).randbytes(9000)
    Image.new("L", LARGE).save(mask, "JPEG")
    parts = b"FUJIFILMCCD-RAW ", mask.getvalue(), (SAMPLES / "finished.jpg").read_bytes(), noise
    (tmp_path / "a.raf").write_bytes(b"".join(parts))
    assert scan(tmp_path / "a.raf")[0].marked == FINISHED


@pytest.mark.parametrize("compression", ["jpeg", "tiff_lzw"])
def test_a_tiff_is_a_tiff_under_any_name(tmp_path, compression):
    PHOTO.copy().save(tmp_path / "a.dng", "TIFF", compression=compression)
    assert scan(tmp_path / "a.dng")[0].marked == FINISHED


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"\xff\x0a", "JPEG XL"),
        (b"\0\0\0\x0cJXL \r\n\x87\n", "JPEG XL"),
        (b"II\xbc\x01", "JPEG XR"),
        (b"\n<!DOCTYPE html>", "web page"),
        (b"<?xml version='1.0'?>\n<svg>", "SVG"),
        (b"\0\0\0\x14ftypqt  ", "video"),
        (b"7z\xbc\xaf", "archive"),
    ],
)
def test_a_kind_that_is_not_read_is_named_and_not_called_damaged(tmp_path, start, kind):
    (tmp_path / "a.jpg").write_bytes(start + bytes(99))
    with pytest.raises(SheetscanError, match=rf"a\.jpg is an? {kind}"):
        scan(tmp_path / "a.jpg")
