"""What `training.weigh_signs` and `training.weigh_strokes` fit to the ink reader's weights."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FILE = Path(__file__).with_suffix(".json")


@dataclass
class Fitted:
    sign_shares: dict[str, float]
    """How readily the reader names each sign. Dividing by it leaves what the pixels say."""
    slope: float
    """From the conventions' log odds to those of how often such a box is marked."""
    two_games: float
    """The reader's log odds from which a sheet is said to hold two games."""
    same_strokes: list[float]
    """From the terms of `matching.likeness` to the log odds that two boxes are one."""

    def save(self) -> None:
        FILE.write_text(json.dumps(vars(self), indent=2) + "\n")


@cache
def fitted() -> Fitted:
    return Fitted(**json.loads(FILE.read_bytes()))
