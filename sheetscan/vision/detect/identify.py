"""A sheet's layout: its variant, and how its rows and numbers lie, from what is printed."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.findings import Finding
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.qr_label import Label
from sheetscan.rules.variants import Variant, all_variants
from sheetscan.vision.arrays import Array
from sheetscan.vision.detect.confirm import Grid
from sheetscan.vision.detect.lattice import snap
from sheetscan.vision.detect.peaks import CLEAR_BOX, SURE_BOX
from sheetscan.vision.detect.prints import Prints, read_closer, read_prints
from sheetscan.vision.detect.row_names import MARGIN, RowNames, name_rows
from sheetscan.vision.detect.variant_fit import (
    MISPRINTS_ALLOWED,
    STRAY_BOXES,
    Choice,
    contradictions,
    evidence,
    is_unclear,
    printed_numbers,
    unexplained,
    unknown_layout,
    with_printed_doubles,
)
from sheetscan.vision.options import Options

MISREAD_NUMBERS = 4
"""So many numbers that are clearly out of place may be misread. Under ink, few are clear."""
CROSSED_EXTRA = 0.2
"""The strength that crosses leave to the small boxes of a strip."""


@dataclass(frozen=True)
class Layout:
    rules: Variant
    letter: str | None
    findings: tuple[Finding, ...]


def identify(grid: Grid, label: Label | None, options: Options) -> Layout:
    """A template, a QR code or the user's word wins over what is seen, in that order."""
    named, letter, problems = _named(grid, label, options)
    rows = _rows(grid, named, fixed=bool(options.template or label))
    problems += [unknown_layout("rows")] * (not rows.sure)
    cells = grid.seen[grid.parts["numbers"][[rows.order.index(row) for row in COLOURS]].ravel()]
    extras = _extra_boxes(grid, bool(named))

    scores = evidence(cells, extras, grid.is_grey, _choices(grid.alignment.grid, named))
    rules, seen_letter = best = max(scores, key=scores.__getitem__)
    rivals = [c[0] for c in scores if c != best and scores[best] - scores[c] < MARGIN]
    misprinted = contradictions(cells, *best)[0].sum() > MISPRINTS_ALLOWED
    shuffled = named.any_order if named else misprinted and not rules.mechanics
    if misprinted or shuffled:
        cells = read_closer(grid.pyramid, cells)  # before the print is blamed
    own = _own_order(cells, rules, bool(named)) if shuffled and not options.template else None
    rules, doubts = own or (rules, list(_likenesses(rules, rivals, bool(named))))
    if rules.mechanic(DoubleCells) and not (options.template or rules.definition):
        rules, unclear = with_printed_doubles(cells, rules)
        doubts += [unknown_layout("double-cells")] * unclear

    misfits = contradictions(cells, rules, seen_letter)
    if not any(rival is rules for rival in rivals) and misfits[2].sum() <= MISPRINTS_ALLOWED:
        letter = letter or seen_letter
    problems += [*doubts, *unexplained(cells, extras, misfits, rules, seen_letter)]
    rules = rules.laid_out(rows.order, grid.alignment.lattice.has_locks)
    return Layout(rules, letter if rules.letters else None, tuple(problems))


def _named(
    grid: Grid, label: Label | None, options: Options
) -> tuple[Variant | None, str | None, list[Finding]]:
    """The variant and the letter that are given, as far as the grid allows them."""
    named, letter, shape = options.rules, options.letter, grid.alignment.grid
    if label and not options.template:
        named, letter = options.variant_for(label), letter or label.letter
    if named and named.grid != shape:
        problem = unknown_layout("grid", name=named.name)
        return named if named.columns == shape[0] else None, letter, [problem]
    return named, letter, [unknown_layout("club")] * bool(label and not named)


def _extra_boxes(grid: Grid, named: bool) -> int:
    """A strip's best boxes are seen clearly, or have ink in them. A table's cells do neither."""
    extras = grid.alignment.peaks["extra"].above(CLEAR_BOX)
    count = len(extras) if len(extras) and extras.strength[:4].mean() > SURE_BOX else 0
    if named or count > STRAY_BOXES or len(spare := _spare_boxes(grid)) <= STRAY_BOXES:
        return count
    return count if read_prints(grid.pyramid, spare).clean.all() else len(spare)


def _spare_boxes(grid: Grid) -> Array:
    """The poses of all that may be a strip. A crossed one looks like more penalty boxes."""
    alignment = grid.alignment
    spare = alignment.peaks["extra"]
    if own := alignment.penalties:
        more = alignment.peaks["penalty"]
        spare += more[~snap(more.centres, own, alignment.lattice.pitch)[1]]
    beside = spare.centres[:, 0] > alignment.lattice.frame[:, 0].max()  # scores, or the table top
    if not (spare := spare[~beside].above(CROSSED_EXTRA)):
        return np.empty((0, 2, 3))
    poses = alignment.group_poses(spare)
    return np.asarray(poses[~grid.covered(poses)])


def _rows(grid: Grid, named: Variant | None, fixed: bool) -> RowNames:
    if named and (fixed or named.grid[1]):
        return RowNames(named.row_order, sure=True)
    return RowNames(COLOURS, sure=True) if grid.alignment.grid[1] else name_rows(grid)


def _choices(shape: tuple[int, str | None], named: Variant | None) -> list[Choice]:
    known = [variant for variant in all_variants().values() if not variant.any_order]
    alike = [v for v in known if v.grid == shape] or [
        v for v in known if v.grid == (shape[0], None)
    ]
    return [(v, letter) for v in ([named] if named else alike) for letter in v.letters or (None,)]


def _own_order(cells: Prints, rules: Variant, named: bool) -> tuple[Variant, list[Finding]] | None:
    """The rules for numbers that run in an order of their own, unless they were only misread."""
    if not named and contradictions(cells, rules, None)[0].sum() <= MISREAD_NUMBERS:
        return None
    numbers, margins = printed_numbers(cells, rules)
    if not named:
        shuffled = (v for v in all_variants().values() if v.any_order and v.grid == rules.grid)
        rules = next(shuffled, rules)
    unclear = is_unclear(cells, margins) or not rules.any_order
    return rules.renumbered(numbers.tolist()), [unknown_layout("own-numbers")] * unclear


def _likenesses(rules: Variant, rivals: list[Variant], named: bool) -> Iterator[Finding]:
    others = (v for v in rivals if (v.numbers, v.mechanics) != (rules.numbers, rules.mechanics))
    if other := next(others, None):
        yield unknown_layout("either", name=rules.name, other=other.name)
    elif not named and not rules.confirmed:
        yield unknown_layout("likeness", name=rules.name, key=rules.key)
