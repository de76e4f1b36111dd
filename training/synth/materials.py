"""Outside data for the generator, split so that a fifth of each kind is never trained on."""

import json
import zlib
from collections import defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import ImageFont

from sheetscan.vision.arrays import Array

BUILT_IN_FONT = ""
_ODD_FONTS = ("symbol", "d050", "z003", "math", "thin", "hair", "light", "keyboard", "initials")
_SCRIPTS: tuple[str, ...] = (
    "because",
    "breip",
    "chilanka",
    "comic",
    "dancing",
    "delphine",
    "dkghandwriting",
)
_SCRIPTS += (
    "ecolier_court",
    "humor",
    "kaushan",
    "kristi",
    "purisa",
    "rufscript",
    "steve",
    "tomson",
)
"""The families that look handwritten, by their first word."""
_UNSEEN_SUBJECTS = ("fish", "moon", "heart", "house")
"""The habits that are kept out of training draw these."""
_NEAR_MARKS = ("bowtie", "hourglass", "scissors", "pliers", "infty", "textasteriskcentered")
_SKELETON_SIDE = 72
_UNSEEN_DIGITS = "nsysu"
"""No digit of this source is trained on, so none of its writers is."""


def is_held_out(name: object) -> bool:
    return zlib.crc32(str(name).encode()) % 5 == 0


class WordScan(NamedTuple):
    text: str
    picture: Array
    """Bright on dark."""
    writer: str


@dataclass
class Materials:
    """Every list may be empty: the generator then relies on what it can draw itself."""

    held_out: bool = True
    fonts: list[list[str]] = field(default_factory=lambda: [[BUILT_IN_FONT]])
    """Font files, by family."""
    scripts: list[str] = field(default_factory=list)
    """Font files that look handwritten."""
    strokes: dict[str, list[list[Array]]] = field(default_factory=dict)
    """Recorded marks by their kind, and under "picture" all that is no mark."""
    letters: dict[str, dict[str, list[list[Array]]]] = field(default_factory=dict)
    """Recorded letters by their writer. The writer "" stands for all together."""
    words: list[WordScan] = field(default_factory=list)
    word_sources: dict[str, float] = field(
        default_factory=lambda: {"scan": 40, "recorded": 36, "script": 12, "forms": 12}
    )
    handwriting: list[str] = field(default_factory=list)
    """Many more font files that look handwritten, for the reader of letters alone."""
    digits: dict[str, dict[str, Array]] = field(default_factory=dict)
    """The scans of each digit, by their source."""
    digit_sources: dict[str, float] = field(
        default_factory=lambda: {"swiss": 42, "bhmsds_digits": 14, "mnist_test": 29, "recorded": 15}
    )
    scanned_share: float = 0.75
    """How often a writer uses real digits, instead of forms of our own."""
    crosses: Array = field(default_factory=lambda: np.empty(0))
    """Scans."""
    photographed_crosses: list[Array] = field(default_factory=list)
    """For each hand: its crosses, bright on dark."""
    struck_out: Array = field(default_factory=lambda: np.empty(0))
    """Scans of letters that their writers took back."""
    other_pictures: list[Array] = field(default_factory=list)
    """Photos that show no sheet."""
    tables: list[Array] = field(default_factory=list)
    table_share: float = 0.55
    """How often one of `tables` is taken, instead of an invented table top."""
    blanks: Path | None = None
    """A folder with the published blanks that `blanks.json` describes."""


@cache
def load_materials(data: Path | None, fonts: Path | None, held_out: bool) -> Materials:
    materials = Materials(held_out)
    if fonts:
        families = _fonts(fonts, held_out)
        printed = [
            files for name, files in families.items() if name not in _SCRIPTS or name == "comic"
        ]
        materials.fonts = printed or materials.fonts
        materials.scripts = [file for name in _SCRIPTS for file in families.get(name, [])[:4]]
        materials.handwriting = sorted(map(str, (fonts / "handwriting").glob("*.woff")))
    if data:
        materials.strokes, materials.letters = _strokes(data / "train" / "strokes", held_out)
        materials.digits = _digits(data / "train" / "digits", held_out)
        materials.words = _words(data / "train" / "words", held_out)
        materials.crosses = _crosses(data / "train" / "digits", held_out)
        ink = data / "train" / "ink"
        materials.photographed_crosses = _ink(ink / "snapgrade_crosses.npz", held_out)
        materials.struck_out = np.concatenate(_ink(ink / "copiste_struck.npz", held_out))
        others = sorted((data / "train" / "negatives").glob("*.jpg"))
        materials.other_pictures = [
            read_rgb(p) for n, p in enumerate(others) if (n % 5 == 1) == held_out
        ]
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


