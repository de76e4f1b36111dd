"""All that an organiser can do. The command line and the pages both come here."""

from pathlib import Path
from typing import Self

from sheetscan.tournament.ledger.entries import COMMAND_LINE
from sheetscan.tournament.ledger.log import Log
from sheetscan.tournament.service.base import EventCache, Tournament
from sheetscan.tournament.service.history import History
from sheetscan.tournament.service.papers import Papers
from sheetscan.tournament.service.photos import Photos
from sheetscan.tournament.service.referee import Referee
from sheetscan.tournament.service.rounds import Rounds
from sheetscan.tournament.service.setup import Setup

__all__ = ["EventCache", "Service"]


class Service(Tournament):
    def __init__(
        self,
        folder: Path,
        author: str = COMMAND_LINE,
        reason: str | None = None,
        cache: EventCache | None = None,
        read_only: bool = False,
    ) -> None:
        """The `reason` goes into the log with each decision."""
        log = Log(folder, read_only)
        try:
            super().__init__(log, author, reason, cache)
        except BaseException:
            log.close()
            raise
        self.setup, self.rounds = Setup(self), Rounds(self)
        self.photos, self.papers = Photos(self), Papers(self)
        self.referee, self.history = Referee(self), History(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.log.close()
