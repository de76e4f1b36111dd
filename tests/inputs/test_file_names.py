import io
import zipfile
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from sheetscan.inputs.file_names import is_automatic, original_name
from sheetscan.inputs.photo_time import photo_time

WITH_A_TIME = [
    "00000003-PHOTO-2026-03-12-20-10-00",
    "WhatsApp Image 2026-03-12 at 8.10.00 PM (2)",
    "WhatsApp Bild 2026-03-12 um 20.10.00_ab12cd34",
    "photo_1@12-03-2026_20-10-00",
    "signal-2026-03-12-201000_002",
    "KakaoTalk_20260312_201000123",
    "WIN_20260312_20_10_00_Pro",
    "20260312_201000000_iOS",
    "IMG20260312201000",
    "SomeNewChat 2026-03-12 20.10.00",
]
WITHOUT_A_TIME = [
    *("IMG-20260312-WA0001", "IMG_E1234", "_DSC0042", "GOPR0123", "SAM_0007", "1000012345"),
    *("received_1234567890123456", "432109876_1234567890123_98765_n", "S__12345678", "image0"),
    *("Image from iOS", "FullSizeRender 2", "Resized_IMG_1234", "Attachment-1", "Untitled"),
    *("0B1C2D3E-1111-2222-3333-44445555AAAA", "CamScanner 03-12-2026 20.10", "Copy of IMG_7"),
    *("Adobe Scan 12 Mar 2026", "Scherm\xadafbeelding 3", "20261399_201000", "file_12"),
]


@pytest.mark.parametrize("stem", WITH_A_TIME + WITHOUT_A_TIME)
def test_names_that_devices_and_apps_give(stem):
    assert is_automatic(stem)
    time = "2026-03-12 20:10:00" if stem in WITH_A_TIME else None
    assert photo_time(Path(f"{stem}.jpg")) == time


@pytest.mark.parametrize(
    "stem",
    [
        *("Anna", "ANNA2012", "Anna 2026-03-12", "Ben 20260312", "Anna_Weber_2", "Ji-min", "Edit"),
        *("Nagy Edit", "Line", "Signe", "Pia", "Imogen", "Copy", "Ada", "Dee-Dee", "李明"),
    ],
)
def test_names_that_people_give(stem):
    assert not is_automatic(stem)
    assert original_name(stem) == stem


@pytest.mark.parametrize(
    "stem",
    [
        *("Anna-edited", "Anna-bearbeitet(1)", "Anna-bewerkt", "Anna-modifie\u0301", "Anna~2"),
        *("Anna-Edit-2", "Anna (edited)", "Anna_cropped", "Anna - Copy (2)", "Anna copy 3"),
        *(
            "Kopie von Anna",
            "Anna.HEIC",
            "00000007-Anna",
            "Anna (conflicted copy 2026-03-12)",
        ),
    ],
)
def test_a_copy_has_the_name_of_its_original(stem):
    assert original_name(stem) == "Anna"
    assert not is_automatic(stem)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "TIFF"])
def test_the_cameras_time_comes_before_the_names(tmp_path, kind):
    exif, file = Image.Exif(), io.BytesIO()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = "2026:03:11 19:05:09"
    Image.new("RGB", (16, 16)).save(file, kind, exif=exif.tobytes())
    name = "PHOTO-2026-03-12-20-10-00.jpg"
    with zipfile.ZipFile(tmp_path / "chat.zip", "w") as archive:
        archive.writestr(name, file.getvalue())
    assert photo_time(tmp_path / "chat.zip" / name) == "2026-03-11 19:05:09"
    assert photo_time(Path(name), file.getvalue()) == "2026-03-11 19:05:09"
