"""Sentences that are English wherever a string is needed, and that a page can have translated."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import Any

_LANGUAGES = Path(__file__).parents[1] / "languages"


class Text(str):
    into: Callable[[str], str]


@cache
def catalogue(language: str) -> dict[str, str]:
    """Translations by their English patterns."""
    path = _LANGUAGES / f"{language}.json"
    return {} if language == "en" else dict(json.loads(path.read_text(encoding="utf-8")))


def worded(into: Callable[[str], str]) -> Text:
    """`into` gives it in any language."""
    text = Text(into("en"))
    text.into = into
    return text


def say(pattern: str, /, **values: Any) -> Text:
    return worded(lambda to: catalogue(to).get(pattern, pattern).format(**translated(values, to)))


def joined(parts: Iterable[object], separator: str = ", ") -> Text:
    """Without the empty parts."""
    kept = [part for part in parts if part]
    return worded(lambda to: translated(separator, to).join(map(str, translated(kept, to))))


def either(parts: Iterable[object]) -> Text:
    return joined(parts, say(" or "))


def translated(value: Any, language: str) -> Any:
    """A copy of JSON-like data, with each `Text` in this language."""
    if isinstance(value, Text):
        return value.into(language)
    if isinstance(value, dict):
        return {key: translated(each, language) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [translated(each, language) for each in value]
    return value
