"""A sheet's layout: its variant, and how its rows and numbers lie, from what is printed."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.findings import Finding, finding
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import Variant, all_variants
from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, logit
from sheetscan.vision.decide import thresholds
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.numbers import best_orders, swap_margins
from sheetscan.vision.detect.row_names import RowNames, name_rows
from sheetscan.vision.options import Options
from sheetscan.vision.read.boxes import Measurements, with_print_read_closer

Choice = tuple[Variant, str | None]
"""A variant, and a letter if it has any."""


@dataclass(frozen=True)
class Layout:
    rules: Variant
    letter: str | None
    findings: tuple[Finding, ...]


def _unknown(detail: str, **facts: str) -> Finding:
    return finding(f"unknown-layout/{detail}", "warning", (), **facts)


def identify(grid: Grid, label: Label | None, options: Options) -> Layout:
    """A template, a QR code or the user's word wins over what is seen, in that order."""
    named, letter, shape = options.rules, options.letter, grid.alignment.grid
    if label and not options.template:
        named, letter = options.variant_for(label), letter or label.letter
    problems = [_unknown("club")] * bool(label and not named)
    if named and named.grid != shape:
        problems.append(_unknown("grid", name=named.name))
        named = named if named.columns == shape[0] else None
    if named and (options.template or label or named.grid[1]):
        names = RowNames(named.row_order, sure=True)
    else:
        names = RowNames(COLOURS, sure=True) if shape[1] else name_rows(grid)
    if not names.sure:
        problems.append(_unknown("rows"))
    cells = grid.seen[grid.parts["numbers"][[names.order.index(row) for row in COLOURS]].ravel()]
    extras = len(grid.alignment.peaks["extra"].above(thresholds.EXTRA_BOX))
    scores = _evidence(cells, extras, grid.is_grey, _choices(shape, named))
    rules, seen_letter = best = max(scores, key=scores.__getitem__)
    rivals = [
        c for c in scores if c != best and scores[best] - scores[c] < thresholds.VARIANT_MARGIN
    ]
    misprinted = _contradictions(cells, *best)[0].sum() > thresholds.MISPRINTS_ALLOWED
    misprinted &= not rules.mechanics
    own_order = (named.any_order and not options.template) if named else misprinted
    if own_order:
        cells = with_print_read_closer(grid.pyramid, cells)
        numbers, margins = printed_numbers(cells, rules)
        own_order = bool(named) or (numbers != rules.numbers).sum() > thresholds.MISREAD_NUMBERS
    if own_order:
        rules = rules if named else _any_order(rules)
        problems += [_unknown("own-numbers")] * (_is_unclear(cells, margins) or not rules.any_order)
        rules = rules.renumbered(numbers.tolist())
    elif other := next(
        (v for v, _ in rivals if (v.numbers, v.mechanics) != (rules.numbers, rules.mechanics)), None
    ):
        problems.append(_unknown("either", name=rules.name, other=other.name))
    elif not named and not rules.confirmed:
        problems.append(_unknown("likeness", name=rules.name, key=rules.key))
    if rules.mechanic(DoubleCells) and not (options.template or rules.definition):
        rules, unclear = _with_printed_doubles(cells, rules)
        problems += [_unknown("double-cells")] * unclear
    misfits = _contradictions(cells, rules, seen_letter)
    if rules.letters and not letter:
        unclear = any(variant is rules for variant, _ in rivals)
        letter = None if unclear or misfits[2].sum() > thresholds.MISPRINTS_ALLOWED else seen_letter
    problems += _unexplained(cells, extras, misfits, rules, seen_letter)
    rules = rules.laid_out(names.order, grid.alignment.lattice.has_locks)
    return Layout(rules, letter if rules.letters else None, tuple(problems))


def _choices(shape: tuple[int, str | None], named: Variant | None) -> list[Choice]:
    known = [variant for variant in all_variants().values() if not variant.any_order]
    alike = [v for v in known if v.grid == shape] or [
        v for v in known if v.grid == (shape[0], None)
    ]
    return [(v, letter) for v in ([named] if named else alike) for letter in v.letters or (None,)]


def _any_order(rules: Variant) -> Variant:
    """The variant for these rules with numbers in any order, or else the rules themselves."""
    return next((v for v in all_variants().values() if v.any_order and v.grid == rules.grid), rules)


@lru_cache(maxsize=64)
def _expected(rules: Variant, letter: str | None) -> Array:
    """(3, numbers): what each cell should show: number, colour, and kind of decoration."""
    kinds = {box: decoration.kind for box, decoration in rules.decorations(letter).items()}
    cells = [
        (
            outputs.PRINTED.index(str(number)),
            outputs.CELL_COLOURS.index(colour),
            outputs.DECORATIONS.index(kinds.get(box, "none")),
        )
        for row in rules.rows
        for box, number, colour in zip(row.cells, row.numbers, row.colours, strict=True)
    ]
    return np.array(cells).T


