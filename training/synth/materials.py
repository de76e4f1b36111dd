"""Outside data for the generator, split so that a fifth of each kind is never trained on."""

import json
import zlib
from collections import defaultdict
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np
from PIL import ImageFont

from sheetscan.vision.arrays import Array

BUILT_IN_FONT = ""
_ODD_FONTS = ("symbol", "d050", "z003", "math", "thin", "hair", "light", "keyboard", "initials")
_SKELETON_SIDE = 72
_UNSEEN_DIGITS = "nsysu"
"""No digit of this source is trained on, so none of its writers is."""


def is_held_out(name: object) -> bool:
    return zlib.crc32(str(name).encode()) % 5 == 0


@dataclass
class Materials:
    """Every list may be empty: the generator then relies on what it can draw itself."""

    held_out: bool = True
    fonts: list[list[str]] = field(default_factory=lambda: [[BUILT_IN_FONT]])
    """Font files, by family."""
    strokes: dict[str, list[list[Array]]] = field(default_factory=dict)
    digits: dict[str, dict[str, Array]] = field(default_factory=dict)
    """The scans of each digit, by their source."""
    digit_sources: dict[str, float] = field(
        default_factory=lambda: {"swiss": 50, "bhmsds_digits": 20, "mnist_test": 30}
    )
    scanned_share: float = 0.62
    """How often a writer uses scanned digits, instead of forms of our own."""
    crosses: Array = field(default_factory=lambda: np.empty(0))
    """Scans."""
    tables: list[Array] = field(default_factory=list)
    table_share: float = 0.55
    """How often one of `tables` is taken, instead of an invented table top."""
    blanks: Path | None = None
    """A folder with the published blanks that `blanks.json` describes."""


def load_materials(data: Path | None, fonts: Path | None, held_out: bool) -> Materials:
    materials = Materials(held_out)
    if fonts:
        materials.fonts = _fonts(fonts, held_out) or materials.fonts
    if data:
        materials.strokes = _strokes(data / "train" / "strokes", held_out)
        materials.digits = _digits(data / "train" / "digits", held_out)
        materials.crosses = _crosses(data / "train" / "digits", held_out)
        tops = sorted((data / "train" / "backgrounds").glob("*.jpg"))
        kept = [top for n, top in enumerate(tops) if (n % 5 == 1) == held_out]
        materials.tables = [read_rgb(top) for top in kept]
        materials.blanks = None if held_out else data / "photos" / "published"
    return materials


def read_rgb(path: Path) -> Array:
    picture = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
    if picture is None:
        raise SystemExit(f"{path} is missing or is not a picture.")
    return picture


def _fonts(folder: Path, held_out: bool) -> list[list[str]]:
    families = defaultdict(list)
    for path in sorted(folder.rglob("*.[ot]tf")):
        try:
            font = ImageFont.truetype(path, 24)
        except OSError:  # damaged, or made of bitmaps in one size, as colour emoji are
            continue
        family, style = (str(name).lower() for name in font.getname())
        odd = any(word in family + style for word in _ODD_FONTS)
        slanted = "italic" in style or "oblique" in style
        has_digits = len({bytes(font.getmask(sign)) for sign in "0189x"}) == 5
        if has_digits and not odd and (not slanted or "bold" in style):  # few sheets are slanted
            families[family.split()[0]].append(str(path))
    return [files for name, files in families.items() if is_held_out(name) == held_out]


def _strokes(folder: Path, held_out: bool) -> dict[str, list[list[Array]]]:
    drawings = defaultdict(list)
    for path in sorted(folder.glob("*.jsonl")):
        for number, line in enumerate(path.read_text().splitlines()):
            if is_held_out((path.name, number)) == held_out:
                drawing = json.loads(line)
                strokes = [np.array(stroke, float) for stroke in drawing["strokes"]]
                points = np.concatenate(strokes)
                middle = (points.min(0) + points.max(0)) / 2
                drawings[drawing["label"]].append([(stroke - middle) / 255 for stroke in strokes])
    return dict(drawings)


def _digits(folder: Path, held_out: bool) -> dict[str, dict[str, Array]]:
    digits: dict[str, dict[str, Array]] = defaultdict(dict)
    for name in ("swiss", "bhmsds_digits", "mnist_test", *[_UNSEEN_DIGITS] * held_out):
        with np.load(folder / f"{name}.npz") as file:
            images, labels = file["images"], file["labels"]
            writers = file["writers"] if "writers" in file else np.arange(len(labels))
        kept = ((writers % 5 == 0) == held_out) | (name == _UNSEEN_DIGITS)
        for digit in range(10):
            digits[str(digit)][name] = images[kept & (labels == digit)]
    return dict(digits)


def with_unseen_writers(materials: Materials) -> Materials:
    """Only the sources that can be split by writer."""
    return replace(materials, digit_sources={"swiss": 1, _UNSEEN_DIGITS: 1}, scanned_share=1)


def _crosses(folder: Path, held_out: bool) -> Array:
    with np.load(folder / "bhmsds_symbols.npz") as file:
        images: Array = file["images"][file["labels"] == "x"]
    return np.asarray(images[(np.arange(len(images)) % 5 == 0) == held_out])


def centre_line(image: Array) -> Array:
    """A scanned sign as (n, 2) points, 1 high and centred on 0, for any pen to write again."""
    from skimage.morphology import skeletonize

    large = cv2.resize(image, (_SKELETON_SIDE, _SKELETON_SIDE), interpolation=cv2.INTER_CUBIC)
    ink = cv2.GaussianBlur(large, (0, 0), 0.8) >= 0.4 * large.max()
    points: Array = np.argwhere(skeletonize(ink))[:, ::-1].astype(np.float32)
    points -= (points.min(0) + points.max(0)) / 2
    points /= max(np.ptp(points[:, 1]), 0.7 * np.ptp(points[:, 0]), 1)
    return points
