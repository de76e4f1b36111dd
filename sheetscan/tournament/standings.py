"""Ranks the players."""

from collections.abc import Callable, Iterable, Sequence, Set
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from sheetscan.tournament.entries import Entry, by_table
from sheetscan.tournament.names import name_key
from sheetscan.tournament.schedule import Seating
from sheetscan.tournament.settings import Settings


@dataclass(frozen=True)
class Adjustment:
    player: str
    round: int
    points: int
    reason: str


@dataclass
class Standing:
    player: str
    rank: int = 0
    scores: dict[int, int] = field(default_factory=dict)
    """By round, with the referee's adjustments."""
    placings: dict[int, Fraction] = field(default_factory=dict)
    """The points for the place at the table, in each round that has a sheet."""
    adjustment: int = 0
    pending: int = 0
    finalist: bool = False

    @property
    def total(self) -> int:
        return sum(self.scores.values())

    @property
    def games(self) -> int:
        return len(self.placings)

    @property
    def best_game(self) -> int | None:
        return max((self.scores[number] for number in self.placings), default=None)

    @property
    def placing_points(self) -> Fraction:
        return sum(self.placings.values(), Fraction(0))

    def to_dict(self) -> dict[str, Any]:
        return {
            "rank": self.rank,
            "player": self.player,
            "total": self.total,
            "games": self.games,
            "pending": self.pending,
            "best_game": self.best_game,
            "placing_points": as_number(self.placing_points),
            "rounds": {str(number): score for number, score in sorted(self.scores.items())},
            "adjustment": self.adjustment,
            "finalist": self.finalist,
        }


class Ranked(Protocol):
    player: str
    rank: int


R = TypeVar("R", bound=Ranked)


def as_number(points: Fraction) -> int | float:
    return int(points) if points.denominator == 1 else round(float(points), 2)


def ranked(rows: Iterable[R], merit: Callable[[R], Any]) -> list[R]:
    """Best first. Those who tie share a rank, and stand in alphabetical order."""
    rated = [(merit(row), row) for row in sorted(rows, key=lambda row: name_key(row.player))]
    rated.sort(key=lambda pair: pair[0], reverse=True)
    for position, (value, row) in enumerate(rated):
        tied = position and value == rated[position - 1][0]
        row.rank = rated[position - 1][1].rank if tied else position + 1
    return [row for _, row in rated]


def placing_points(totals: list[int], scale: list[float]) -> list[Fraction]:
    """Players who tie share their places' points. Without a scale, four players get 3-2-1-0."""
    places = [Fraction(str(points)) for points in scale or range(len(totals) - 1, -1, -1)]
    ordered = sorted(totals, reverse=True)
    return [
        Fraction(sum(places[ordered.index(total) :][: ordered.count(total)]), ordered.count(total))
        for total in totals
    ]


def tally(
    players: Sequence[str],
    entries: Sequence[Entry],
    adjustments: Sequence[Adjustment],
    scale: list[float],
) -> list[Standing]:
    standings = {player: Standing(player) for player in players}
    for each in adjustments:
        standing = standings[each.player]
        standing.scores[each.round] = standing.scores.get(each.round, 0) + each.points
        standing.adjustment += each.points
    tables = by_table(entries)
    with_tables = {number for number, table in tables if table is not None}
    for (number, table), sheets in tables.items():
        placed = []
        for entry in sheets:
            standing = standings[entry.place.player or ""]
            standing.scores[number] = standing.scores.get(number, 0) + entry.total
            standing.placings[number] = Fraction(0)
            standing.pending += entry.state in ("review", "duplicate", "unassigned")
            if not entry.unplaced and (table is not None or number not in with_tables):
                placed.append(standing)
        earned = placing_points([standing.scores[number] for standing in placed], scale)
        for standing, points in zip(placed, earned, strict=True):
            standing.placings[number] = points
    return list(standings.values())


def rank_players(
    standings: list[Standing], settings: Settings, finals: Sequence[Seating], awaited: Set[int]
) -> list[Standing]:
    """A final decides the order of its players, once its round is no longer `awaited`."""
    final_rounds = {final.round for final in finals}

    def merit(standing: Standing) -> tuple[Any, ...]:
        scores = {n: score for n, score in standing.scores.items() if n not in final_rounds}
        placings = {n: points for n, points in standing.placings.items() if n in scores}
        measures = [sum(scores.values()), sum(placings.values())]
        first, other = measures[::-1] if settings.placings else measures
        best_game = max((scores[number] for number in placings), default=0)
        tie_break = {"other": other, "best-game": best_game}.get(settings.tie_break, 0)
        in_finals = (_in_final(standing, final, awaited) for final in reversed(finals))
        return *in_finals, bool(placings), first, tie_break

    for standing in standings:
        standing.finalist = bool(finals) and standing.player in finals[-1].table_of
    return ranked(standings, merit)


def _in_final(standing: Standing, final: Seating, awaited: Set[int]) -> tuple[int, ...]:
    if standing.player not in final.table_of:
        return (0,)
    if final.round in awaited or final.round not in standing.placings:
        return (1,)
    return 2, standing.scores[final.round]
