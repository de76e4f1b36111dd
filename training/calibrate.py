"""Compare the boxes' probabilities with how often they are marked, and derive DOUBT from that.

python -m training.calibrate FOLDER/*.outcomes, from `training.evaluate --keep FOLDER`
"""

import argparse
import json
from itertools import pairwise
from pathlib import Path

import numpy as np

from sheetscan.vision.arrays import Array, logit
from training.logistic import logistic_fit

_BINS = (0.0005, 0.005, 0.03, 0.2, 0.5, 0.8, 0.97, 0.995, 0.9995)
_LIMITS = (0.005, 0.01, 0.02, 0.03, 0.05, 0.1, 0.2)
_SIDE, _MARGIN, _REACH = 300, 50, 7.6


def _boxes(paths: list[Path]) -> tuple[Array, Array, Array]:
    """Each box's probability, whether it is marked, and its sheet's number."""
    sheets = [
        (truth, found[0])
        for path in paths
        for truth, found in json.loads(path.read_text())
        if found
        and truth["notes"].get("review", "no") == "no"
        # These findings are about the photo as a whole, which no probability covers.
        and not {"poor-photo", "unknown-layout", "two-games"}
        & {f["code"] for f in found[0]["findings"]}
    ]
    boxes = [
        (probability, box in truth["marked"], number)
        for number, (truth, sheet) in enumerate(sheets)
        for box, probability in sheet["probabilities"].items()
    ]
    probabilities, marked, numbers = np.array(boxes).T
    return probabilities, marked, numbers.astype(int)


def _curve(points: list[tuple[float, float, int]]) -> str:
    def place(probability: float) -> float:
        odds = float(logit(np.array(probability)).clip(-_REACH, _REACH))
        return round((odds / _REACH + 1) / 2 * _SIDE, 1)

    parts = [f'<path d="M0 {_SIDE}L{_SIDE} 0" stroke="#999" stroke-dasharray="4"/>']
    for tick in (0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999):
        x, y = place(tick), round(_SIDE - place(tick), 1)
        parts.append(f'<path d="M{x} 0V{_SIDE}M0 {y}H{_SIDE}" stroke="#ddd"/>')
        parts.append(
            f'<text x="{x}" y="{_SIDE + 14}">{tick}</text><text x="-18" y="{y}">{tick}</text>'
        )
    for given, share, count in points:
        x, y = place(given), round(_SIDE - place(share), 1)
        parts.append(f'<circle cx="{x}" cy="{y}" r="4" fill="#00695c"/>')
        parts.append(f'<text x="{x - 8}" y="{y - 8}" fill="#00695c">{count}</text>')
    parts.append(f'<text x="150" y="{_SIDE + 34}">probability given (boxes at each point)</text>')
    parts.append('<text transform="translate(-38 150) rotate(-90)">share that is marked</text>')
    side = _SIDE + _MARGIN + 20
    frame = f'x="-{_MARGIN}" y="-20" width="{side}" height="{side}"'
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-{_MARGIN} -20 {side} {side}" '
        f'width="{side}" font-family="sans-serif" font-size="10" text-anchor="middle">\n'
        f'<rect {frame} fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outcomes", type=Path, nargs="+")
    parser.add_argument("--curve", type=Path, help="write the reliability curve, as SVG")
    options = parser.parse_args()
    probabilities, marked, sheets = _boxes(options.outcomes)
    points = []
    for low, high in pairwise(_BINS):
        if (own := (probabilities > low) & (probabilities <= high)).any():
            points.append((probabilities[own].mean(), marked[own].mean(), int(own.sum())))
            print("given {:.3f}: marked {:.3f} of {} boxes".format(*points[-1]))
    unsure = (probabilities > 0) & (probabilities < 1)
    terms = np.column_stack([logit(probabilities[unsure]), np.ones(unsure.sum())])
    slope, offset = logistic_fit(terms, marked[unsure])
    print(f"The log odds fit best with a slope of {slope:.2f} and an offset of {offset:.2f}.")
    doubts, wrong = np.minimum(probabilities, 1 - probabilities), (probabilities > 0.5) != marked
    for limit in _LIMITS:
        asked = np.bincount(sheets, doubts > limit) > 0
        passed = ~asked[sheets]
        print(
            f"DOUBT = {limit}: a doubtful box on {asked.mean():.1%} of {len(asked)} sheets; on the "
            f"rest, {doubts[passed].sum():.1f} wrong boxes expected and {wrong[passed].sum()} seen"
        )
    if options.curve:
        options.curve.write_text(_curve(points))


if __name__ == "__main__":
    main()
