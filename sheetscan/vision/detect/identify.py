"""Which variant a sheet is, from its printed numbers, colours and decorations."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sheetscan.rules.findings import Finding
from sheetscan.rules.variants import Variant, all_variants
from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, median
from sheetscan.vision.decide import thresholds
from sheetscan.vision.detect.align import Alignment
from sheetscan.vision.read.boxes import Measurements

# The others have never been compared with a shop-bought pad, so a likeness proves too little.
_KNOWN_BY_SIGHT = ("classic", "mixx_a", "mixx_b", "big_points", "connected_chain")
_UNREAD = ("double_b", "x_change", "lucky_15", "shuffled")
_LEAST_LIKELY = 0.02
"""No single box may outvote the others, whatever has happened to it."""
_CLASSIC_HEAD_START = 4.5
_MISPRINTS_ALLOWED = 1
_ODD_COLOURS_ALLOWED = 8
_EXTRAS_ALLOWED = 2
_HUES_OF_GREY = 0.012


@dataclass(frozen=True)
class Identity:
    rules: Variant
    letter: str | None
    findings: tuple[Finding, ...]


@lru_cache(maxsize=64)
def _expected(rules: Variant, letter: str | None) -> Array:
    """(3, numbers): the labels of what each cell should show: number, colour, decoration."""
    decorations = {
        b: d.kind.replace("double", "symbol") for b, d in rules.decorations(letter).items()
    }
    cells = [
        (
            outputs.PRINTED.index(str(number)),
            outputs.CELL_COLOURS.index(colour),
            outputs.DECORATIONS.index(decorations.get(box, "none")),
        )
        for row in rules.rows
        for box, number, colour in zip(row.cells, row.numbers, row.colours, strict=True)
    ]
    return np.array(cells).T


def _likelihoods(cells: Measurements, rules: Variant, letter: str | None) -> Array:
    """(3, numbers): how well each cell's number, colour and decoration fit."""
    printed, colour, decoration = _expected(rules, letter)
    each = np.arange(len(printed))
    plain = cells.decoration[:, 0]
    # Any decoration will do, as long as it is in the right place: designs differ.
    decorated = np.where(decoration == 0, plain, 1 - plain)
    tinted = cells.colour[each, colour] + cells.colour[:, -1]
    return np.stack([cells.printed[each, printed], tinted, decorated])


def _evidence(cells: Measurements, rules: Variant, letter: str | None) -> float:
    fits = np.log(np.maximum(_likelihoods(cells, rules, letter), _LEAST_LIKELY))
    return float(fits[:, cells.visible].sum()) + _CLASSIC_HEAD_START * (rules.key == "classic")


def likeness(cells: Measurements, named: Variant | None) -> float:
    """How much a grid of (4 * columns) cells looks like a Qwixx sheet, from 0 to 1."""
    legible = cells.visible & (cells.state[:, 2] < 0.5)
    if legible.sum() < len(legible) / 4:
        return 0
    choices = [*all_variants().values(), *filter(None, [named])]
    fits = [
        (cells.printed[legible, _expected(rules, None)[0][legible]] > 0.3).mean()
        for rules in {rules.numbers: rules for rules in choices}.values()
        if rules.columns * len(rules.rows) == len(legible)
    ]
    # A print-and-play sheet may shuffle its numbers, but it still has each once in a row.
    read = np.where(cells.printed.max(1) > 0.8, cells.printed.argmax(1), 0).reshape(4, -1)
    wanted = set(range(2, read.shape[1] + 2))
    shuffled = sum(len(wanted & set(row.tolist())) for row in read) / read.size
    return float(max(*fits, shuffled - 0.2))