def _likelihoods(cells: Measurements, expected: Array) -> Array:
    """(..., 3, numbers): how well each cell's number, colour and decoration fit."""
    printed, colour, decoration = expected.swapaxes(0, -2)
    each, plain = np.arange(expected.shape[-1]), cells.decoration[:, 0]
    # Any decoration will do, as long as it is in the right place: designs differ.
    decorated = np.where(decoration == 0, plain, 1 - plain)
    tinted = cells.colour[each, colour] + cells.colour[:, -1]
    return np.stack([cells.printed[each, printed], tinted, decorated], -2)


def _evidence(
    cells: Measurements, extras: int, grey: bool, choices: list[Choice]
) -> dict[Choice, float]:
    """In nats. Any colour that the reader sees on a `grey` sheet is the light's."""
    likelihoods = _likelihoods(cells, np.array([_expected(*choice) for choice in choices]))
    fits = np.log(np.maximum(likelihoods[..., cells.visible], thresholds.LEAST_LIKELY)).sum(-1)
    shuffled, scores = thresholds.SHUFFLED_COLOUR * int(cells.visible.sum()), {}
    for (rules, letter), (numbers, colours, decorations) in zip(
        choices, fits.tolist(), strict=True
    ):
        # Colours that are shuffled change no rule.
        colours = colours if rules.rows[0].multicoloured else max(colours, shuffled)
        colours *= not grey
        strips = sum(len(strip.ids) for strip in rules.strips)
        missing = min(abs(strips - extras), thresholds.MOST_MISSING_FIELDS)
        head_start = thresholds.CLASSIC_HEAD_START * (rules.key == "classic")
        scores[rules, letter] = (
            numbers + colours + decorations - missing * thresholds.MISSING_FIELD + head_start
        )
    return scores


def printed_numbers(
    cells: Measurements, rules: Variant, head_start: float = 0
) -> tuple[Array, Array]:
    """Each row's numbers from the left, and the margins of `numbers.swap_margins`.

    `head_start` is for the number that the variant itself has in a place, in nats.
    """
    numbers = np.array(rules.numbers)
    seen = np.where(cells.visible[:, None], cells.printed, 1).reshape(*numbers.shape, -1)
    fits = np.log(np.take_along_axis(seen, numbers[:, None], 2) + thresholds.LEAST_LIKELY_NUMBER)
    fits += head_start * np.eye(rules.columns)
    orders, _ = best_orders(fits)
    return np.take_along_axis(numbers, orders, 1), swap_margins(fits, orders)


def _is_unclear(cells: Measurements, margins: Array) -> bool:
    """Whether a number is in doubt where it matters: between a marked and an empty box."""
    bare = (cells.bare | ~cells.legible).reshape(margins.shape[:2])
    return bool(((margins < thresholds.NUMBERS_MARGIN) & (bare[:, None] != bare[..., None])).any())


def _with_printed_doubles(cells: Measurements, rules: Variant) -> tuple[Variant, bool]:
    """Also whether one is in doubt. Red and yellow have the same, and so have green and blue."""
    seen = np.where(cells.legible, logit(1 - cells.decoration[:, 0]), 0).reshape(2, 2, -1)
    usual = np.where(_expected(rules, None)[2] > 0, 1, -1).reshape(2, 2, -1)
    sure = -np.log(thresholds.LEAST_LIKELY)
    odds = (seen.clip(-sure, sure) + thresholds.USUAL_DOUBLE * usual).sum(1).repeat(2, 0).ravel()
    ids = [box for row in rules.rows for box in row.cells]
    doubles = [box for box, each in zip(ids, odds, strict=True) if each > 0]
    unclear = not doubles or np.abs(odds).min() < thresholds.DOUBLE_MARGIN
    return rules.with_double_cells(doubles) if doubles else rules, bool(unclear)


def _contradictions(cells: Measurements, rules: Variant, letter: str | None) -> Array:
    misfit = _likelihoods(cells, _expected(rules, letter)) < 1 - thresholds.CONTRADICTION
    reads_as_number = cells.printed[:, 2:-1].max(1) > thresholds.CONTRADICTION
    misfit[0] &= reads_as_number & (cells.bare | (misfit[0].mean() > thresholds.MANY_MISFITS))
    return np.asarray(misfit & cells.legible)


def _unexplained(
    cells: Measurements, extras: int, misfits: Array, rules: Variant, letter: str | None
) -> Iterator[Finding]:
    numbers, colours, decorations = misfits
    if numbers.sum() > thresholds.MISPRINTS_ALLOWED:
        yield _unknown("numbers", name=rules.name)
    if rules.rows[0].multicoloured and colours.sum() > thresholds.ODD_COLOURS_ALLOWED:
        yield _unknown("colours", name=rules.name)
    unexpected = decorations & (_expected(rules, letter)[2] == 0)
    ring = cells.decoration.argmax(1) == outputs.DECORATIONS.index("ring")
    if (
        not rules.letters
        and (unexpected & (cells.bare | ~ring)).sum() > thresholds.MISPRINTS_ALLOWED
    ):
        yield _unknown("decorations", name=rules.name)
    if not rules.strips and extras > thresholds.EXTRAS_ALLOWED:
        yield _unknown("extra-boxes", name=rules.name)
