"""Score fresh simulated photos, made only of material that was kept out of training."""

import argparse
import json
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import sheetscan
from sheetscan.rules.findings import REVIEW_CODES
from sheetscan.vision.decide.marks import MOST_NAMED
from sheetscan.vision.platform.imaging import jpeg
from training.synth.cases import SUITES
from training.trials import run_trials, trial_parser, unseen_materials

Outcome = tuple[dict[str, Any], list[dict[str, Any]]]
"""A paper's truth, and the sheets that were read in its photo, apart from other papers'."""


def _try_photo(options: argparse.Namespace, number: int) -> list[Outcome]:
    photo = options.keep / f"{options.seed}-{options.suite}-{options.variant}-{number:04}.jpg"
    kept = photo.with_suffix(".json")
    if not kept.exists():
        materials = unseen_materials(options)
        case = SUITES[options.suite](photo.stem, materials, options.variant)
        photo.write_bytes(jpeg(case.picture, 95))
        kept.write_text(json.dumps([{"file": photo.name, **each} for each in case.truth()]))
    (page,), outcomes = sheetscan.scan_pages(photo), []
    sheets, (first, *on_top) = [s.to_dict() for s in page.sheets], json.loads(kept.read_text())
    for truth in on_top:
        nearest = _nearest_first(sheets, truth)
        outcomes.append((truth, nearest[:1]))
        sheets = nearest[1:]
    return [(first | {"unread": bool(page.unread)}, _nearest_first(sheets, first)), *outcomes]


def _nearest_first(sheets: list[dict[str, Any]], truth: dict[str, Any]) -> list[dict[str, Any]]:
    return sorted(sheets, key=lambda sheet: len(set(sheet["marked"]) ^ set(truth["marked"])))


def grade(truth: dict[str, Any], sheets: list[dict[str, Any]]) -> Counter[str]:
    """The counts that one photo adds. A sheet that must go to review has no exact reading."""
    need = truth["notes"].get("review", "no")
    count = Counter(photos=1, clear=need == "no", fields=len(truth["written"]))
    count["handwritten"] = bool(truth["written"])
    if not sheets:
        return count + Counter(missed=need == "no" or not truth["unread"])
    sheet, *others = sheets
    codes = {finding["code"] for finding in sheet["findings"]}
    # Without colour, Mixx A is a classic sheet, and scores the same.
    as_classic = (truth["variant"], sheet["variant"]) == ("mixx_a", "classic")
    right = sorted(sheet["marked"]) == truth["marked"]
    right &= as_classic or sheet["variant"] == truth["variant"]
    written = {name: n for name, n in (sheet["written"] or {}).items() if n is not None}
    review, told = sheet["status"] == "review", bool(truth["written"]) and "total-not-read" in codes
    wrong = not right or (need == "must" and not told)
    count["exact"], count["review"] = right and need == "no", review and need == "no"
    count["silent"] = (wrong and not review) or any(s["status"] != "review" for s in others)
    count["as classic"] = as_classic
    asks = [each["code"] for each in sheet["findings"] if each["code"] in REVIEW_CODES]
    one_cause = len(asks) == 1 or "poor-photo" in asks
    count["asked"] = review
    count["brief"] = review and (len(sheet["doubtful"]) <= MOST_NAMED or one_cause)
    count["read"] = len(written.items() & truth["written"].items())
    count["written"] = bool(written) and written == truth["written"]
    return count


def figures(count: Counter[str]) -> dict[str, float]:
    def share(part: str, whole: str) -> float:
        return round(100 * count[part] / max(count[whole], 1), 1)

    return {
        "photos": count["photos"],
        "exact": share("exact", "clear"),
        "review": share("review", "clear"),
        "silent": count["silent"],
        "missed": count["missed"],
        "brief": share("brief", "asked") if count["asked"] else 100,
        "totals": share("read", "fields"),
        "written": share("written", "handwritten"),
    }


def _report(outcomes: list[Outcome], verbose: bool) -> dict[str, float]:
    kinds: dict[str, Counter[str]] = defaultdict(Counter)
    for truth, sheets in outcomes:
        count = grade(truth, sheets)
        kinds[truth["notes"].get("trouble", "all sorts")].update(count)
        if verbose and (trouble := [n for n in ("missed", "silent", "review") if count[n]]):
            codes = [finding["code"] for sheet in sheets for finding in sheet["findings"]]
            print(truth["file"], *trouble, *codes, *truth["notes"].values())
    total = sum(kinds.values(), Counter[str]())
    print(f"{'simulated':22}", *(f"{name:>8}" for name in figures(total)))
    for kind, count in [*sorted(kinds.items()) * verbose, ("all", total)]:
        print(f"{kind:22}", *(f"{figure:>8}" for figure in figures(count).values()))
    if total["as classic"]:
        print(f"Mixx A read as classic, with the same score: {total['as classic']}")
    return figures(total)


def main() -> int:
    parser = trial_parser(__doc__)
    parser.add_argument("suite", nargs="?", choices=SUITES, default="ordinary")
    parser.add_argument("--count", type=int, default=200)
    parser.add_argument("--variant", default="classic")
    parser.add_argument("--keep", type=Path, help="keep the photos here, and use them again")
    parser.add_argument("--record", type=Path, help="add the figures to this manifest of weights")
    parser.add_argument("--verbose", "-v", action="store_true", help="list what went wrong")
    lower, upper = ("exact", "brief", "totals", "written"), ("review", "silent", "missed")
    for name in lower:
        parser.add_argument(f"--min-{name}", type=float, default=0, dest=name)
    for name in upper:
        parser.add_argument(f"--max-{name}", type=float, default=float("inf"), dest=name)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        options.keep = options.keep or Path(scratch)
        options.keep.mkdir(parents=True, exist_ok=True)
        photos = run_trials(_try_photo, options, options.count)
        outcomes = [outcome for photo in photos for outcome in photo]
        run = f"{options.seed}-{options.suite}-{options.variant}"
        (options.keep / f"{run}.outcomes").write_text(json.dumps(outcomes))
    reached = _report(outcomes, options.verbose)
    if options.record:
        manifest = json.loads(options.record.read_text())
        manifest.setdefault("figures", {})[run] = reached
        options.record.write_text(json.dumps(manifest, indent=2) + "\n")
    short = [name for name in lower if reached[name] < getattr(options, name)]
    short += [name for name in upper if reached[name] > getattr(options, name)]
    print(f"{options.suite} falls short: {', '.join(short)}" if short else f"{options.suite} holds")
    return bool(short)


if __name__ == "__main__":
    sys.exit(main())
