"""An invented edition: a blank sheet of a variant, in a design never seen before."""

import numpy as np

from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.variants import Variant
from training.synth.canvas import Canvas, Rect
from training.synth.designs import Traits, with_traits
from training.synth.layout import invent_layout
from training.synth.materials import Materials
from training.synth.paper import Paper, decoration_kinds, standard_print
from training.synth.rng import Rng, grey
from training.synth.rows import Rows
from training.synth.surroundings import Surroundings


def invent_edition(
    rng: Rng,
    materials: Materials,
    variant: Variant,
    letter: str | None = None,
    scale: float = 48,
    scrambled: bool = False,
    traits: Traits = frozenset(),
) -> Paper:
    """A blank sheet, `scale` pixels to a column.

    A `scrambled` one has numbers and decorations in random places, so that the networks learn
    to read them instead of remembering where they belong.
    """
    variant = with_traits(rng, variant, traits)
    layout = invent_layout(rng, variant, materials.held_out, traits, scrambled and rng.maybe(0.2))
    margin = rng.uniform(0.2, 0.9) * ("home-made" in traits)
    left, top, right, bottom = np.array(layout.bounds()) + np.array([-1, -1, 1, 1]) * margin
    left, top = left - rng.uniform(0.05, 0.7), top - rng.uniform(0.02, 0.5)
    right, bottom = right + rng.uniform(0.02, 0.6), bottom + rng.uniform(0.1, 0.7)
    ground = rng.near(grey(rng.triangular(180, 255, 235) if rng.maybe(0.75) else 252), 3)
    if "home-made" in traits:
        ground = rng.near(grey(250), 2)
    if rng.maybe(0.04):
        ground = rng.colour(130, 255)
    pixels = np.empty((round((bottom - top) * scale), round((right - left) * scale), 3), np.uint8)
    canvas = Canvas(pixels, scale, (left, top))
    canvas.polygon(Rect(0, 0, 60, 60).outline(), ground)
    printed, colours = standard_print(variant)
    decorations = decoration_kinds(variant, letter)
    paper = Paper(
        canvas, variant, letter, layout.boxes, layout.totals, printed, colours, decorations
    )
    paper.extras, paper.row_totals = layout.extras, layout.row_totals
    if "shuffled-colours" in traits:
        _shuffle_colours(rng, paper)
    if scrambled:
        _scramble(rng, paper)
    rows = Rows(rng, materials, paper, layout, traits)
    Surroundings(rng, materials, paper, layout, rows.palette, rows.font, ground, traits).draw()
    rows.draw()
    return paper


def _shuffle_colours(rng: Rng, paper: Paper) -> None:
    """The last number keeps the colour that names its row."""
    for row in paper.variant.rows:
        paper.colours |= {box: rng.choice(COLOURS) for box in row.cells[:-1]}


def _scramble(rng: Rng, paper: Paper) -> None:
    cells = [box for row in paper.variant.rows for box in row.cells]
    for box in cells:
        paper.printed[box] = str(rng.randint(2, 16 if rng.maybe(0.3) else 12))
    if rng.maybe(0.7):
        kind = rng.choice(["ring", "frame", "symbol", "double"])
        paper.decorations = dict.fromkeys(rng.sample(cells, rng.randint(4, 14)), kind)
