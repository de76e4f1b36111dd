"""python -m browser.compare SITE PATH...: does the browser app score as the command line does?

A PATH is a photo or a folder of photos. Where the two differ, a `truth.jsonl` beside the photo
says whether the browser is silently wrong; without one, the command line is taken to be right.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from browser.driving import hosting, opened, score

Line = dict[str, Any]

_PICTURES = (".jpg", ".jpeg", ".png", ".webp")
_LEAST_ALIKE = 0.99


def outcome(line: Line) -> object:
    """What has to agree: the marks, scores and statuses, and what was not read."""
    sheets = [(s["marked"], s["score"], s["status"]) for s in line["sheets"]]
    return sheets, len(line["unread"]), line["error"] and line["error"]["code"]


def silently_wrong(line: Line, truth: list[Line]) -> int:
    """How many sheets have marks that no true sheet has, and do not ask for a review."""
    true_marks = [set(sheet["marked"]) for sheet in truth]
    return sum(
        s["status"] != "review" and set(s["marked"]) not in true_marks for s in line["sheets"]
    )


def _truth(photo: Path) -> list[Line] | None:
    path = photo.with_name("truth.jsonl")
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return next((t["sheets"] for t in map(json.loads, lines) if t["file"] == photo.name), None)


def _summary(line: Line) -> str:
    return ", ".join(f"{s['score']['total']} {s['status']}" for s in line["sheets"]) or "no sheet"


def _both(site: Path, photos: list[Path]) -> list[tuple[Line, Line]]:
    """The command line's and the browser's line for each photo. The two work side by side."""
    command = [sys.executable, "-m", "sheetscan", "score", "--json", *map(str, photos)]
    with tempfile.TemporaryFile() as output:
        with (
            subprocess.Popen(command, stdout=output),
            hosting(site) as host,
            opened(host.address) as tab,
        ):
            in_browser = [score(tab, photo) for photo in photos]
        output.seek(0)
        return list(zip(map(json.loads, output), in_browser, strict=True))


def main() -> int:
    parser = argparse.ArgumentParser("python -m browser.compare", description=__doc__)
    parser.add_argument("site", metavar="SITE", type=Path, help="what browser.build wrote")
    parser.add_argument("paths", metavar="PATH", type=Path, nargs="+")
    parser.add_argument("--every", metavar="N", type=int, default=1, help="only each Nth photo")
    arguments = parser.parse_args()
    found = (f for p in arguments.paths for f in (sorted(p.rglob("*")) if p.is_dir() else [p]))
    photos = [file for file in found if file.suffix.lower() in _PICTURES][:: arguments.every]
    if not photos or not (arguments.site / "index.html").exists():
        parser.error("There are no photos, or SITE has not been built.")

    alike = silent = 0
    for photo, (native, in_browser) in zip(photos, _both(arguments.site, photos), strict=True):
        if outcome(native) == outcome(in_browser):
            alike += 1
            continue
        truth = _truth(photo)
        truth = native["sheets"] if truth is None else truth
        worse = silently_wrong(in_browser, truth) > silently_wrong(native, truth)
        silent += worse
        remark = "; SILENTLY WRONG" if worse else ""
        print(f"{photo}: {_summary(native)}; in the browser {_summary(in_browser)}{remark}")
    print(f"{alike} of {len(photos)} photos alike; {silent} silently wrong only in the browser.")
    return silent > 0 or alike < _LEAST_ALIKE * len(photos)


if __name__ == "__main__":
    sys.exit(main())
