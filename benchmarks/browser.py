"""python -m benchmarks.browser [SITE]: the browser app in Chromium, on simulated 12 MP JPEGs."""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from PIL import Image
from playwright.sync_api import Page

import sheetscan
from benchmarks.common import Report, make_photo
from browser.build import build
from browser.driving import SUB_PATH, hosting, opened, score, timed_score
from sheetscan.vision.platform.imaging import use_one_thread

_WARM_UPS, _REPEATS = 3, 5


def _native_seconds(photo: Path) -> float:
    start = time.perf_counter()
    sheetscan.scan(photo)
    return time.perf_counter() - start


def _warm(tab: Page, photos: list[Path]) -> list[tuple[float, float]]:
    """The browser's and the native seconds. They take turns, so both meet the same load."""
    turns = [
        (timed_score(tab, photo)[1], _native_seconds(photo))
        for photo in photos * (_WARM_UPS + _REPEATS)
    ]
    return turns[_WARM_UPS * len(photos) :]


def _peak_megabytes() -> float:
    """The resident memory of the tab's process, with its worker and Chromium's own code."""
    tabs = (
        p for p in psutil.Process().children(True) if "--type=renderer" in " ".join(p.cmdline())
    )
    statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in tabs)
    return max(int(status.split("VmHWM:")[1].split()[0]) for status in statuses) * 1024 / 1e6


def _measure(report: Report, site: Path, photos: list[Path], large: Path) -> None:
    with hosting(site) as host, opened(host.address) as tab:
        start = time.perf_counter()
        if not score(tab, photos[0])["sheets"]:
            raise SystemExit("The browser found no sheet.")
        first = time.perf_counter() - start
        asked = (site / (path.removeprefix(SUB_PATH) or "index.html") for path in host.asked)
        sizes = (path.stat().st_size for path in asked if path.is_file())
        report.add("MB downloaded, from a host that compresses nothing", sum(sizes) / 1e6, 20)
        turns = _warm(tab, photos)
        report.add("warm 12 MP photo, browser / native", median(a / b for a, b in turns), 6)
        report.add("peak MB of the tab, 12 MP photos", _peak_megabytes(), 500)
        if not score(tab, large)["sheets"]:
            raise SystemExit("The browser found no sheet in the 48 MP photo.")
        print(
            f"Not held to a limit: the first score came after {first:.1f} s, a warm one takes "
            f"{median(a for a, _ in turns):.2f} s, and 48 MP peak at {_peak_megabytes():.0f} MB."
        )


def main() -> int:
    report = Report()
    use_one_thread()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        site = Path(sys.argv[1]) if sys.argv[1:] else folder / "site"
        if not sys.argv[1:]:
            build(site)
        photos = [make_photo(folder / f"simulated-{n}.jpg", n) for n in range(3)]
        Image.open(photos[0]).resize((8000, 6000)).save(folder / "large.jpg", quality=90)
        _measure(report, site, photos, folder / "large.jpg")
    return report.failed


if __name__ == "__main__":
    sys.exit(main())
