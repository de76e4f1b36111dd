"""Finds a font for a piece of text: Roboto where it can, and else one of the machine's."""

import os
import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path

import uharfbuzz as hb

CAP_HEIGHT = 0.71
"""Roboto's, as a share of the font's size."""

_FONT_FILES = {".ttf", ".otf", ".ttc", ".otc"}
_PLAIN = re.compile(r"sans|gothic|hei|arial|segoe|pingfang|msyh|malgun|nirmala|geeza")
_FANCY = re.compile(r"italic|oblique|light|thin|black|mono|condensed|narrow|math")


@cache
def roboto(bold: bool) -> hb.Font:
    """It has Latin, Greek and Cyrillic. One weight is cut from it, as a PDF needs."""
    file = files("fontpkg_roboto") / "files" / "Roboto[wdth,wght].ttf"
    variable = hb.Face(hb.Blob(file.read_bytes()))
    wanted = hb.SubsetInput()
    wanted.keep_everything()
    wanted.pin_all_axes_to_default(variable)
    wanted.pin_axis_location(variable, "wght", 700 if bold else 400)
    return hb.Font(hb.Face(hb.subset(variable, wanted).blob))


def can_draw(font: hb.Font, text: str) -> bool:
    return all(font.get_nominal_glyph(ord(sign)) or is_invisible(sign) for sign in text)


def is_invisible(sign: str) -> bool:
    return unicodedata.category(sign) == "Cf" or "VARIATION" in unicodedata.name(sign, "")


@lru_cache(maxsize=4096)
def font_for(text: str, bold: bool) -> hb.Font | None:
    if can_draw(roboto(bold), text):
        return roboto(bold)
    drawable = (font for font in _machine_fonts(bold) if can_draw(font, text))
    return next((font for font in drawable if _has_outlines(font, text)), None)


def _has_outlines(font: hb.Font, text: str) -> bool:
    """Colour emoji are pictures, or layers without an outline of their own."""
    face, raster = font.face, hb.RasterDraw()
    coloured = face.has_color_layers or face.has_color_paint or face.has_color_png
    glyph = font.get_nominal_glyph(ord(text[0]))
    return bool(glyph and not coloured and raster.draw_glyph_or_fail(font, glyph))


@cache
def _machine_fonts(bold: bool) -> list[hb.Font]:
    """Those that look most like Roboto come first. Their files are mapped, not read."""

    def unlikeness(path: Path) -> tuple[bool, bool, bool, str]:
        name = path.stem.lower()
        return bool(_FANCY.search(name)), not _PLAIN.search(name), ("bold" in name) != bold, name

    fonts = []
    for path in sorted(set(_font_files()), key=unlikeness):
        try:
            fonts.append(hb.Font(hb.Face(hb.Blob.from_file_path(str(path)))))
        except (hb.HarfBuzzError, UnicodeError):
            continue
    return fonts


def font_folders() -> list[Path]:
    """Of Linux, macOS and Windows."""
    home, get = os.path.expanduser("~"), os.environ.get  # noqa: PTH111 - Path.home() can raise
    shared = (get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return [
        *(
            Path(data, "fonts")
            for data in (get("XDG_DATA_HOME") or f"{home}/.local/share", *shared)
        ),
        Path(home, ".fonts"),
        *(Path(root, "Library", "Fonts") for root in (home, "/", "/System")),
        Path(get("WINDIR", "C:/Windows"), "Fonts"),
        Path(get("LOCALAPPDATA", home), "Microsoft", "Windows", "Fonts"),
    ]


def _font_files() -> Iterator[Path]:
    for folder in font_folders():
        for parent, _, names in os.walk(folder):
            for path in (Path(parent, name) for name in names):
                # Last Resort has a placeholder for every character.
                if path.suffix.lower() in _FONT_FILES and "lastresort" not in path.name.lower():
                    yield path
