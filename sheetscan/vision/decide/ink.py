"""What the deciding starts from."""

from dataclasses import dataclass

import numpy as np

from sheetscan.vision.arrays import Array
from sheetscan.vision.outputs import ADDITIONS, SIGNS


@dataclass(frozen=True)
class Ink:
    """What lies in each located box of a sheet. The last axes follow `outputs`."""

    ids: list[str]
    sign: Array
    additions: Array
    pen: Array
    out_of_sight: dict[str, str]
    """The boxes that cannot be seen, each with the reason of its finding."""

    @property
    def hidden(self) -> Array:
        return np.array([box in self.out_of_sight for box in self.ids])

    @property
    def likeliest(self) -> dict[str, str]:
        """The sign in each box that can be seen."""
        signs = zip(self.ids, self.sign.argmax(1).tolist(), strict=True)
        return {box: SIGNS[n] for box, n in signs if box not in self.out_of_sight}

    def having(self, addition: str, at_least: float = 0.5) -> set[str]:
        shares = zip(self.ids, self.additions[:, ADDITIONS.index(addition)], strict=True)
        return {box for box, share in shares if share > at_least} - set(self.out_of_sight)
