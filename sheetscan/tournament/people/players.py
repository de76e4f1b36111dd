"""Who plays, and which of them a name or a printed code stands for."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import cached_property

from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.state import State
from sheetscan.tournament.people.names import name_key, player_code

_ALIKE = 0.72
"""From here on a word may be another one respelled: Meier and Meyer, but not Anna and Lena."""


class Players:
    def __init__(self, state: State) -> None:
        self._state, self.has_roster = state, bool(state.roster.names)
        self.renamed: dict[str, str] = {}
        """Today's spelling, by the key of each one that a name has had."""
        for each in state.said(acts.Rename):
            old = name_key(each.old)
            earlier = [key for key, name in self.renamed.items() if name_key(name) == old]
            self.renamed |= dict.fromkeys([*earlier, old, name_key(each.new)], each.new)
        self.removed: set[str] = set()
        self._ever: dict[str, str] = {}
        """Everybody who has been listed, by today's key."""
        listed, added = dict[str, str](), dict[str, str]()
        for decision in state.decisions:
            match act := decision.act:
                case acts.Roster():
                    before, listed = listed, self._today(act.names)
                    self.removed -= listed.keys() - before.keys()
                    self._ever |= listed
                case acts.Add():
                    added |= (new := self._today([act.player]))
                    self.removed -= new.keys()
                case acts.Remove():
                    self.removed |= self._today([act.player]).keys()
        self._ever |= added | listed
        keys = (key for key in listed | added if key not in self.removed)
        self.by_key = {key: self._ever[key] for key in keys}

    def _today(self, names: Sequence[str]) -> dict[str, str]:
        spellings = (self.renamed.get(name_key(name), name) for name in names)
        return {name_key(name): name for name in spellings}

    @property
    def names(self) -> list[str]:
        return list(self.by_key.values())

    def spelled(self, name: str) -> str:
        today = self.renamed.get(name_key(name), name)
        return self._ever.get(name_key(today), today)

    def is_listed(self, name: str) -> bool:
        return name_key(self.spelled(name)) in self.by_key

    def has_left(self, name: str) -> bool:
        """Whether an earlier roster had this player, and today's has not."""
        key = name_key(self.spelled(name))
        return key in self._ever and key not in self.by_key and key not in self.removed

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
        acts_of = (d.act for paper in self._state.papers.values() for d in paper.decisions)
        told = {a.code: a.player for a in acts_of if type(a) is acts.Assign and a.code and a.player}
        seated = {name for seat in self._state.said(acts.Seat) for t in seat.tables for name in t}
        return told | {player_code(name): name for name in (*seated, *self.renamed, *self._ever)}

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
    """Each name that left while one like it, and like no other, came in. It is only a hint."""
    old_keys, new_keys = set(map(name_key, before)), set(map(name_key, after))
    gone = {name: _words(name) for name in before if name_key(name) not in new_keys}
    come = {name: _words(name) for name in after if name_key(name) not in old_keys}
    if len(gone) * len(come) > 400:  # that is another roster, not a corrected one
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