def _fonts(folder: Path, held_out: bool) -> dict[str, list[str]]:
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
    return {name: files for name, files in families.items() if is_held_out(name) == held_out}


Drawings = dict[str, list[list[Array]]]


def _strokes(folder: Path, held_out: bool) -> tuple[Drawings, dict[str, Drawings]]:
    """Marks and pictures by their kind, and letters by their writer."""
    drawings: Drawings = defaultdict(list)
    letters: dict[str, Drawings] = defaultdict(dict)
    for path in sorted(folder.glob("*.jsonl")):
        for number, line in enumerate(path.read_text().splitlines()):
            drawing = json.loads(line)
            label, writer = drawing["label"], drawing.get("writer")
            if is_held_out(writer or (path.name, number)) != held_out:
                continue
            strokes = [np.array(stroke, float) for stroke in drawing["strokes"]]
            points = np.concatenate(strokes)
            middle = (points.min(0) + points.max(0)) / 2
            strokes = [(stroke - middle) / 255 for stroke in strokes]
            if path.stem == "letters":
                for each in {"", writer or ""}:
                    letters[each].setdefault(label, []).append(strokes)
            elif path.stem not in ("drawings", "signs"):
                drawings[label].append(strokes)
            elif _is_a_picture(drawing):
                drawings["picture"].append(strokes)
    return dict(drawings), dict(letters)


def _is_a_picture(drawing: dict[str, Any]) -> bool:
    """One that fits into a box, and that nobody would take for a mark."""
    left_out = any(word in drawing["label"] for word in _UNSEEN_SUBJECTS + _NEAR_MARKS)
    return not left_out and not drawing.get("crosslike") and len(drawing["strokes"]) <= 8


def _words(folder: Path, held_out: bool) -> list[WordScan]:
    words = []
    for path in sorted(folder.glob("*.npz")):
        with np.load(path) as file:
            columns = (file[name] for name in ("labels", "images", "widths", "writers"))
            for text, image, width, writer in zip(*columns, strict=True):
                if is_held_out((path.stem, int(writer))) == held_out:
                    picture = _full_strength(255 - image[:, :width])
                    words.append(WordScan(str(text), picture, f"{path.stem} {writer}"))
    return words


def _ink(path: Path, held_out: bool) -> list[Array]:
    """The patches of each photo."""
    with np.load(path) as file:
        images, photos = 255 - file["images"].min(-1), file["photo"]
    kept = [n for n in np.unique(photos) if (n % 5 == 0) == held_out]
    return [np.array([_full_strength(image) for image in images[photos == n]]) for n in kept]


def _full_strength(scan: Array) -> Array:
    return np.asarray(cv2.convertScaleAbs(scan, alpha=255 / max(1, 0.9 * float(scan.max()))))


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


def centre_line(image: Array, whole: bool = False) -> Array:
    """A scanned sign as (n, 2) points, 1 high and centred on 0, for any pen to write again.

    With `whole`, the points fill its ink, which keeps its blots and its closed loops.
    """
    from skimage.morphology import skeletonize

    large = cv2.resize(image, (_SKELETON_SIDE, _SKELETON_SIDE), interpolation=cv2.INTER_CUBIC)
    ink = cv2.GaussianBlur(large, (0, 0), 0.8) >= 0.4 * large.max()
    points: Array = np.argwhere(ink if whole else skeletonize(ink))[:, ::-1].astype(np.float32)
    points -= (points.min(0) + points.max(0)) / 2
    points /= max(np.ptp(points[:, 1]), 0.7 * np.ptp(points[:, 0]), 1)
    return points
