"""Judges a stored game. The page keeps the game, and the scorer keeps nothing."""

import base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from sheetscan.errors import SheetscanError, UsageError
from sheetscan.inputs import limits
from sheetscan.report.case import case_name, make_case
from sheetscan.rules.table import at_one_table
from sheetscan.rules.variants import all_variants, find_variant
from sheetscan.rules.wording import LANGUAGES, word
from sheetscan.web.scorer.answers import AnsweredSheet, GameRules, answered
from sheetscan.web.scorer.papers import alike, match
from sheetscan.web.scorer.photos import TooManySheetsError
from sheetscan.web.scorer.sheet_view import finding_view, is_about_the_table, sheet_view

Json = dict[str, Any]


def setup(_: Json) -> Json:
    return {
        "variants": {
            language: {key: word(each.name, language) for key, each in all_variants().items()}
            for language in LANGUAGES
        },
        "mostSheets": limits.SHEETS_PER_PICTURE,
        "mostBytes": limits.UPLOAD_BYTES,
    }


def judge(game: Json) -> Json:
    language = game["language"] if game["language"] in LANGUAGES else LANGUAGES[0]
    table = _table(game)
    shared = {
        finding.text(language): finding_view(each.sheet, finding, language)
        for each in table
        for finding in each.sheet.table_findings
        if is_about_the_table(each.sheet, finding)
    }
    views, pairs = [sheet_view(each, language) for each in table], list(alike(game["sheets"]))
    for _, later in pairs:
        views[later]["status"] = "review"
    return {"sheets": views, "findings": [*shared.values()], "alike": pairs}


def case(game: Json) -> Json:
    """The file for the game's sheet at position `sheet`, whose picture is `jpeg`."""
    picture, sheet = base64.b64decode(game["jpeg"]), _table(game)[game["sheet"]].sheet
    return {
        "name": case_name(picture),
        "data": base64.b64encode(make_case(picture, sheet)).decode(),
    }


def _table(game: Json) -> list[AnsweredSheet]:
    stored = game["sheets"]
    if len(stored) > limits.SHEETS_PER_PICTURE:
        raise TooManySheetsError
    named, usual = (find_variant(game[key]) if game[key] else None for key in ("variant", "usual"))
    read = (scan["record"]["variant"] for each in stored for scan in each["scans"][-1:])
    by_hand = named or find_variant(next(read, game["usual"] or "classic"))
    rules = GameRules(named, usual, by_hand, game["lockAfter"])
    table = [answered(each, rules) for each in stored]
    if len(table) < 2:
        return table
    players = [each["player"] for each in stored]
    sheets = at_one_table([each.sheet for each in table], players, game["complete"])
    return [replace(each, sheet=sheet) for each, sheet in zip(table, sheets, strict=True)]


_CALLS: dict[str, Callable[[Json], Json]] = {
    "setup": setup,
    "judge": judge,
    "match": match,
    "case": case,
}


@contextmanager
def checked() -> Iterator[None]:
    """A request may come from an imported, damaged file."""
    try:
        yield
    except SheetscanError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError) as error:
        raise UsageError(f"The game is damaged ({error!r}).") from error


def call(name: str, request: Json) -> Json:
    """Everything but reading a picture."""
    if name not in _CALLS:
        raise UsageError(f"The scorer has no call {name!r}.")
    with checked():
        return _CALLS[name](request)
