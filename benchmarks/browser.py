"""python -m benchmarks.browser [SITE [MINUTES]]: the browser app in Chromium."""

import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median

import psutil
from PIL import Image
from playwright.sync_api import Page

import sheetscan
from benchmarks.common import Report, make_photo
from browser.build import build
from browser.driving import SUB_PATH, fake_camera, hosting, opened, score, timed_score
from sheetscan.vision.platform.imaging import use_one_thread
from training.synth.materials import Materials
from training.synth.rng import Rng
from training.synth.staged import marked_paper, save, table_marks
from training.synth.videos import laid_table, save_video, sweep

_WARM_UPS, _REPEATS = 3, 5
_ALLOW = "--use-fake-ui-for-media-stream"
_WATCH = """(sign) => void (self.ranked = new Promise((done) => {
    let start;
    const timer = setInterval(() => {
        const element = document.querySelector(sign);
        if (element && !(element.readyState < 2)) start ??= performance.now();
        if (!document.querySelector(".ranking li")) return;
        clearInterval(timer);
        done(performance.now() - start);
    }, 5);
}))"""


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


def _megabytes(measure: str = "VmHWM") -> float:
    """The resident memory of the tab's process, with its worker and Chromium's own code."""
    tabs = (
        p for p in psutil.Process().children(True) if "--type=renderer" in " ".join(p.cmdline())
    )
    statuses = (Path(f"/proc/{process.pid}/status").read_text() for process in tabs)
    return max(int(status.split(f"{measure}:")[1].split()[0]) for status in statuses) * 1024 / 1e6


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
        report.add("peak MB of the tab, 12 MP photos", _megabytes(), 500)
        if not score(tab, large)["sheets"]:
            raise SystemExit("The browser found no sheet in the 48 MP photo.")
        print(
            f"Not held to a limit: the first score came after {first:.1f} s, a warm one takes "
            f"{median(a for a, _ in turns):.2f} s, and 48 MP peak at {_megabytes():.0f} MB."
        )


def _until_ranked(tab: Page, begin: Callable[[], object], sign: str) -> float:
    """Milliseconds from when the element `sign` is ready to a score. The game is then deleted."""
    tab.wait_for_selector(".welcome")
    tab.evaluate(_WATCH, sign)
    begin()
    taken: float = tab.evaluate("ranked")
    tab.evaluate("location.hash = 'game'")
    tab.get_by_role("button", name="Delete this game").press("Enter")
    tab.wait_for_url("**#evening")
    tab.evaluate("location.hash = 'game'")
    return taken


def _measure_live(report: Report, site: Path, folder: Path, minutes: float) -> None:
    rng, papers = Rng("video"), [marked_paper(m, seed=n) for n, m in enumerate(table_marks(5, 4))]
    table = laid_table(rng, Materials(), papers, "green-7")
    steady = list(islice(sweep(rng, replace(table, before=table.after), dwell=8), 8))
    photo = save(folder / "frame.jpg", steady[0], 92)
    video = save_video(folder / "steady.y4m", steady, rate=10)
    with hosting(site) as host, opened(host.address, *fake_camera(video), _ALLOW) as tab:
        ratios = []
        for turn in range(_WARM_UPS + _REPEATS):
            one_photo = _until_ranked(
                tab, lambda: tab.set_input_files("#photo", photo), ".transfer"
            )
            settled = _until_ranked(tab, lambda: tab.goto(f"{host.address}#live"), "video")
            ratios += [settled / one_photo] * (turn >= _WARM_UPS)
        report.add("a steady sheet settles / one photo is read", median(ratios), 3)
    video = save_video(folder / "sweep.y4m", sweep(rng, table), rate=3)
    with hosting(site) as host, opened(f"{host.address}#live", *fake_camera(video), _ALLOW) as tab:
        sizes = []
        for _ in range(round(minutes * 12)):
            tab.wait_for_timeout(5000)
            sizes.append(_megabytes("VmRSS"))
        fifth = len(sizes) // 5
        growth = median(sizes[-fifth:]) / median(sizes[fifth : 2 * fifth])
        report.add(f"memory after {minutes:g} minutes of video / early on", growth, 1.05)
        report.add("sheets too many or too few", abs(tab.locator(".ranking li").count() - 4), 0)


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
        _measure_live(report, site, folder, float(sys.argv[2]) if sys.argv[2:] else 10)
    return report.failed


if __name__ == "__main__":
    sys.exit(main())
