"""Names as the reader of handwriting spells them."""

import unicodedata
from string import ascii_lowercase

_WITHOUT_A_BASE = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "œ": "oe"})


def plain_letters(text: str) -> str:
    """Small letters from a to z, with no accents and nothing else."""
    parts = unicodedata.normalize("NFKD", text.casefold().translate(_WITHOUT_A_BASE))
    return "".join(letter for letter in parts if letter in ascii_lowercase)
