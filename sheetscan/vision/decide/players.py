"""Whose name is written on a sheet: one of a few, or none of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from sheetscan.rules.spelling import plain_letters
from sheetscan.vision.arrays import Array
from sheetscan.vision.outputs import LETTERS
from sheetscan.vision.read.names import decode_words, letter_starts

A_LETTER = 2.0
"""Nats. Each letter that fits is this unlikely in a stranger's name, so long names may be worse."""
SURE, GUESS = 1.5, -5.0
"""Nats for a name against any other writing: to be its owner's, and to be offered to a person."""
MISFIT = 1.1
"""Nats a letter by which the best spelling may beat a name. More is a Hanna for an Anna."""
LEAD = 4.0
"""Nats by which it must beat every other player's name."""


@dataclass(frozen=True)
class NameChoice:
    player: str | None = None
    """Only where it is sure."""
    guess: str | None = None
    """The likeliest, for a person to confirm."""


def spellings(name: str) -> set[str]:
    """How a player may sign: in full, by the first or last name, or with an initial."""
    family, comma, given = name.partition(",")
    written = f"{given} {family}" if comma else name
    forms = set[str]()
    for text in (written, written.casefold().translate(_UMLAUTS)):
        if parts := [part for each in text.split() if (part := plain_letters(each))]:
            first, last = parts[0], parts[-1] * (len(parts) > 1)
            forms |= {"".join(parts), first, last, first + last, first + last[:1], first[0] + last}
    return {form for form in forms if len(form) > 1}


_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def fits(letters: Array, texts: Sequence[str]) -> Array:
    """The log probability of each text, over all ways to lay it along the steps."""
    signs = np.zeros((len(texts), 2 * max(map(len, texts)) + 1), int)
    for row, text in zip(signs, texts, strict=True):
        row[1 : 2 * len(text) : 2] = [LETTERS.index(letter) for letter in text]
    may_skip = signs[:, 2:] != signs[:, :-2]
    paths = np.zeros(signs.shape)
    paths[:, 0] = 1
    for step in np.exp(letters):
        before = paths.copy()
        paths[:, 1:] += before[:, :-1]
        paths[:, 2:] += before[:, :-2] * may_skip
        paths *= step[signs]
    rows, ends = np.arange(len(texts)), 2 * np.array([len(text) for text in texts])
    return np.asarray(np.log(paths[rows, ends] + paths[rows, ends - 1] + 1e-300))


def best_spelling(letters: Array) -> str:
    return "".join(LETTERS[n] for n in letters.argmax(1)[letter_starts(letters)])


def choose_player(words: str | None, players: Sequence[str]) -> NameChoice:
    """`words` are a sheet's. Two players who fit alike, or a stranger's name, give no player."""
    forms = [(player, form) for player in players for form in sorted(spellings(player))]
    choices = [_choice(looks, forms) for looks in decode_words(words)] if forms else []
    sure = {player for _, player, is_sure in choices if is_sure}
    if len(sure) == 1:
        return NameChoice(*[sure.pop()] * 2)
    nats, guess, _ = max(choices, default=(-np.inf, None, False))
    return NameChoice(None, guess if nats > GUESS else None)


def _choice(looks: list[Array], forms: list[tuple[str, str]]) -> tuple[float, str, bool]:
    """For one word: the evidence for the likeliest player, that player, and whether it is sure."""
    texts = [form for _, form in forms]
    each = [fits(letters, [*texts, best_spelling(letters) or "a"]) for letters in looks]
    own = np.logaddexp.reduce(each)[:-1] - np.log(len(looks))
    best = int(np.argmax(own))
    player, nats = forms[best][0], own[best] + A_LETTER * len(texts[best])
    rivals = (fit for (other, _), fit in zip(forms, own, strict=True) if other != player)
    leads = own[best] - max(rivals, default=-np.inf) > LEAD
    misfit = np.mean([fit[-1] - fit[best] for fit in each]) / len(texts[best])
    return nats, player, bool(leads and nats > SURE and misfit < MISFIT)
