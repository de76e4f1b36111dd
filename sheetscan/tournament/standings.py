"""Ranks the players."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sheetscan.tournament.entries import Entry
from sheetscan.tournament.names import name_key
from sheetscan.tournament.settings import Settings


@dataclass
class Standing:
    player: str
    rank: int = 0
    total: int = 0
    games: int = 0
    pending: int = 0
    best_game: int | None = None
    placing_points: Fraction = Fraction(0)

    def to_dict(self) -> dict[str, Any]:
        points = self.placing_points
        return {
            "rank": self.rank,
            "player": self.player,
            "total": self.total,
            "games": self.games,
            "pending": self.pending,
            "best_game": self.best_game,
            "placing_points": int(points) if points.denominator == 1 else round(float(points), 2),
        }


def by_table(entries: Iterable[Entry]) -> dict[tuple[int | None, int | None], list[Entry]]:
    tables = defaultdict(list)
    for entry in entries:
        if entry.counts:
            tables[entry.place.round, entry.place.table].append(entry)
    return tables


def placing_points(totals: list[int], scale: list[float]) -> list[Fraction]:
    """Players who tie share their places' points. Without a scale, a point an opponent beaten."""
    places = [Fraction(str(points)) for points in scale or range(len(totals) - 1, -1, -1)]
    ordered = sorted(totals, reverse=True)
    return [
        Fraction(sum(places[ordered.index(total) :][: ordered.count(total)]), ordered.count(total))
        for total in totals
    ]


def rank_players(players: list[str], entries: list[Entry], settings: Settings) -> list[Standing]:
    standings = {player: Standing(player) for player in players}
    for table in by_table(entries).values():
        totals = [entry.sheet.score.total for entry in table]
        earned = placing_points(totals, settings.placings)
        for entry, total, points in zip(table, totals, earned, strict=True):
            standing = standings[entry.place.player or ""]
            standing.total += total
            standing.games += 1
            standing.pending += entry.state in ("review", "duplicate")
            standing.placing_points += points
            if standing.best_game is None or total > standing.best_game:
                standing.best_game = total

    def merit(standing: Standing) -> tuple[Fraction | int, ...]:
        measures: list[Fraction | int] = [standing.total, standing.placing_points]
        first, other = measures[::-1] if settings.placings else measures
        tie_break = {"other": other, "best-game": standing.best_game or 0}
        return standing.games > 0, first, tie_break.get(settings.tie_break, 0)

    ranked = sorted(standings.values(), key=lambda standing: name_key(standing.player))
    ranked.sort(key=merit, reverse=True)
    for position, standing in enumerate(ranked):
        tied = position and merit(standing) == merit(ranked[position - 1])
        standing.rank = ranked[position - 1].rank if tied else position + 1
    return ranked
