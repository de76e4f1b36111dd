"""Which of a few players has written their name on a sheet."""

from collections.abc import Sequence
from functools import lru_cache


def written_name(words: str | None, players: Sequence[str]) -> tuple[str | None, str | None]:
    """The player who surely has, and the best guess."""
    return _choose(words, tuple(players)) if words and players else (None, None)


@lru_cache(maxsize=1024)
def _choose(words: str, players: tuple[str, ...]) -> tuple[str | None, str | None]:
    from sheetscan.vision.decide.players import choose_player  # NumPy loads slowly

    choice = choose_player(words, players)
    return choice.player, choice.guess
