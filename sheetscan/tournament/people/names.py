"""Matching players' names, however they were typed."""

import base64
import hashlib
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from sheetscan.errors import UsageError
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.ledger.text import joined, say

LONGEST_NAME = 80
_JOINERS = "\N{ZERO WIDTH NON-JOINER}\N{ZERO WIDTH JOINER}"
"""Part of the spelling in Persian, in Indian scripts and in emoji."""


def tidy(name: str) -> str:
    """Composed, with single spaces, and without invisible characters other than joiners."""
    words = (word.lstrip(_JOINERS) for word in _visible(name, keep=_JOINERS).split())
    return " ".join(filter(None, words))


def _visible(name: str, keep: str = "") -> str:
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    kept = (c for c in spaced if c in keep or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    return "".join(kept).strip()


def checked_name(name: str) -> str:
    if not 0 < len(tidy(name)) <= LONGEST_NAME:
        raise UsageError(say("A player's name needs 1 to {n} characters.", n=LONGEST_NAME))
    return tidy(name)


@lru_cache(maxsize=50_000)
def name_key(name: str) -> str:
    """Equal for two spellings of one name. Printed QR codes depend on it: never change it."""
    return unicodedata.normalize("NFKC", _visible(name.replace("_", " ")).casefold()).casefold()


def player_code(name: str) -> str:
    """What stands for a player in a QR code."""
    return base64.b32encode(hashlib.sha256(name_key(name).encode()).digest()).decode()[:6]


def event_code(state: State) -> str | None:
    """What stands for this event in a QR code. It is random, and its log never changes it."""
    return player_code(state.log[0].mark)[:2] if state.log else None


def not_listed(name: str, players: Iterable[str]) -> str:
    by_key = {name_key(player): player for player in players}
    by_key = {key.split(" ")[0]: player for key, player in by_key.items()} | by_key  # first names
    near = get_close_matches(name_key(name), by_key, n=1, cutoff=0.55)
    hint = near and say("Did you mean {name}?", name=by_key[near[0]])
    return joined([say("{name} is not on the roster.", name=name), hint], " ")
