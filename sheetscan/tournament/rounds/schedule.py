"""Who sits where in each round, and who has said that they do not play."""

from collections import defaultdict
from collections.abc import Set
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.ledger.text import Text, say
from sheetscan.tournament.people.names import name_key
from sheetscan.tournament.people.players import Players


@dataclass(frozen=True)
class Missing:
    """A sheet that is expected."""

    round: int
    table: int | None
    """Known in a round that was seated."""
    player: str

    @property
    def place(self) -> acts.Place:
        return acts.Place(self.round, self.table, self.player)


@dataclass(frozen=True)
class Seating:
    round: int
    tables: list[list[str]]
    """Table 1 comes first. One that everybody has left stays, empty, to keep the numbers."""
    final: bool = False
    """Only those with a seat play, and it decides their order. Semi-finals are finals too."""
    semi_final: bool = False
    starters: tuple[str, ...] = ()
    """Those who roll first at their tables."""

    def starter(self, table: list[str]) -> str | None:
        return next((p for p in table if p in self.starters), next(iter(table), None))

    @cached_property
    def table_of(self) -> dict[str, int]:
        return {player: n for n, table in enumerate(self.tables, 1) for player in table}

    def swapped(self, one: str, other: str) -> "Seating":
        """If only one of the two has a seat, the other takes it."""
        exchange = {one: other, other: one}
        *tables, starters = ([exchange.get(p, p) for p in t] for t in (*self.tables, self.starters))
        return replace(self, tables=tables, starters=tuple(starters))

    def moved(self, player: str, table: int) -> "Seating":
        tables = [[other for other in each if other != player] for each in self.tables]
        if not 1 <= table <= len(tables):
            tables.append([])
            table = len(tables)
        tables[table - 1].append(player)
        return replace(self, tables=tables, starters=tuple(set(self.starters) - {player}))

    def to_dict(self) -> dict[str, Any]:
        return {
            "round": self.round,
            "tables": self.tables,
            "starters": list(map(self.starter, self.tables)),
            **({"semi_final" if self.semi_final else "final": True} if self.final else {}),
        }


class Schedule:
    def __init__(self, state: State, players: Players) -> None:
        self.seatings: dict[int, Seating] = {}
        self._said: dict[str, list[tuple[str, int]]] = defaultdict(list)
        self._offered: set[tuple[str, int, int]] = set()
        spelled = players.spelled
        for decision in state.decisions:
            match act := decision.act:
                case acts.Attend():
                    self._said[name_key(spelled(act.player))].append((decision.action, act.round))
                case acts.Seat():
                    *tables, starters = (list(map(spelled, t)) for t in (*act.tables, act.starters))
                    self._seat(Seating(act.round, tables, act.final, act.semi_final, (*starters,)))
                case acts.Swap() if seating := self.seatings.get(act.round):
                    self._seat(seating.swapped(spelled(act.player), spelled(act.other)))
                case acts.Move() if seating := self.seatings.get(act.round):
                    self._seat(seating.moved(spelled(act.player), act.table))
                case acts.Remove():
                    for seating in self.seatings.values():
                        left = [[p for p in t if p != spelled(act.player)] for t in seating.tables]
                        self._seat(replace(seating, tables=left))
        self.seatings = dict(sorted(self.seatings.items()))

    def _seat(self, seating: Seating) -> None:
        """A new seat outweighs an earlier word that the player is away."""
        before = self.seatings.get(seating.round)
        for player in seating.table_of.keys() - (before.table_of if before else ()):
            self._said[name_key(player)].append(("seated", seating.round))
        self.seatings[seating.round] = seating
        self._offered.update((p, seating.round, n) for p, n in seating.table_of.items())

    @property
    def last_seated(self) -> int:
        return max(self.seatings, default=0)

    @property
    def finals(self) -> list[Seating]:
        return [seating for seating in self.seatings.values() if seating.final]

    def name_of(self, number: int) -> Text:
        seating = self.seatings.get(number)
        if seating and seating.final:
            return say("the semi-finals") if seating.semi_final else say("the final")
        return say("round {n}", n=number)

    def has_offered(self, player: str, number: int, table: int) -> bool:
        """Whether a sheet may have been printed for this seat."""
        return (player, number, table) in self._offered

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
