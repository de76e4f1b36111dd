"""All that an organiser can do. The command line and the pages both come here."""

from pathlib import Path
from typing import Self

from sheetscan.tournament.decisions import COMMAND_LINE
from sheetscan.tournament.service.base import EventCache, Tournament
from sheetscan.tournament.service.history import History
from sheetscan.tournament.service.photos import Photos
from sheetscan.tournament.service.referee import Referee
from sheetscan.tournament.service.rounds import Rounds
from sheetscan.tournament.service.setup import Setup

__all__ = ["EventCache", "Service"]


class Service(Tournament):
    def __init__(
        self, folder: Path, author: str = COMMAND_LINE, cache: EventCache | None = None
    ) -> None:
        super().__init__(folder, author, cache)
        self.setup, self.rounds = Setup(self), Rounds(self)
        self.photos, self.referee = Photos(self), Referee(self)
        self.history = History(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.store.close()
