"""python -m benchmarks.scoring [PHOTO...]: 12 MP JPEGs, simulated ones by default."""

import compileall
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import cv2
from PIL import Image

import sheetscan
from benchmarks.common import SHEETSCAN, Report, cost_of, make_photo, seconds

_REPEATS = 15
_BATCH = 240


def _timed(action: Callable[[str], object], photo: Path) -> float:
    start = time.perf_counter()
    action(str(photo))
    return time.perf_counter() - start


def _warm(photo: Path) -> float:
    """The two take turns, so that both meet the same load on the machine."""
    if not sheetscan.scan(photo):
        raise SystemExit(f"{photo} shows no sheet.")
    return median(
        _timed(sheetscan.scan, photo) / _timed(cv2.imread, photo) for _ in range(_REPEATS)
    )


def _cold(photo: Path) -> float:
    compileall.compile_dir(Path(sheetscan.__file__).parent, quiet=1)  # as pip does on installing
    plain = sys.executable, "-c", f"import cv2; cv2.imread({str(photo)!r})"
    return median(seconds(*SHEETSCAN, "score", photo) / seconds(*plain) for _ in range(_REPEATS))


def _speed(report: Report, photos: list[Path]) -> None:
    cores = os.sched_getaffinity(0)
    if len(cores) < 2:
        raise SystemExit("This benchmark needs two cores.")
    cv2.setNumThreads(1)
    os.sched_setaffinity(0, {min(cores)})
    for photo in photos:
        report.add(f"warm scan / cv2.imread, {photo.name}", _warm(photo), 1.0)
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
        photos = photos or [make_photo(folder / f"simulated-{n}.jpg", n) for n in range(3)]
        _speed(report, photos)
        _memory(report, photos[0], folder)
    return report.failed


if __name__ == "__main__":
    sys.exit(main())
