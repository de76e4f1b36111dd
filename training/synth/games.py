"""Whole games, played with dice by the rules. Shares no logic with the checks that it tests."""

import random
from dataclasses import dataclass, field

from sheetscan.rules.boxes import PENALTIES, Row
from sheetscan.rules.mechanics.bonus_bar import BonusBar
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.mechanics.links import Links
from sheetscan.rules.mechanics.pairs import Pairs
from sheetscan.rules.mechanics.swaps import Swaps
from sheetscan.rules.mechanics.track import Track
from sheetscan.rules.variants import Variant

_NEVER = 99


@dataclass
class Player:
    letter: str
    patience: int
    """How many numbers this player will skip for one cross."""
    marked: set[str] = field(default_factory=set)
    rewarded: set[str] = field(default_factory=set)
    penalties: int = 0


class Game:
    def __init__(
        self, rng: random.Random, variant: Variant, players: int, lock_after: int | None = None
    ) -> None:
        self.rng, self.variant = rng, variant
        self.lock_after = variant.lock_after if lock_after is None else lock_after
        letters = variant.letters or ("A",)
        self.players = [
            Player(letters[n % len(letters)], rng.choice([1, 1, 2, 2, 3])) for n in range(players)
        ]
        self.closed: set[str] = set()

    def play(self) -> list[Player]:
        turn = 0
        while not self._over():
            self._turn(self.players[turn % len(self.players)])
            turn += 1
        return self.players

    def _over(self) -> bool:
        return len(self.closed) >= 2 or any(p.penalties == len(PENALTIES) for p in self.players)

    def _roll(self) -> int:
        return self.rng.randint(1, max(self.variant.rows[0].numbers) // 2)

    def _turn(self, roller: Player) -> None:
        whites = self._roll(), self._roll()
        dice = {row.id: self._roll() for row in self.variant.rows if row.id not in self.closed}
        before = len(roller.marked)
        cells = [(row, n) for row in self.variant.rows for n in range(len(row.numbers))]
        shared = [(row, n) for row, n in cells if row.numbers[n] == sum(whites)]
        for player in self.players:
            self._choose(player, shared, player.patience - 1)
        self._close_rows()
        if self._over():
            return
        own = [
            (row, n)
            for row, n in cells
            if row.colours[n] in dice and row.numbers[n] - dice[row.colours[n]] in whites
        ]
        self._choose(roller, own, roller.patience + (len(roller.marked) == before))
        self._close_rows()
        if len(roller.marked) == before:
            roller.marked.add(PENALTIES[roller.penalties])
            roller.penalties += 1

    def _close_rows(self) -> None:
        for row in self.variant.rows:
            if any(row.lock in player.marked for player in self.players):
                self.closed.add(row.id)

    def _next(self, player: Player, row: Row) -> int:
        return max((n + 1 for n, box in enumerate(row.cells) if box in player.marked), default=0)

    def _count(self, player: Player, row: Row) -> int:
        doubles = self.variant.mechanic(DoubleCells)
        twice = [box for box in (doubles.cells if doubles else []) if box in row.cells]
        seconds = [f"{box}-second" for box in row.cells]
        return sum(box in player.marked for box in (*row.cells, *twice, *seconds))

    def _skipped(self, player: Player, row: Row, column: int) -> int:
        """The numbers that a cross here gives up, or _NEVER where it is not allowed."""
        start = self._next(player, row)
        if row.id in self.closed or row.lock in player.marked or column < start:
            return _NEVER
        if row.cells[column] in row.closing_cells:
            return 0 if self._count(player, row) >= self.lock_after else _NEVER
        return column - start

    def _choose(self, player: Player, options: list[tuple[Row, int]], patience: int) -> None:
        for row, column in options:
            if (again := self._again(player, row, column)) and row.cells[column] in player.marked:
                player.marked.add(again)
                return
        self.rng.shuffle(options)
        best = min(options, key=lambda option: self._skipped(player, *option), default=None)
        if best and self._skipped(player, *best) <= patience:
            self._cross(player, *best)

    def _cross(self, player: Player, row: Row, column: int) -> None:
        box = row.cells[column]
        player.marked.add(box)
        if box in row.closing_cells:
            player.marked.add(row.lock)
        for mechanic in self.variant.mechanics:
            if isinstance(mechanic, Links):
                linked = (link for link in mechanic.sheets[player.letter] if box in link)
                player.marked.update(*linked)
            elif isinstance(mechanic, BonusBar) and box in mechanic.boxed:
                self._use_bar(player)
            elif isinstance(mechanic, Pairs):
                self._reward(player, mechanic)
            elif isinstance(mechanic, Swaps | Track) and self.rng.random() < 0.12:
                self._use_field(player, may_skip=isinstance(mechanic, Swaps))

    def _again(self, player: Player, row: Row, column: int) -> str | None:
        """The circle or small box that the same number, rolled again, would allow."""
        for group in self.variant.groups:
            if row.id in group.rows and column < len(group.ids):
                latest = self._next(player, row) == column + 1 and row.id not in self.closed
                if player.marked.isdisjoint(group.ids[column:]) and (
                    group.shape == "circles" or latest
                ):
                    return group.ids[column]
        return None

    def _reward(self, player: Player, pairs: Pairs) -> None:
        for reward, pair in pairs.rewards.items():
            if reward not in player.rewarded and player.marked.issuperset(pair):
                player.rewarded.add(reward)
                fewest = min(self.variant.rows, key=lambda row: self._count(player, row))
                free = {"two-crosses": (fewest, fewest), "cross-each-row": self.variant.rows}
                for target in free.get(reward, ()):
                    self._cross_next(player, target)

    def _use_field(self, player: Player, may_skip: bool) -> None:
        fields = self.variant.strips[0].ids
        start = max((n + 1 for n, box in enumerate(fields) if box in player.marked), default=0)
        start += self.rng.randint(0, 2) * may_skip
        player.marked.update(fields[start : start + 1])

    def _use_bar(self, player: Player) -> None:
        (bar,) = self.variant.strips
        for box, colour in zip(bar.ids, bar.colours, strict=True):
            if box not in player.marked:
                player.marked.add(box)
                if colour not in self.closed:
                    self._cross_next(player, self.variant.row[colour])
                    return

    def _cross_next(self, player: Player, row: Row) -> None:
        column = self._next(player, row)
        locks = sum(other.lock in player.marked for other in self.variant.rows)
        playing = locks < 2 or self.variant.mechanic(Pairs)
        if playing and column < len(row.cells) and self._skipped(player, row, column) == 0:
            self._cross(player, row, column)


def played_marks(rng: random.Random, variant: Variant, letter: str | None = None) -> set[str]:
    """One player's boxes at the end of a game."""
    game = Game(rng, variant, rng.randint(2, 5))
    player = rng.choice(game.players)
    player.letter = letter or player.letter
    game.play()
    return player.marked & set(variant.boxes)
