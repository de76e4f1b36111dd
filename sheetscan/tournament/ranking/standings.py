"""Ranks the players."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Protocol, TypeVar

from sheetscan.tournament.ledger.acts import Adjust
from sheetscan.tournament.ledger.results import Result, by_table
from sheetscan.tournament.ledger.settings import Settings, TieBreak
from sheetscan.tournament.people.names import name_key

Finals = Mapping[int, list[list[str]]]
"""The tables of the semi-finals and the final, by round."""


@dataclass
class Standing:
    player: str
    rank: int = 0
    scores: dict[int, int] = field(default_factory=dict)
    """By round, with the referee's adjustments."""
    placings: dict[int, Fraction] = field(default_factory=dict)
    """The points for the place at the table, in each round that has a sheet."""
    tables: dict[int, dict[str, int]] = field(default_factory=dict)
    """By round: each score at the player's table."""
    adjustments: dict[int, int] = field(default_factory=dict)
    pending: int = 0
    finalist: bool = False

    def without(self, rounds: Set[int]) -> "Standing":
        parts = self.scores, self.placings, self.tables, self.adjustments
        kept: list[Any] = [{n: x for n, x in part.items() if n not in rounds} for part in parts]
        return Standing(self.player, self.rank, *kept)

    @property
    def adjustment(self) -> int:
        return sum(self.adjustments.values())

    @property
    def wins(self) -> int:
        """A shared first place is one too."""
        return sum(table[self.player] == max(table.values()) for table in self.tables.values())

    def against(self, other: str) -> list[int]:
        """By how many points the player was ahead of another in each game that they shared."""
        return [t[self.player] - t[other] for t in self.tables.values() if other in t]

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
            "wins": self.wins,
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
    results: Sequence[Result],
    adjustments: Sequence[Adjust],
    scale: list[float],
) -> list[Standing]:
    standings = {player: Standing(player) for player in players}
    for each in adjustments:
        standing = standings[each.player]
        standing.scores[each.round] = standing.scores.get(each.round, 0) + each.points
        standing.adjustments[each.round] = standing.adjustments.get(each.round, 0) + each.points
    tables = by_table(results)
    with_tables = {number for number, table in tables if table is not None}
    for (number, table), sheets in tables.items():
        placed = []
        for result in sheets:
            standing = standings[result.place.player or ""]
            standing.scores[number] = standing.scores.get(number, 0) + result.total
            standing.placings[number] = Fraction(0)
            standing.pending += result.state in ("review", "duplicate", "unassigned")
            if not result.unplaced and (table is not None or number not in with_tables):
                placed.append(standing)
        scores = {standing.player: standing.scores[number] for standing in placed}
        for standing, points in zip(placed, placing_points([*scores.values()], scale), strict=True):
            standing.placings[number], standing.tables[number] = points, scores
    return list(standings.values())


def rank_players(
    standings: list[Standing], settings: Settings, finals: Finals, awaited: Set[int]
) -> list[Standing]:
    """A final decides the order of its players, once its round is no longer `awaited`."""
    before = [standing.without(finals.keys()) for standing in standings] if finals else standings
    merits: dict[str, tuple[Any, ...]] = {each.player: (bool(each.games),) for each in before}
    first: TieBreak = "place-points" if settings.placings else "total"
    for measure in (first, *settings.tie_breaks):
        level = defaultdict(set)
        for player, merit in merits.items():
            level[merit].add(player)
        for each in before:
            merits[each.player] += (_measured(each, measure, level[merits[each.player]]),)
    by_player = {standing.player: standing for standing in standings}
    for number, tables in finals.items():
        outcomes: dict[str, tuple[int, ...]] = {}
        for table in tables:
            seated = [by_player[player] for player in table if player in by_player]
            outcomes |= _outcomes(seated, None if number in awaited else number, merits)
        merits = {player: (outcomes.get(player, (0,)), merit) for player, merit in merits.items()}
        for standing in standings:
            standing.finalist = standing.player in outcomes
    return ranked(standings, lambda standing: merits[standing.player])


def _measured(standing: Standing, measure: TieBreak, level: Set[str]) -> int | Fraction:
    """More is better. `level` has those who are level with the player so far."""
    match measure:
        case "total":
            return standing.total
        case "place-points":
            return standing.placing_points
        case "wins":
            return standing.wins
        case "best-game":
            return standing.best_game or 0
        case "last-round":
            return standing.scores[max(standing.placings)] if standing.games else 0
        case "head-to-head":
            met = {other for table in standing.tables.values() for other in table} & level
            return sum((by > 0) - (by < 0) for other in met for by in standing.against(other))


def _outcomes(
    table: list[Standing], number: int | None, merits: Mapping[str, Any]
) -> dict[str, tuple[int, ...]]:
    """First the place at the table, where a tie goes to whoever was ahead. Then the score."""
    outcomes: dict[str, tuple[int, ...]] = {each.player: (1,) for each in table}
    played = {s.player: (s.scores[number], merits[s.player]) for s in table if number in s.placings}
    for player, own in played.items():
        outcomes[player] = 2, -sum(other > own for other in played.values()), own[0]
    return outcomes
