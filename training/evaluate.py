"""Score fresh simulated photos, made only of material that was kept out of training."""

import argparse
import json
import multiprocessing
import sys
import tempfile
from collections import Counter
from functools import cache, partial
from pathlib import Path
from typing import Any

import cv2

import sheetscan
from sheetscan.batch.pool import usable_cores
from sheetscan.vision.decide import thresholds
from sheetscan.vision.platform.imaging import jpeg
from training.synth.cases import single_case, stacked_case
from training.synth.materials import Materials, load_materials

Outcome = tuple[dict[str, Any], list[dict[str, Any]]]
"""A photo's truth, and the sheets that were read in it."""


@cache
def _materials(data: Path | None, fonts: Path | None) -> Materials:
    return load_materials(data, fonts, held_out=True)


def _try_photo(options: argparse.Namespace, folder: Path, number: int) -> Outcome:
    cv2.setNumThreads(1)
    thresholds.DOUBT = options.doubt
    photo = (
        folder / f"{options.seed}-{options.variant}{'-stacked' * options.stacked}-{number:04}.jpg"
    )
    truth = photo.with_suffix(".json")
    if not truth.exists():
        make = stacked_case if options.stacked else single_case
        case = make(photo.stem, _materials(options.data, options.fonts), options.variant)
        photo.write_bytes(jpeg(case.picture, 95))
        truth.write_text(json.dumps({"file": photo.name, **case.truth()[0]}))
    return json.loads(truth.read_text()), [sheet.to_dict() for sheet in sheetscan.scan(photo)]


def grade(truth: dict[str, Any], sheets: list[dict[str, Any]]) -> dict[str, bool]:
    if not sheets:
        return {"missed": True, "handwritten": bool(truth["written"])}
    sheet, *others = sheets
    exact = (sheet["variant"], sheet["marked"]) == (truth["variant"], truth["marked"])
    written = {name: n for name, n in (sheet["written"] or {}).items() if n is not None}
    review = sheet["status"] == "review"
    return {
        "exact": exact,
        "review": review,
        "silent": not (exact or review) or any(other["status"] != "review" for other in others),
        "handwritten": bool(truth["written"] or written),
        "written": bool(written) and written == truth["written"],
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--seed", default="test")
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--data", type=Path, help="outside data; see docs/training.md")
    parser.add_argument("--fonts", type=Path, help="a folder of .ttf and .otf files")
    parser.add_argument("--keep", type=Path, help="keep the photos here, and use them again")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    parser.add_argument("--stacked", action="store_true", help="many troubles in each photo")
    parser.add_argument("--doubt", type=float, default=thresholds.DOUBT, help="try a threshold")
    parser.add_argument("--verbose", "-v", action="store_true", help="list what went wrong")
    parser.add_argument("--min-exact", type=float, default=0, metavar="PERCENT")
    parser.add_argument("--min-written", type=float, default=0, metavar="PERCENT")
    parser.add_argument("--max-review", type=float, default=100, metavar="PERCENT")
    parser.add_argument("--max-silent", type=int, default=sys.maxsize, metavar="N")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        multiprocessing.get_context("spawn").Pool(options.jobs) as pool,
    ):
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        outcomes = pool.map(partial(_try_photo, options, folder), range(options.count), 5)
        (folder / f"{options.seed}-outcomes.json").write_text(json.dumps(outcomes))
    counts: Counter[str] = Counter()
    for truth, sheets in outcomes:
        marks = grade(truth, sheets)
        counts.update(name for name, holds in marks.items() if holds)
        trouble = [name for name in ("missed", "silent", "review") if marks.get(name)]
        if options.verbose and trouble:
            codes = [finding["code"] for sheet in sheets for finding in sheet["findings"]]
            print(truth["file"], *trouble, *codes, *truth["notes"].values())
    exact, review = (100 * counts[name] / options.count for name in ("exact", "review"))
    missed = 100 * counts["missed"] / options.count
    written = 100 * counts["written"] / max(counts["handwritten"], 1)
    holds = exact >= options.min_exact and written >= options.min_written
    holds = (
        holds and review + missed <= options.max_review and counts["silent"] <= options.max_silent
    )
    print(
        f"{'holds' if holds else 'falls short'}: {options.count} simulated photos, "
        f"exact {exact:.1f}%, review {review:.1f}%, not found {counts['missed']}, "
        f"silently wrong {counts['silent']}, written totals {written:.1f}%"
    )
    return int(not holds)


if __name__ == "__main__":
    sys.exit(main())
