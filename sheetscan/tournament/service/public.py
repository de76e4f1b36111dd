"""What `sheetscan.open_event` returns."""

import json
import os
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from sheetscan.tournament.exports.record import event_dict
from sheetscan.tournament.service import Service
from sheetscan.tournament.service.several import statistics_of

Records = list[dict[str, Any]]


@dataclass(frozen=True)
class StoredEvent:
    """Its attributes are named like the keys of `tournament --json`."""

    title: str
    provisional: bool
    final: bool
    standings: Records = field(repr=False)
    sheets: Records = field(repr=False)
    seatings: Records = field(repr=False)
    missing: Records = field(repr=False)
    adjustments: Records = field(repr=False)
    decisions: Records = field(repr=False)
    statistics: Records = field(repr=False)
    _json: str = field(repr=False)

    def to_dict(self) -> dict[str, Any]:
        return dict(json.loads(self._json))


def stored_event(folder: str | os.PathLike[str]) -> StoredEvent:
    with Service(Path(folder), read_only=True) as service:
        event = service.event()
    text = json.dumps(event_dict(event))
    values = json.loads(text) | {"statistics": statistics_of([event]), "_json": text}
    return StoredEvent(*(values[each.name] for each in fields(StoredEvent)))
