"""Who sits where in each round, and who has said that they do not play."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sheetscan.tournament.decisions import ATTENDANCE_ACTIONS, Decision
from sheetscan.tournament.names import name_key
from sheetscan.tournament.players import Players


@dataclass(frozen=True)
class Seating:
    round: int
    tables: list[list[str]]
    """Table 1 comes first. One that everybody has left stays, empty, to keep the numbers."""
    final: bool = False

    @cached_property
    def table_of(self) -> dict[str, int]:
        return {player: n for n, table in enumerate(self.tables, 1) for player in table}

    def swapped(self, one: str, other: str) -> "Seating":
        """If only one of the two has a seat, the other takes it."""
        exchange = {one: other, other: one}
        return replace(self, tables=[[exchange.get(p, p) for p in t] for t in self.tables])

    def moved(self, player: str, table: int) -> "Seating":
        tables = [[other for other in each if other != player] for each in self.tables]
        if not 1 <= table <= len(tables):
            tables.append([])
            table = len(tables)
        tables[table - 1].append(player)
        return replace(self, tables=tables)

    def to_dict(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "tables": self.tables,
            **({"final": True} if self.final else {}),
        }


class Schedule:
    def __init__(self, decisions: Sequence[Decision], players: Players) -> None:
        self.seatings: dict[int, Seating] = {}
        self._said: dict[str, list[tuple[str, int]]] = defaultdict(list)
        for decision in decisions:
            action, value = decision.action, decision.value
            if action in ATTENDANCE_ACTIONS:
                key = name_key(players.spelled(value["player"]))
                self._said[key].append((action, value["round"]))
            elif action == "seat":
                tables = [list(map(players.spelled, table)) for table in value["tables"]]
                self._seat(Seating(value["round"], tables, value["final"]))
            elif action in ("swap", "move") and (seating := self.seatings.get(value["round"])):
                player = players.spelled(value["player"])
                if action == "swap":
                    self._seat(seating.swapped(player, players.spelled(value["other"])))
                else:
                    self._seat(seating.moved(player, value["table"]))
        self.seatings = dict(sorted(self.seatings.items()))

    def _seat(self, seating: Seating) -> None:
        """A new seat outweighs an earlier word that the player is away."""
        before = self.seatings.get(seating.round)
        for player in seating.table_of.keys() - (before.table_of if before else ()):
            self._said[name_key(player)].append(("seated", seating.round))
        self.seatings[seating.round] = seating

    @property
    def last_seated(self) -> int:
        return max(self.seatings, default=0)

    @property
    def finals(self) -> list[Seating]:
        return [seating for seating in self.seatings.values() if seating.final]

    def table_of(self, player: str | None, number: int | None) -> int | None:
        seating = self.seatings.get(number or 0)
        return seating.table_of.get(player or "") if seating else None

    def has_withdrawn(self, player: str) -> bool:
        return any(action == "withdraw" for action, _ in self._said.get(name_key(player), ()))

    def takes_part(self, player: str, number: int, played: Set[int]) -> bool:
        """`played` has the rounds in which the player has a sheet."""
        takes_part = True
        for action, since in self._said.get(name_key(player), ()):
            if action in ("add", "join"):
                takes_part = number >= since or (takes_part and any(n < number for n in played))
            elif number == since or (action in ("withdraw", "return") and number > since):
                takes_part = action in ("seated", "return")
        return takes_part
