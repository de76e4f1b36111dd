"""Adds up the results of several events."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal

from sheetscan.tournament.ledger.text import joined, say
from sheetscan.tournament.people.names import name_key
from sheetscan.tournament.people.players import respellings
from sheetscan.tournament.ranking.standings import Standing, as_number, ranked

Measure = Literal["totals", "place-points"]


@dataclass(frozen=True)
class Evening:
    title: str
    standings: Sequence[Standing]
    """Without the finals, so that nobody gains from an extra game."""
    provisional: Sequence[str]


@dataclass
class SeasonStanding:
    player: str
    rank: int = 0
    total: Fraction = Fraction(0)
    results: dict[int, Fraction] = field(default_factory=dict)
    """What the player earned on each evening that they played, by its position in the season."""
    adjustments: dict[int, int] = field(default_factory=dict)
    dropped: list[int] = field(default_factory=list)
    """The evenings that are not among the player's best."""


class Season:
    def __init__(self, evenings: Sequence[Evening], by: Measure, best: int | None) -> None:
        self.evenings, self.by, self.best = evenings, by, best
        rows: dict[str, SeasonStanding] = {}
        for position, evening in enumerate(evenings):
            for each in (standing for standing in evening.standings if standing.scores):
                row = rows.setdefault(name_key(each.player), SeasonStanding(each.player))
                row.results[position] = Fraction(
                    each.total if by == "totals" else each.placing_points
                )
                row.adjustments[position] = each.adjustment
        for row in rows.values():
            order = sorted(row.results, key=row.results.__getitem__, reverse=True)
            row.total = sum((row.results[position] for position in order[:best]), Fraction(0))
            row.dropped = order[best or len(order) :]
        self.standings = ranked(rows.values(), lambda row: row.total)

    @property
    def provisional(self) -> bool:
        return any(evening.provisional for evening in self.evenings)

    @property
    def notes(self) -> list[str]:
        """What makes the sum less sure than it looks."""
        notes: list[str] = []
        for position, evening in enumerate(self.evenings):
            title, why = evening.title, joined(evening.provisional)
            if why:
                notes.append(say("{title} is provisional: {why}.", title=title, why=why))
            if not any(standing.scores for standing in evening.standings):
                notes.append(say("{title} has no results.", title=title))
            here = [row.player for row in self.standings if position == min(row.results)]
            away = (row for row in self.standings if position not in row.results)
            earlier = [row.player for row in away if min(row.results) < position]
            notes += [
                say(
                    "{old} and {new} count as two players. "
                    "If they are one, rename {new} in {title}.",
                    old=old,
                    new=new,
                    title=title,
                )
                for old, new in respellings(earlier, here)
            ]
        return notes

    def to_dict(self) -> dict[str, Any]:
        def results(row: SeasonStanding) -> list[dict[str, Any] | None]:
            played = {
                n: {"points": as_number(points), "counts": n not in row.dropped}
                | {"adjustment": row.adjustments[n]}
                for n, points in row.results.items()
            }
            return list(map(played.get, range(len(self.evenings))))

        standings = [
            {"rank": row.rank, "player": row.player, "total": as_number(row.total)}
            | {"events": len(row.results)}
            for row in self.standings
        ]
        return {
            "format": 1,
            "standings": standings,
            "ranked_by": self.by,
            "evenings": [evening.title for evening in self.evenings],
            "results": {row.player: results(row) for row in self.standings},
            "provisional": self.provisional,
        }
