"""What cameras, chat apps and photo services write into the names of files.

A name that is wrongly taken for a device's costs a question. The other mistake invents a player.
"""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime

from sheetscan.inputs.formats import PICTURE_EXTENSIONS, RAW_EXTENSIONS


def _any_of(*forms: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?:{form})" for form in forms), re.IGNORECASE)


_COPY = "copy|kopie|copie|copia|kopia"
_EDITED = (
    "edited|bearbeitet|bewerkt|modifié|editad[oa]|modificat[oa]|edytowane|rediger(?:ad|t|et)"
    "|effects|cropped|rotated|resized|scaled|compressed|converted|enhanced|original|thumb"
)
_ADDED_TO_A_COPY = _any_of(
    rf"^(?:{_COPY}) (?:of|von|van|de|di) ",
    r"^0\d{7}-",  # WhatsApp numbers the files of an exported chat
    r"^(?:resized|spoiler)_",
    r"(?<=.)(?: ?\(\d+\)|~\d+|-edit(?:-\d+)?)$",
    rf"(?<=[^\s_-])[\s_-]+(?:{_COPY}|{_EDITED})(?:[\s_-]?\d+)?$",
    rf"(?<=.) ?\((?:{_EDITED}|[^()]*\b(?:{_COPY})\b[^()]*)\)$",
    rf"(?<=.)(?:{'|'.join(map(re.escape, sorted(PICTURE_EXTENSIONS | RAW_EXTENSIONS)))})$",
)

_YEAR, _TWO = r"(?P<year>20\d\d)", r"[-_.]?(?P<{}>\d\d)".format
_CLOCK = (
    rf"(?:[-_T ]|\s\w\w\s)?(?P<hour>\d\d|\d(?=\D)){_TWO('minute')}{_TWO('second')}"
    r"(?:\s?(?P<half>[AP])M\b)?"
)
_TIMES = [
    re.compile(rf"(?<!\d){date}{_CLOCK}")
    for date in (
        f"{_YEAR}{_TWO('month')}{_TWO('day')}",
        rf"(?<=@)(?P<day>\d\d){_TWO('month')}-{_YEAR}",  # Telegram
    )
]

_PICTURE_WORDS = (
    "img|image|dsc[nf]?|pxl|mvimg|p|photo|foto|bild|afbeelding|pic|picture|scan|sheets?|page|seite"
    "|pagina|upload|file|media|doc|do[ck]ument|attachment|bijlage|anhang|received|unknown|unnamed"
    "|untitled|unbenannt|naamloos|camera|fullsizerender|mmexport"
)
_APPS = (
    "whatsapp|signal|telegram|threema|viber|messenger|snapchat|kakaotalk|microsoftteams|line album"
    "|fb img|wx camera|screen ?shot|bildschirmfoto|schermafbeelding|capture|scanned|gescannte?s?"
    "|camscanner|(?:adobe|microsoft|office) (?:scan|lens)|pasted image|微信图片"
)
_BY_A_DEVICE = _any_of(
    rf"^(?:{_PICTURE_WORDS})(?:[\W\d]|$)",
    rf"^(?:{_APPS})(?:[\W\d]|$)",
    r"^[\W\d]*$",
    r"^[\da-f-]{12,}$",
    r"\d{9}|(?<![\da-f])(?=[a-f]*\d)[\da-f]{16}",
    r"^[a-z]{1,3} *(?!20\d{6}$)\d{6,}$",
    r"(?-i:^[A-Z ]{4}(?!19|20)\d{4}$)",  # the cameras' standard, as in GOPR0123
)


def original_name(stem: str) -> str:
    """Without what was added when the file was copied, edited or exported: "Anna-edited (1)"."""
    name = unicodedata.normalize("NFC", stem)
    while (shorter := _ADDED_TO_A_COPY.sub("", name).strip()) != name:
        name = shorter
    return name


def is_automatic(stem: str) -> bool:
    """Whether a device or an app chose this name, so that it names no player and no evening."""
    name = original_name(stem).replace("\N{SOFT HYPHEN}", "")
    return bool(_BY_A_DEVICE.search(name.replace("_", " ")) or time_in(name))


def time_in(stem: str) -> datetime | None:
    for found in filter(None, (form.search(stem) for form in _TIMES)):
        parts = found.groupdict()
        half = parts.pop("half")
        year, month, day, hour, minute, second = (
            int(parts[name]) for name in ("year", "month", "day", "hour", "minute", "second")
        )
        hour = hour % 12 + 12 * (half == "P") if half else hour
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute, second)
    return None
