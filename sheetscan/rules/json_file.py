"""JSON files that people write, with errors that name the line or the field.

pydantic loads slowly, and the browser app lacks it: import this only for a user's file.
"""

import json
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from sheetscan.errors import UsageError

_LARGEST_FILE = 1_000_000
_CAUSES = {
    "missing": "is missing",
    "extra_forbidden": "is not a field",
    "model_type": "must be an object in { }",
    "dict_type": "must be an object in { }",
    "list_type": "must be a list in [ ]",
    "tuple_type": "must be a list in [ ]",
}


class Fields(BaseModel, extra="forbid"):
    """A misspelt field would otherwise be ignored."""


F = TypeVar("F", bound=Fields)


@contextmanager
def errors_about(subject: str) -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise UsageError(f"{subject} cannot be used: {str(error).rstrip('.')}.") from None


def read_json(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise UsageError(error.strerror) from None
    if len(content) > _LARGEST_FILE:
        raise UsageError("it is far too large")
    return parse_json(content)


def parse_json(content: str | bytes) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_each_once)
    except json.JSONDecodeError as error:
        raise UsageError(f"line {error.lineno} is not valid JSON ({error.msg})") from None
    except UsageError:
        raise
    except (ValueError, RecursionError):
        raise UsageError("it is not a JSON text file in UTF-8") from None


def _each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if twice := [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]:
        raise UsageError(f'"{twice[0]}" is given twice')
    return dict(pairs)


def validated(fields: type[F], data: Any) -> F:
    try:
        return fields.model_validate(data)
    except ValidationError as failure:
        # A newer format explains all else, and a misspelt field explains a missing one.
        error = min(
            failure.errors(), key=lambda e: (e["loc"] != ("format",), "extra" not in e["type"])
        )
    place = ".".join(part for part in error["loc"] if isinstance(part, str) and part != "[key]")
    if place == "format" and type(error["input"]) is int:
        raise UsageError(f'"format" is {error["input"]}, which this release does not know')
    cause = _CAUSES.get(error["type"]) or f"is wrong: {error['msg'][0].lower()}{error['msg'][1:]}"
    if error["type"] == "extra_forbidden" and len(error["loc"]) == 1:
        cause += f"; the fields are {', '.join(fields.model_fields)}"
    raise UsageError(f'"{place}" {cause}' if place else f"it {cause}")
