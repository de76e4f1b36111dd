"""A case: the picture of one sheet and what is truly marked on it, as one small ZIP file.

docs/formats.md describes it. The browser app makes cases too, so this needs no imaging library.
"""

import hashlib
import io
import json
import zipfile
from dataclasses import replace

from sheetscan.errors import UnreadableError, UsageError
from sheetscan.rules.sheet import Sheet

FORMAT = 1
SUFFIX = ".case.zip"
PICTURE, TRUTH = "sheet.jpg", "truth.json"

_START_OF_SCAN, _COMMENT = 0xDA, 0xFE
_METADATA = {*range(0xE1, 0xEE), 0xEF, _COMMENT}
"""Every application segment but JFIF's and Adobe's, which say how to decode the colours."""


def make_case(jpeg: bytes, sheet: Sheet) -> bytes:
    """`jpeg` shows this sheet alone, and a person has settled all of its doubts."""
    if sheet.doubtful or sheet.readings:
        doubts = ", ".join(sheet.doubtful) or "which reading is right"
        raise UsageError(f"A case needs the truth about every box. Still in doubt: {doubts}.")
    on_paper = replace(sheet, standing=frozenset())
    truth = {
        "format": FORMAT,
        "variant": sheet.variant,
        "letter": sheet.letter,
        "lock_after": sheet.lock_after,
        "marked": sheet.marked,
        "total": on_paper.score.total,
    }
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:  # a bare ZipInfo carries no time
        archive.writestr(zipfile.ZipInfo(PICTURE), _without_metadata(jpeg))
        archive.writestr(zipfile.ZipInfo(TRUTH), json.dumps(truth) + "\n")
    return file.getvalue()


def case_name(jpeg: bytes) -> str:
    """It names no player or photo, and a sheet that is saved again replaces its older case."""
    return f"sheet-{hashlib.sha256(jpeg).hexdigest()[:10]}{SUFFIX}"


def _without_metadata(jpeg: bytes) -> bytes:
    kept, at = [jpeg[:2]], 2
    while jpeg.startswith(b"\xff\xd8") and at + 4 <= len(jpeg) and jpeg[at] == 0xFF:
        if jpeg[at + 1] == _START_OF_SCAN:
            pixels, end, _ = jpeg[at:].partition(b"\xff\xd9")
            return b"".join([*kept, pixels, end])
        end_of_segment = at + 2 + int.from_bytes(jpeg[at + 2 : at + 4])
        if jpeg[at + 1] not in _METADATA:
            kept.append(jpeg[at:end_of_segment])
        at = end_of_segment
    raise UnreadableError("The picture for a case must be a JPEG.")
