"""Seats players so that they meet the same opponent as seldom as can be found."""

import math
import random
from collections import Counter
from itertools import combinations

from sheetscan.errors import UsageError

_TRIES = 400_000
_HOT, _COLD = 0.35, 0.08

Tables = list[list[int]]


def table_sizes(players: int, wanted: int) -> list[int]:
    """As even as possible, with two to five at a table."""
    if players < 2:
        raise UsageError("A tournament needs at least two players.")
    tables = 1 if players <= wanted + 1 and players <= 5 else math.ceil(players / wanted)
    tables = min(tables, players // 2)
    return [players // tables + (n < players % tables) for n in range(tables)]


def repeats(rounds: list[Tables]) -> int:
    """How often two players meet again."""
    met = Counter(p for tables in rounds for t in tables for p in combinations(sorted(t), 2))
    return sum(times - 1 for times in met.values())


def seat(players: int, rounds: int, table_size: int = 4) -> list[Tables]:
    """Simulated annealing over swaps of two players. The same input gives the same plan."""
    rng, sizes = random.Random(0), table_sizes(players, table_size)
    plan: list[Tables] = []
    met: list[Counter[int]] = [Counter() for _ in range(players)]
    for _ in range(rounds):
        order = iter(rng.sample(range(players), players))
        plan.append([[next(order) for _ in range(size)] for size in sizes])
        for table in plan[-1]:
            for player in table:
                met[player].update(other for other in table if other != player)
    # A third meeting costs more than a second, which spreads the repeats that cannot be avoided.
    cost = sum(times * (times - 1) for counts in met for times in counts.values()) // 4
    for attempt in range(_TRIES if len(sizes) > 1 else 0):
        if not cost:
            break
        first, second = rng.sample(rng.choice(plan), 2)
        i, j = rng.randrange(len(first)), rng.randrange(len(second))
        a, b = first[i], second[j]
        moves = [(a, b, other) for other in first if other != a]
        moves += [(b, a, other) for other in second if other != b]
        change = sum(met[comes][other] - met[goes][other] + 1 for goes, comes, other in moves)
        if change <= 0 or rng.random() < math.exp(
            -change / (_HOT + (_COLD - _HOT) * attempt / _TRIES)
        ):
            for goes, comes, other in moves:
                for player, step in ((goes, -1), (comes, 1)):
                    met[player][other] += step
                    met[other][player] += step
            first[i], second[j], cost = b, a, cost + change
    return [[sorted(table) for table in tables] for tables in plan]
