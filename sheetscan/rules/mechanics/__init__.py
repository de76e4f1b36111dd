"""What variants add to the classic game, by the names that `variants.json` uses."""

from sheetscan.rules.mechanics.base import Mechanic
from sheetscan.rules.mechanics.bonus_bar import BonusBar
from sheetscan.rules.mechanics.circles import Circles
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.mechanics.links import Links
from sheetscan.rules.mechanics.pairs import Pairs
from sheetscan.rules.mechanics.second_boxes import SecondBoxes
from sheetscan.rules.mechanics.steps import Steps
from sheetscan.rules.mechanics.swaps import Swaps
from sheetscan.rules.mechanics.track import Track

MECHANICS: dict[str, type[Mechanic]] = {
    "bonus_bar": BonusBar,
    "circles": Circles,
    "double_cells": DoubleCells,
    "links": Links,
    "pairs": Pairs,
    "second_boxes": SecondBoxes,
    "steps": Steps,
    "swaps": Swaps,
    "track": Track,
}
