"""python -m benchmarks.server: uploads, documents and polls, to a server on loopback."""

import hashlib
import io
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import httpx
from PIL import Image

import sheetscan
from benchmarks.common import SHEETSCAN, Report, make_photo, watching
from sheetscan.inputs.limits import UPLOAD_PAGES
from sheetscan.report.result import PageResult
from sheetscan.tournament.intake.reading import options_key, save_pages
from sheetscan.tournament.service import Service
from training.synth.staged import many_papers, table_marks

_UPLOADS = 40
_POLLS = 300
_ROUNDS = _TABLE_SIZE = 5


@contextmanager
def _served(folder: Path) -> Iterator[tuple[httpx.Client, int]]:
    """A client, and the server's process id."""
    folder.mkdir(exist_ok=True)
    command = [*SHEETSCAN, "serve", str(folder), "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        address = server.stdout.readline().split()[1]
        try:
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as web:
                web.get("/page/standings")
                yield web, server.pid
        finally:
            server.terminate()


def _upload(web: httpx.Client, content: bytes, n: int) -> httpx.Response:
    seat = {"round": "1", "table": str(n // 4 + 1), "player": f"Player {n}"}
    return web.post("/page/upload", files={"photo": ("scan", content + b"%d" % n)}, data=seat)


def _many_uploads(folder: Path, report: Report) -> None:
    photos = list(many_papers(_UPLOADS, (4032, 3024)))
    with (
        _served(folder) as (web, pid),
        watching(pid) as cost,
        ThreadPoolExecutor(_UPLOADS) as phones,
    ):
        start, waits = time.perf_counter(), []
        uploads = [phones.submit(_upload, web, photo, n) for n, photo in enumerate(photos)]
        while not all(each.done() for each in uploads):
            waits.append(web.get("/page/standings").raise_for_status().elapsed.total_seconds())
            time.sleep(0.1)
        took = time.perf_counter() - start
    with Service(folder) as service:
        results = service.event().results
    counted = {result.place.player for result in results if result.counts}
    print(f"{_UPLOADS} uploads: {took:.1f} s; the slowest answer of the page: {max(waits):.2f} s")
    report.add("uploads refused", sum(each.result().is_error for each in uploads), 0)
    report.add("slowest answer of the page / time for all uploads", max(waits) / took, 0.25)
    report.add("sheets lost", _UPLOADS - len(counted), 0)
    report.add("sheets doubled", len(results) - len(counted), 0)
    report.add("peak MB", cost.megabytes, 1000)


def _behind_documents(folder: Path, photo: bytes, report: Report) -> None:
    page, document = Image.open(io.BytesIO(photo)).reduce(2), io.BytesIO()
    more = [page] * (UPLOAD_PAGES - 1)
    page.save(document, "PDF", save_all=True, append_images=more, resolution=200)
    with _served(folder) as (web, _), ThreadPoolExecutor() as scanners:

        def wait(n: int) -> float:
            return _upload(web, photo, n).raise_for_status().elapsed.total_seconds()

        alone, start = statistics.median(map(wait, range(7))), time.perf_counter()
        documents = [scanners.submit(_upload, web, document.getvalue(), n) for n in (7, 8)]
        waits: list[float] = []
        while not all(each.done() for each in documents):
            waits.append(wait(9 + len(waits)))
        took = time.perf_counter() - start
    print(f"two PDFs of {UPLOAD_PAGES} pages: {took:.1f} s; the slowest photo: {max(waits):.2f} s")
    report.add("documents refused", sum(each.result().is_error for each in documents), 0)
    report.add("a photo beside the PDFs / alone", statistics.median(waits) / alone, 3)
    report.add("slowest photo / time for the PDFs", max(waits) / took, 0.15)


def _store_event(folder: Path, photo: bytes, sheets: int) -> None:
    """Simulated games as if they had been read. Stand-ins take the place of the photos."""
    folder.mkdir()
    read = replace(sheetscan.scan(photo)[0], written=None, fingerprint=None)
    with Service(folder) as service, service.log.transaction():
        options = options_key(service.event().settings, None)
        for game in range(sheets // _TABLE_SIZE):
            table, number = divmod(game, _ROUNDS)
            for seat, marks in enumerate(table_marks(game, _TABLE_SIZE)):
                name = f"round-{number + 1}/table-{table + 1}/Player {table} {seat}.jpg"
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_text(name)
                result = PageResult(name, sheets=(replace(read, marked=tuple(marks)),))
                save_pages(
                    service.log, hashlib.sha256(name.encode()).hexdigest(), options, [result]
                )
        service.photos.note_files()


def _polls(root: Path, photo: bytes, report: Report) -> None:
    for count in (25, 2500):
        _store_event(root / str(count), photo, count)
    with _served(root / "25") as (small, _), _served(root / "2500") as (large, _):
        tags = {web: web.get("/page/standings").headers["etag"] for web in (small, large)}
        times: dict[httpx.Client, list[float]] = {small: [], large: []}
        for _ in range(_POLLS):  # in turns, so that the machine's moods hit both alike
            for web, tag in tags.items():
                answer = web.get("/page/standings", headers={"If-None-Match": tag})
                assert answer.status_code == httpx.codes.NOT_MODIFIED
                times[web].append(answer.elapsed.total_seconds())
        changed = []
        for sheet in range(1, 6):
            large.post(f"/page/sheets/{sheet}", json={"action": "accept"}).raise_for_status()
            changed.append(large.get("/page/standings").elapsed.total_seconds())
    few, many = (1000 * statistics.median(each) for each in times.values())
    print(f"an unchanged poll: {few:.1f} ms at 25 sheets, {many:.1f} ms at 2,500")
    print(f"the first poll after a decision at 2,500 sheets: {statistics.median(changed):.2f} s")
    report.add("an unchanged poll, 2,500 sheets / 25", many / few, 1.2)


def main() -> int:
    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        photo = make_photo(root / "photo.jpg", 1).read_bytes()
        _many_uploads(root / "uploads", report)
        _behind_documents(root / "documents", photo, report)
        _polls(root, photo, report)
    return report.failed


if __name__ == "__main__":
    sys.exit(main())
