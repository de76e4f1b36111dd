"""How each player plays, over one event or several."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any

from sheetscan.rules.boxes import COLOURS, PENALTIES
from sheetscan.tournament.ledger.results import Result
from sheetscan.tournament.people.names import name_key
from sheetscan.tournament.ranking.standings import Standing


def statistics(standings: Iterable[Standing], results: Iterable[Result]) -> list[dict[str, Any]]:
    """For each player with a game, the best average first. docs/reference.md has the keys."""
    events, sheets = defaultdict(list), defaultdict(list)
    for standing in (each for each in standings if each.games):
        events[name_key(standing.player)].append(standing)
    for result in (each for each in results if each.counts and each.has_marks):
        sheets[name_key(result.place.player or "")].append(result)
    names = {key: own[0].player for key, own in events.items()}
    players = (_of_player(own, sheets[key], names) for key, own in events.items())
    return sorted(players, key=lambda player: -player["average"])


def _of_player(
    events: Sequence[Standing], results: Sequence[Result], names: dict[str, str]
) -> dict[str, Any]:
    scores = [each.scores[number] for each in events for number in each.placings]
    duels: dict[str, Counter[int]] = defaultdict(Counter)
    for each in events:
        for other in {other for table in each.tables.values() for other in table} - {each.player}:
            duels[names[name_key(other)]].update((by > 0) - (by < 0) for by in each.against(other))
    sheets = [result.sheet for result in results]
    return {
        "player": events[0].player,
        "games": len(scores),
        "wins": sum(each.wins for each in events),
        "average": _mean(scores),
        "best_game": max(scores),
        "adjustment": sum(each.adjustment for each in events),
        "sheets": len(sheets),
        "rows": {row: _mean([result.score[row] for result in results]) for row in COLOURS},
        "locks": sum(row.lock in s.verdict.counted for s in sheets for row in s.rules.rows),
        "penalties": sum(box in sheet.marked for sheet in sheets for box in PENALTIES),
        "head_to_head": [
            {"opponent": other, "won": duel[1], "drawn": duel[0], "lost": duel[-1]}
            for other, duel in sorted(duels.items(), key=lambda duel: name_key(duel[0]))
        ],
    }


def _mean(points: Sequence[int]) -> float | None:
    return round(fmean(points), 1) if points else None
