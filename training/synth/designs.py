"""How a home-made sheet may differ from a published one."""

from collections.abc import Set

from sheetscan.rules.boxes import COLOURS
from sheetscan.rules.variants import Variant
from training.synth.rng import Rng

Traits = Set[str]

TRAITS = {
    "plain-print": 0.25,
    "row-labels": 0.25,
    "score-column": 0.22,
    "no-locks": 0.2,
    "reordered": 0.3,
    "shuffled-numbers": 0.25,
    "shuffled-colours": 0.15,
    "large-penalties": 0.25,
    "far-penalties": 0.15,
}
"""How often a home-made sheet has each. "home-made" itself is the look of a spreadsheet."""

ROW_NAMES = (
    ("Red", "Yellow", "Green", "Blue"),
    ("Red", "Yellow", "Green", "Blue"),
    ("Rot", "Gelb", "Grün", "Blau"),
    ("Rood", "Geel", "Groen", "Blauw"),
    ("Rouge", "Jaune", "Vert", "Bleu"),
    ("Rojo", "Amarillo", "Verde", "Azul"),
    ("Rosso", "Giallo", "Verde", "Blu"),
    ("R", "Y", "G", "B"),
)


def random_traits(rng: Rng, *wanted: str) -> Traits:
    """Some traits by chance, or just the wanted ones. Most such sheets look home-made."""
    traits = set(wanted) or {trait for trait, often in TRAITS.items() if rng.maybe(often)}
    if "plain-print" in traits:
        traits.discard("shuffled-colours")
        if "reordered" in traits or rng.maybe(0.85):  # nothing else would name the rows
            traits.add("row-labels")
    if rng.maybe(0.8):
        traits.add("home-made")
    return traits


def with_traits(rng: Rng, variant: Variant, traits: Traits) -> Variant:
    if "shuffled-numbers" in traits:
        variant = variant.renumbered([rng.sample(row, len(row)) for row in variant.numbers])
    order = rng.sample(COLOURS, len(COLOURS)) if "reordered" in traits else COLOURS
    return variant.laid_out(order, has_locks="no-locks" not in traits)
