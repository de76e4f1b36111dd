"""python -m benchmarks.tournament: events of 250 and 2,500 simulated 3 MP photos."""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.common import SHEETSCAN, Report, cost_of, seconds
from sheetscan.tournament.service import Service
from training.synth.staged import many_papers

_ROUNDS = 5


def _fill(folder: Path, count: int) -> None:
    for n, photo in enumerate(many_papers(count, (2016, 1512))):
        player = n // _ROUNDS
        path = folder / f"round-{n % _ROUNDS + 1}/table-{player // 5 + 1}/Player {player}.jpg"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(photo)


def main() -> int:
    report, costs = Report(), []
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for count in (250, 2500):
            folder = root / str(count)
            _fill(folder, count)
            costs.append(cost_of("tournament", folder))
            rerun = statistics.median(seconds(*SHEETSCAN, "tournament", folder) for _ in range(5))
            with Service(folder) as service:
                games = sum(standing.games for standing in service.event().standings)
            print(f"{count} photos: {costs[-1].seconds:.1f} s, {costs[-1].megabytes:.0f} MB")
            print(f"a rerun with nothing new: {rerun:.2f} s")
            report.add(f"games lost or doubled of {count}", abs(games - count), 0)
            report.add(
                f"rerun in % of the first run, {count} photos", 100 * rerun / costs[-1].seconds, 5
            )
        page = root / "results.html"
        seconds(*SHEETSCAN, "tournament", root / "250", "--html", page)
        report.add("results page of 250 sheets, in MB", page.stat().st_size / 1e6, 1)
    small, large = costs
    report.add("time a photo, 2,500 / 250", large.seconds / small.seconds / 10, 1.2)
    report.add("peak memory, 2,500 / 250", large.megabytes / small.megabytes, 1.2)
    return report.failed


if __name__ == "__main__":
    sys.exit(main())
