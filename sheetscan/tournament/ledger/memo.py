"""Keeps what one build of an event has worked out for the next, which mostly needs the same."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memo:
    def __init__(self, earlier: "Memo | None" = None) -> None:
        self._earlier: dict[Hashable, Any] = earlier._used if earlier else {}
        self._used: dict[Hashable, Any] = {}

    def get(self, key: Hashable, make: Callable[..., T], *arguments: Any) -> T:
        """`key` must name all that the value depends on."""
        if key not in self._used:
            self._used[key] = self._earlier[key] if key in self._earlier else make(*arguments)
        value: T = self._used[key]
        return value
