"""python -m benchmarks.scoring [PHOTO...]: 12 MP JPEGs, simulated ones by default."""

import compileall
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median

import numpy as np
from PIL import Image

import sheetscan
from benchmarks.common import SHEETSCAN, Report, cost_of, make_photo, seconds
from training.synth import habits
from training.synth.materials import Materials
from training.synth.other_prints import other_print
from training.synth.rng import Rng
from training.synth.staged import marked_paper, neat_hand, save, snapshot, table_marks

_REPEATS = 15
_BATCH = 240
_SIZE = (4032, 3024)
_SHARED = Path(__file__).parents[2] / "shared"
_KEEP_FREED_MEMORY = {
    "MALLOC_TRIM_THRESHOLD_": "2000000000",
    "MALLOC_MMAP_THRESHOLD_": "2000000000",
}


def _warm(photos: list[Path], environment: dict[str, str] | None = None) -> list[tuple[float, ...]]:
    """For each photo: the seconds of a scan, and their ratio to `cv2.imread`."""
    command = [sys.executable, "-m", "benchmarks.warm", *map(str, photos)]
    lines = subprocess.check_output(command, env=os.environ | (environment or {}), text=True)
    return [tuple(map(float, line.split())) for line in lines.splitlines()]


def _cold(photo: Path) -> float:
    compileall.compile_dir(Path(sheetscan.__file__).parent, quiet=1)  # as pip does on installing
    plain = sys.executable, "-c", f"import cv2; cv2.imread({str(photo)!r})"
    return median(seconds(*SHEETSCAN, "score", photo) / seconds(*plain) for _ in range(_REPEATS))


def _with_habit(folder: Path, kind: str) -> Path:
    paper, hand = marked_paper([], seed=kind), neat_hand(kind)
    paper.marked = table_marks(kind, 3)[0]
    habits.SEEN[kind](hand, paper)
    return save(folder / f"{kind}.jpg", snapshot(paper, size=_SIZE, seed=kind), 90)


def _other_print(folder: Path, seed: int) -> Path:
    """No sheet, but something like one."""
    paper = replace(marked_paper([]), canvas=other_print(Rng(seed), Materials(), 72))
    return save(folder / f"other-{seed}.jpg", snapshot(paper, size=_SIZE, seed=seed), 90)


def _busy(folder: Path, seed: int) -> Path:
    """A picture that is full of such grids."""
    grid = other_print(Rng(f"busy {seed}"), Materials(), 50).pixels
    width, height = _SIZE
    filled = np.tile(grid, (height // len(grid) + 1, width // grid.shape[1] + 1, 1))
    return save(folder / f"busy-{seed}.jpg", filled[:height, :width].copy(), 90)


def _speed(report: Report, photos: list[Path], folder: Path) -> None:
    cores = os.sched_getaffinity(0)
    if len(cores) < 2:
        raise SystemExit("This benchmark needs two cores.")
    papers = [marked_paper(marks, seed=n) for n, marks in enumerate(table_marks(0, 5))]
    five = save(folder / "five.jpg", snapshot(*papers, size=_SIZE), 90)
    none = save(folder / "none.jpg", snapshot(size=_SIZE), 90)
    kinds = [_with_habit(folder, kind) for kind in habits.SEEN]
    if [len(sheetscan.scan(photo)) for photo in (five, none, *photos)] != [5, 0] + [1] * len(
        photos
    ):
        raise SystemExit("A photo does not show the sheets that it should.")
    os.sched_setaffinity(0, {min(cores)})
    (of_five, _), (of_none, _), *of_one = _warm([five, none, *photos])
    one = median(each for each, _ in of_one)
    report.add("warm scan / cv2.imread, median", median(ratio for _, ratio in of_one), 0.7)
    worst, kind = max(
        (ratio, photo.stem) for (_, ratio), photo in zip(_warm(kinds), kinds, strict=True)
    )
    report.add(f"the same, worst of {len(kinds)} habits: {kind}", worst, 1.0)
    kept = median(ratio for _, ratio in _warm(photos, _KEEP_FREED_MEMORY))
    report.add("the median with an allocator that keeps freed memory", kept)
    report.add("five sheets / one", of_five / one, 2.5)
    report.add("an empty table / one sheet", of_none / one, 1.0)
    others = _warm([_other_print(folder, seed) for seed in range(5)])
    report.add("another printed grid / one sheet", median(t for t, _ in others) / one, 1.0)
    shared = [*_SHARED.glob("train/negatives/*.jpg"), *_SHARED.glob("inputs/costly/*.jpg")]
    busy = [*(_busy(folder, seed) for seed in range(12)), *shared]
    worst, name = max((t, photo.stem) for (t, _), photo in zip(_warm(busy), busy, strict=True))
    report.add(f"worst of {len(busy)} without a sheet / one sheet: {name}", worst / one, 5)
    batch = [*SHEETSCAN, "score", "--json", *(photos[n % len(photos)] for n in range(_BATCH))]
    on_one = seconds(*batch)
    os.sched_setaffinity(0, sorted(cores)[:2])
    report.add(f"{_BATCH} photos, one core / two cores", on_one / seconds(*batch), least=1.7)
    report.add("cold score / import cv2 and imread", _cold(photos[0]), 2.0)


def _memory(report: Report, photo: Path, folder: Path) -> None:
    few, many = (cost_of("score", "--json", *[photo] * n).megabytes for n in (10, 100))
    report.add("peak MB, 12 MP photos", many, 300)
    report.add("peak memory, 100 files / 10 files", many / few, 1.1)
    picture, peaks = Image.open(photo), []
    for count in (5, 60):
        page = picture.reduce(2)
        page.save(
            folder / "pages.pdf", save_all=True, append_images=[page] * (count - 1), resolution=200
        )
        peaks.append(cost_of("score", "--json", folder / "pages.pdf").megabytes)
    report.add("peak memory, 60 PDF pages / 5 pages", peaks[1] / peaks[0], 1.1)
    for name, size in (("48", (8000, 6000)), ("200", (16_320, 12_240))):
        picture.resize(size, Image.Resampling.NEAREST).save(folder / "large.jpg", quality=90)
        report.add(
            f"peak MB, {name} MP JPEG", cost_of("score", folder / "large.jpg").megabytes, 500
        )


def main() -> int:
    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        folder, photos = Path(scratch), list(map(Path, sys.argv[1:]))
        photos = photos or [make_photo(folder / f"simulated-{n}.jpg", n) for n in range(7)]
        _speed(report, photos, folder)
        _memory(report, photos[0], folder)
    return report.failed


if __name__ == "__main__":
    sys.exit(main())
