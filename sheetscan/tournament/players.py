"""Who plays, and which of them a name or a printed code stands for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property

from sheetscan.tournament.decisions import Decision
from sheetscan.tournament.names import name_key, player_code

_ALIKE = 0.72
"""From here on two words are one, respelled: Meier and Meyer are, Anna and Lena are not."""


class Players:
    def __init__(self, roster: Sequence[str], decisions: Sequence[Decision]) -> None:
        self.has_roster = bool(roster)
        self.renamed: dict[str, str] = {}
        """Today's spelling, by the key of each one that a name has had."""
        self._decisions = decisions
        for each in (d.value for d in decisions if d.action == "rename"):
            old, new = name_key(each["old"]), each["new"]
            earlier = [key for key, name in self.renamed.items() if name_key(name) == old]
            self.renamed |= dict.fromkeys([*earlier, old, name_key(new)], new)
        added = [d.value["player"] for d in decisions if d.action == "add"]
        self.by_key: dict[str, str] = {}
        for name in (*roster, *added):
            today = self.renamed.get(name_key(name), name)
            same = name_key(today) == name_key(name) and name in roster
            self.by_key.setdefault(name_key(today), name if same else today)

    @property
    def names(self) -> list[str]:
        return list(self.by_key.values())

    def spelled(self, name: str) -> str:
        today = self.renamed.get(name_key(name), name)
        return self.by_key.get(name_key(today), today)

    def is_listed(self, name: str) -> bool:
        return name_key(self.spelled(name)) in self.by_key

    def matching(self, name: str) -> list[str]:
        """Those whom a typed name can mean: it may be reversed, unaccented, or a first name."""
        if self.is_listed(name):
            return [self.spelled(name)]
        whole, first = self._by_words
        words = _words(name)
        return whole.get(tuple(sorted(words))) or first.get(words, [])

    def printed_as(self, code: str) -> str | None:
        """Whose QR code this is. The name may have left the roster since."""
        name = self._codes.get(code)
        return name and self.spelled(name)

    @cached_property
    def _codes(self) -> dict[str, str]:
        told = [d.value for d in self._decisions if d.action == "assign" and d.value["code"]]
        seatings = [d.value["tables"] for d in self._decisions if d.action == "seat"]
        seated = {name for tables in seatings for table in tables for name in table}
        codes = {each["code"]: each["player"] for each in told}
        return codes | {player_code(name): name for name in (*seated, *self.renamed, *self.names)}

    @cached_property
    def _by_words(self) -> tuple[dict[tuple[str, ...], list[str]], ...]:
        whole, first = defaultdict(list), defaultdict(list)
        for name in self.names if self.has_roster else ():
            given = _words(" ".join(reversed(name.split(",", 1))))  # as in "Weber, Anna"
            whole[tuple(sorted(given))].append(name)
            for count in range(1, len(given)):
                first[given[:count]].append(name)
        return whole, first


def respellings(before: Sequence[str], after: Sequence[str]) -> list[tuple[str, str]]:
    """Each name that left the roster while one like it, and like no other, came in."""
    old_keys, new_keys = set(map(name_key, before)), set(map(name_key, after))
    gone = {name: _words(name) for name in before if name_key(name) not in new_keys}
    come = {name: _words(name) for name in after if name_key(name) not in old_keys}
    if len(gone) * len(come) > 10_000:  # that is another roster, not a corrected one
        return []
    pairs = [(old, new) for old in gone for new in come if _is_respelled(gone[old], come[new])]
    return [p for p in pairs if sum(p[0] == old or p[1] == new for old, new in pairs) == 1]


def _is_respelled(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """Each word of the shorter name has one like it in the longer, or they differ in spaces."""
    fewer, spare = sorted((list(one), list(other)), key=len)
    for word in fewer:
        partner = next((each for each in spare if _is_like(word, each)), None)
        if partner is None:
            return "".join(one) == "".join(other)
        spare.remove(partner)
    return True


def _is_like(one: str, other: str) -> bool:
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    short, long = sorted((one, other), key=len)
    return long.startswith(short) or SequenceMatcher(None, one, other).ratio() >= _ALIKE


def _words(name: str) -> tuple[str, ...]:
    bare = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", name_key(name)))
    return tuple(re.sub(r"[-,.]", " ", bare).split()) or (bare,)