def identify(
    cells: Measurements, alignment: Alignment, named: Variant | None, letter: str | None
) -> Identity:
    """`named` and `letter` come from the user or a QR code, and win over what is seen."""
    possible = [
        v for v in all_variants().values() if v.grid == alignment.grid and v.key not in _UNREAD
    ]
    possible = possible or [all_variants()["longo"]]
    problems = []
    if named and named.grid != alignment.grid:
        problems.append(f"This is not the grid of a {named.name} sheet.")
        named = named if named.columns == alignment.lattice.columns else None
    scores = {
        (rules, each): _evidence(cells, rules, each)
        for rules in ([named] if named else possible)
        for each in rules.letters or (None,)
    }
    (rules, seen_letter), *others = sorted(scores, key=scores.__getitem__, reverse=True)
    lead = {other: scores[rules, seen_letter] - scores[other] for other in others}
    close = [
        other
        for other, _ in lead
        if other is not rules and lead[other, _] < thresholds.VARIANT_MARGIN
    ]
    if close:
        problems.append(f"This may be a {rules.name} or a {close[0].name} sheet.")
    elif not named and rules.rows[0].multicoloured and _is_grey(cells):
        problems.append(f"Without colour, a {rules.name} sheet cannot be told from a Classic one.")
    elif not named and rules.key not in _KNOWN_BY_SIGHT:
        problems.append(f"This looks like a {rules.name} sheet (--variant {rules.key}).")
    misfits = _contradictions(cells, rules, seen_letter)
    if rules.letters and not letter:
        unclear = any(gap < thresholds.VARIANT_MARGIN for (v, _), gap in lead.items() if v is rules)
        letter = None if unclear or misfits[2].sum() > 1 else seen_letter
    problems += _unexplained(cells, misfits, alignment, rules, seen_letter)
    message = " ".join([*problems, "Name the variant with --variant, or use --template."])
    findings = (Finding("unknown-layout", "warning", (), message),) if problems else ()
    return Identity(rules, letter if rules.letters else None, findings)


def _is_grey(cells: Measurements) -> bool:
    """Whether all cells have one hue, whatever the colour of the light and of the pen."""
    levels = np.log(cells.views[:, 10:-10, 10:-10].reshape(len(cells.views), -1, 3) + 8.0)
    tints = median((levels - levels.mean(-1, keepdims=True)).swapaxes(0, 1))
    return bool(tints.std(0).max() < _HUES_OF_GREY)


def _contradictions(cells: Measurements, rules: Variant, letter: str | None) -> Array:
    misfit = _likelihoods(cells, rules, letter) < 1 - thresholds.CONTRADICTION
    misfit[0] &= (cells.printed.max(1) > thresholds.CONTRADICTION) & (cells.state[:, 0] > 0.5)
    return np.asarray(misfit & cells.visible & (cells.state[:, 2] < 0.5))


def _unexplained(
    cells: Measurements, misfits: Array, alignment: Alignment, rules: Variant, letter: str | None
) -> Iterator[str]:
    numbers, colours, decorations = misfits
    if numbers.sum() > _MISPRINTS_ALLOWED:
        yield f"Some printed numbers are not those of a {rules.name} sheet."
    # Rows of one colour each are scored by their place, whichever colours a printer made of them.
    seen = cells.colour.argmax(1).reshape(len(rules.rows), -1)
    patchy = seen != np.array([[np.bincount(row).argmax()] for row in seen])
    if (colours & (patchy.ravel() | rules.rows[0].multicoloured)).sum() > _ODD_COLOURS_ALLOWED:
        yield f"The colours are not those of a {rules.name} sheet."
    unexpected = decorations & (_expected(rules, letter)[2] == 0)
    drawn_ring = (cells.decoration.argmax(1) == 1) & (cells.state[:, 0] < 0.5)
    unexpected &= ~drawn_ring
    if not rules.letters and unexpected.sum() > _MISPRINTS_ALLOWED:
        yield f"Some numbers have frames, rings or symbols that a {rules.name} sheet lacks."
    if not rules.strips and len(alignment.peaks["extra"].above(0.5)) > _EXTRAS_ALLOWED:
        yield f"There are extra boxes that a {rules.name} sheet lacks."
