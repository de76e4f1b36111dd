"""Checks stored JSON against the type that it should have."""

from types import UnionType
from typing import Any, get_args, get_origin


def fits(value: Any, kind: Any) -> bool:
    """`kind` is a class, a union, `list[...]` or `dict[str, ...]`."""
    parts = get_args(kind)
    if get_origin(kind) is UnionType:
        return any(fits(value, part) for part in parts)
    if get_origin(kind) is list:
        return isinstance(value, list) and all(fits(each, parts[0]) for each in value)
    if get_origin(kind) is dict:
        return isinstance(value, dict) and all(fits(each, parts[1]) for each in value.values())
    return isinstance(value, int | float if kind is float else kind)
