"""python -m benchmarks.server: 40 uploads of 12 MP at once, to a server on loopback."""

import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from benchmarks.common import SHEETSCAN, Report, make_photo, watching
from sheetscan.tournament.service import Service

_UPLOADS = 40


def _storm(address: str, photo: bytes, report: Report) -> None:
    with (
        httpx.Client(base_url=address, timeout=120, trust_env=False) as web,
        ThreadPoolExecutor(_UPLOADS) as phones,
    ):

        def upload(n: int) -> int:
            files = {"photo": ("image.jpg", photo + str(n).encode())}
            seat = {"round": "1", "table": str(n // 4 + 1), "player": f"Player {n}"}
            return web.post("/page/upload", files=files, data=seat).status_code

        web.get("/")
        start, waits = time.perf_counter(), []
        uploads = [phones.submit(upload, n) for n in range(_UPLOADS)]
        while not all(each.done() for each in uploads):
            waits.append(web.get("/page/standings").raise_for_status().elapsed.total_seconds())
            time.sleep(0.1)
        took = time.perf_counter() - start
    print(f"{_UPLOADS} uploads: {took:.1f} s; the slowest answer of the page: {max(waits):.2f} s")
    report.add("uploads refused", sum(each.result() != 200 for each in uploads), 0)
    report.add("slowest answer of the page / time for all uploads", max(waits) / took, 0.25)


def main() -> int:
    report = Report()
    with tempfile.TemporaryDirectory() as scratch:
        photo, folder = make_photo(Path(scratch) / "a.jpg", 1).read_bytes(), Path(scratch) / "event"
        folder.mkdir()
        command = [*SHEETSCAN, "serve", str(folder), "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout
            try:
                with watching(server.pid) as cost:
                    _storm(server.stdout.readline().split()[1], photo, report)
            finally:
                server.terminate()
        with Service(folder) as service:
            event = service.event()
    counted = {entry.place.player for entry in event.entries if entry.counts}
    report.add("sheets lost", _UPLOADS - len(counted), 0)
    report.add("sheets doubled", len(event.entries) - len(counted), 0)
    report.add("peak MB", cost.megabytes, 1000)
    return report.failed


if __name__ == "__main__":
    sys.exit(main())
