"""Turns a finding's facts into a sentence, in each language of `languages/`."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any

LANGUAGES = ("en", "de", "nl")

_MOST_NAMES = 6


@cache
def catalogue(language: str) -> dict[str, Any]:
    path = Path(__file__).with_name("languages") / f"{language}.json"
    texts: dict[str, Any] = json.loads(path.read_text(encoding="utf-8"))
    return texts


def word(key: str, language: str = "en") -> str:
    """A colour, a field, a sign, a variant or a printed caption, by its English text."""
    return str(catalogue(language)["words"].get(key, key))


def crosses(count: int, language: str = "en") -> str:
    return word("1 cross" if count == 1 else "{} crosses", language).format(count)


def box_name(box: str, language: str = "en") -> str:
    """A box as a player says it: "green 7", "red lock", "red-yellow circle 7"."""
    first, *rest = (word(part, language) for part in box.split("-"))
    if len(rest) < 2:
        return " ".join([first, *rest])
    if box.endswith("-second"):
        return word("{} {} small box", language).format(first, rest[0])
    return word("{}-{} circle {}", language).format(first, *rest)


def box_names(boxes: Sequence[str], language: str = "en") -> str:
    """Boxes as a phrase: "red 2, red 3 and green 7"."""
    names = [box_name(box, language) for box in boxes[:_MOST_NAMES]]
    if len(boxes) > _MOST_NAMES:
        names.append(word("{} more", language).format(len(boxes) - _MOST_NAMES))
    parts = filter(None, [", ".join(names[:-1]), *names[-1:]])
    return f" {word('and', language)} ".join(parts)


class _Facts(Formatter):
    """Puts a fact into words, as in `{last:box}`. A capital, as in `:Box`, begins a sentence."""

    def __init__(self, language: str) -> None:
        self._language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        language = self._language
        match format_spec.lower():
            case "box":
                text = box_name(value, language)
            case "boxes":
                text = box_names(value, language)
            case "or":
                text = f" {word('or', language)} ".join(box_name(b, language) for b in value)
            case "and":
                text = f" {word('and', language)} ".join(value)
            case "words":
                text = f" {word('and', language)} ".join(word(each, language) for each in value)
            case "word":
                text = word(value, language)
            case "variant":
                text = ", ".join(word(name, language) for name in value.split(", "))
            case "crosses":
                text = crosses(value, language)
            case _:
                text = str(value)
        return text[:1].upper() + text[1:] if format_spec.istitle() else text


def sentence(reason: str, facts: Mapping[str, Any], language: str = "en") -> str:
    return _Facts(language).vformat(catalogue(language)["texts"][reason], (), facts)


def advice(reason: str, facts: Mapping[str, Any]) -> str:
    """What to do about it at the command line. The pages have buttons instead."""
    return _Facts("en").vformat(catalogue("en")["advice"].get(reason, ""), (), facts)
