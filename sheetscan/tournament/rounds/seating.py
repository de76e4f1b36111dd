"""Seats players so that they meet the same opponent as seldom as can be found."""

import math
import random
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, cycle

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


def in_order(table_size: int, small: Sequence[int]) -> Tables:
    """The first players at the first table, and so on.

    `small` has how often each has sat at a smaller table. Those go where that is least.
    """
    sizes = table_sizes(len(small), table_size)
    large, wanted = sizes[0], sum(size < sizes[0] for size in sizes)
    best: dict[int, tuple[int, list[int]]] = {0: (0, [])}  # by the number of smaller tables
    for _ in sizes:
        options = [(used, (cost, [*chosen, large])) for used, (cost, chosen) in best.items()]
        for used, (cost, chosen) in best.items():
            more = sum(small[sum(chosen) :][: large - 1])
            options.append((used + 1, (cost + more, [*chosen, large - 1])))
        options.sort(key=lambda option: (-option[1][0], option[1][1]))
        best = {used: option for used, option in options if used <= wanted}
    order = iter(range(len(small)))
    return [[next(order) for _ in range(size)] for size in best[wanted][1]]


def snaked(players: int, table_size: int) -> Tables:
    """Tables of equal strength: of eight, the 1st, 4th, 5th and 8th sit together."""
    tables: Tables = [[] for _ in range(max(len(table_sizes(players, table_size)), 2))]
    for player, table in zip(range(players), cycle([*tables, *reversed(tables)])):
        table.append(player)
    return tables


def mixed(table_size: int, met_at: Tables, small: Sequence[int], rounds_left: int) -> Tables:
    """One more round after the tables `met_at`.

    Where the rounds that are left could all go without a repeat, it is planned together with
    them, since the best round for now can be a dead end.
    """
    players = len(small)
    tries = min(_TRIES, 300 * players**2)
    most_met = max(Counter(p for table in met_at for p in table).values(), default=0)
    opponents = max(table_sizes(players, table_size)) - 1
    ahead = min(rounds_left, (players - 1) // opponents - most_met)
    if met_at and ahead > 1:
        tables = seat(players, ahead, table_size, met_at, tries, small)[0]
        if repeats([met_at, tables]) == repeats([met_at]):
            return tables
    return seat(players, 1, table_size, met_at, tries, small)[0]


def seat(
    players: int,
    rounds: int,
    table_size: int = 4,
    met_at: Sequence[Sequence[int]] = (),
    tries: int = _TRIES,
    small: Sequence[int] = (),
) -> list[Tables]:
    """Simulated annealing over swaps of two players. The same input gives the same plan.

    The smaller tables go to those who have sat at the fewest, counting from `small`.
    """
    rng, sizes = random.Random(0), table_sizes(players, table_size)
    plan: list[Tables] = []
    met: list[Counter[int]] = [Counter() for _ in range(players)]
    _count_meetings(met, met_at)
    past_cost = _cost(met)
    sat, before_last = Counter(dict(enumerate(small))), Counter[int]()
    for _ in range(rounds):
        order = iter(sorted(rng.sample(range(players), players), key=lambda p: -sat[p]))
        plan.append([[next(order) for _ in range(size)] for size in sizes])
        before_last = sat.copy()
        sat.update(p for table in plan[-1] if len(table) < sizes[0] for p in table)
        _count_meetings(met, plan[-1])
    cost = _cost(met) - past_cost
    for attempt in range(tries if len(sizes) > 1 else 0):
        if not cost:
            break
        first, second = rng.sample(tables := rng.choice(plan), 2)
        i, j = rng.randrange(len(first)), rng.randrange(len(second))
        a, b = first[i], second[j]
        if len(first) != len(second) and (
            tables is not plan[-1] or before_last[a] != before_last[b]
        ):
            continue
        moves = [(a, b, other) for other in first if other != a]
        moves += [(b, a, other) for other in second if other != b]
        change = sum(met[comes][other] - met[goes][other] + 1 for goes, comes, other in moves)
        if change <= 0 or rng.random() < math.exp(
            -change / (_HOT + (_COLD - _HOT) * attempt / tries)
        ):
            for goes, comes, other in moves:
                for player, step in ((goes, -1), (comes, 1)):
                    met[player][other] += step
                    met[other][player] += step
            first[i], second[j], cost = b, a, cost + change
    return [[sorted(table) for table in tables] for tables in plan]


def _count_meetings(met: list[Counter[int]], tables: Sequence[Sequence[int]]) -> None:
    for table in tables:
        for player in table:
            met[player].update(other for other in table if other != player)


def _cost(met: list[Counter[int]]) -> int:
    """A third meeting costs more than a second, which spreads the repeats that must be."""
    return sum(times * (times - 1) for counts in met for times in counts.values()) // 4
