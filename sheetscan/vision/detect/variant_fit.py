"""How well the print of a sheet fits each variant, and what it leaves unexplained."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from sheetscan.rules.findings import Finding, finding
from sheetscan.rules.variants import Variant
from sheetscan.vision import outputs
from sheetscan.vision.arrays import Array, logit
from sheetscan.vision.detect.numbers import best_orders, swap_margins
from sheetscan.vision.detect.prints import LEAST_LIKELY, Prints
from sheetscan.vision.detect.row_names import HEAD_START, MARGIN

CONTRADICTION = 0.9
"""From this probability on, a printed feature counts against a variant."""
MISPRINTS_ALLOWED = 1
"""Boxes that may contradict a variant, because the reader errs and players doodle."""
STRAY_BOXES = 2 * MISPRINTS_ALLOWED
"""So many extra boxes are no strip yet."""
MANY_MISFITS = 0.2
"""With this share of the cells out of place, it is the print and not the reading."""
SHUFFLED_COLOUR = -0.7
"""Nats a cell. Half of what chance would give, so that only Mixx A's own colours beat it."""
RARE = 12
"""The reader has learnt that few cells are decorated, which says nothing against a variant."""
MISSING_FIELD = 2.0
"""Nats for each field of a strip too many or too few."""
USUAL_DOUBLE = 0.7
"""Nats for a cell that is double or single as the sources say."""

Choice = tuple[Variant, str | None]
"""A variant, and a letter if it has any."""


def unknown_layout(detail: str, **facts: str) -> Finding:
    return finding(f"unknown-layout/{detail}", "warning", (), **facts)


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


def _likelihoods(cells: Prints, expected: Array) -> Array:
    """(..., 3, numbers): how well each cell's number, colour and decoration fit."""
    printed, colour, decoration = expected.swapaxes(0, -2)
    each, plain = np.arange(expected.shape[-1]), cells.decoration[:, 0]
    # Any decoration will do, as long as it is in the right place: designs differ.
    decorated = np.where(decoration == 0, plain, 1 - plain)
    tinted = cells.colour[each, colour] + cells.colour[:, -1]
    return np.stack([cells.printed[each, printed], tinted, decorated], -2)


def evidence(cells: Prints, extras: int, grey: bool, choices: list[Choice]) -> dict[Choice, float]:
    """In nats. Any colour that the reader sees on a `grey` sheet is the light's."""
    weighed = cells.decoration * np.where(np.arange(len(outputs.DECORATIONS)), RARE, 1)
    cells = replace(cells, decoration=weighed / weighed.sum(1, keepdims=True))
    likelihoods = _likelihoods(cells, np.array([_expected(*choice) for choice in choices]))
    fits = np.log(np.maximum(likelihoods[..., cells.visible], LEAST_LIKELY)).sum(-1)
    shuffled, scores = SHUFFLED_COLOUR * int(cells.visible.sum()), {}
    for (rules, letter), (numbers, colours, decorations) in zip(
        choices, fits.tolist(), strict=True
    ):
        # Colours that are shuffled change no rule.
        colours = colours if rules.rows[0].multicoloured else max(colours, shuffled)
        colours *= not grey
        strips = sum(len(strip.ids) for strip in rules.strips)
        missing = min(abs(strips - extras), 4)
        head_start = HEAD_START * (rules.key == "classic")
        scores[rules, letter] = (
            numbers + colours + decorations - missing * MISSING_FIELD + head_start
        )
    return scores


def printed_numbers(cells: Prints, rules: Variant, head_start: float = 0) -> tuple[Array, Array]:
    """Each row's numbers from the left, and the margins of `numbers.swap_margins`.

    `head_start` is for the number that the variant itself has in a place, in nats.
    """
    numbers = np.array(rules.numbers)
    seen = np.where(cells.visible[:, None], cells.printed, 1).reshape(*numbers.shape, -1)
    fits = np.log(np.take_along_axis(seen, numbers[:, None], 2) + LEAST_LIKELY**2)
    fits += head_start * np.eye(rules.columns)
    orders, _ = best_orders(fits)
    return np.take_along_axis(numbers, orders, 1), swap_margins(fits, orders)


def is_unclear(cells: Prints, margins: Array) -> bool:
    """Whether a number is in doubt where it matters: between a marked and an empty box."""
    bare = (cells.clean | ~cells.legible).reshape(margins.shape[:2])
    return bool(((margins < MARGIN) & (bare[:, None] != bare[..., None])).any())


def with_printed_doubles(cells: Prints, rules: Variant) -> tuple[Variant, bool]:
    """Also whether one is in doubt. Red and yellow have the same, and so have green and blue."""
    seen = np.where(cells.legible, logit(1 - cells.decoration[:, 0]), 0).reshape(2, 2, -1)
    usual = np.where(_expected(rules, None)[2] > 0, 1, -1).reshape(2, 2, -1)
    sure = -np.log(LEAST_LIKELY)
    odds = (seen.clip(-sure, sure) + USUAL_DOUBLE * usual).sum(1).repeat(2, 0).ravel()
    doubles = [box for box, each in zip(rules.cells, odds, strict=True) if each > 0]
    unclear = not doubles or np.abs(odds).min() < MARGIN - USUAL_DOUBLE
    return rules.with_double_cells(doubles) if doubles else rules, bool(unclear)


def contradictions(cells: Prints, rules: Variant, letter: str | None) -> Array:
    misfit = _likelihoods(cells, _expected(rules, letter)) < 1 - CONTRADICTION
    reads_as_number = cells.printed[:, 2:-1].max(1) > CONTRADICTION
    misfit[0] &= reads_as_number & (cells.clean | (misfit[0].mean() > MANY_MISFITS))
    return np.asarray(misfit & cells.legible)


def unexplained(
    cells: Prints, extras: int, misfits: Array, rules: Variant, letter: str | None
) -> Iterator[Finding]:
    numbers, colours, decorations = misfits
    if numbers.sum() > MISPRINTS_ALLOWED:
        yield unknown_layout("numbers", name=rules.name)
    if rules.rows[0].multicoloured and colours.sum() > MANY_MISFITS * len(colours):
        yield unknown_layout("colours", name=rules.name)
    unexpected = decorations & (_expected(rules, letter)[2] == 0)
    ring = cells.decoration.argmax(1) == outputs.DECORATIONS.index("ring")
    if not rules.letters and (unexpected & (cells.clean | ~ring)).sum() > MISPRINTS_ALLOWED:
        yield unknown_layout("decorations", name=rules.name)
    if not rules.strips and extras > STRAY_BOXES:
        yield unknown_layout("extra-boxes", name=rules.name)
