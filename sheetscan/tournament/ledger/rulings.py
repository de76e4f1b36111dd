"""A reading after the decisions about its marks."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from sheetscan.errors import UnreadableError
from sheetscan.rules.corrections import accepted, corrected, with_rules
from sheetscan.rules.findings import Finding
from sheetscan.rules.record import from_record, to_record
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import find_variant
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.database import FILE_NAME
from sheetscan.tournament.ledger.entries import Entry


@dataclass(frozen=True, eq=False)
class Ruled:
    read: Sheet
    """As the machine read it."""
    sheet: Sheet
    entered_total: int | None = None
    """It stands in place of the marks."""
    upheld: frozenset[str] = frozenset()
    """The `error_key` of each broken rule that the referee has confirmed."""

    @property
    def total(self) -> int:
        return self.sheet.score.total if self.entered_total is None else self.entered_total


def error_key(error: Finding) -> str:
    return " ".join([error.code, *error.boxes])


def record_of(sheet: Sheet) -> str:
    return json.dumps(to_record(sheet), separators=(",", ":"))


def sheet_of(entry: Entry[Any], lock_after: int | None = None) -> Sheet:
    """The marks that an entry has on record."""
    try:
        sheet = from_record(json.loads(entry.record or ""), lock_after)
        sheet.verdict  # noqa: B018 - a box that the variant has not would fail later
    except (ValueError, TypeError, LookupError, AttributeError):
        cause = f"{FILE_NAME} is damaged (in sheet #{entry.sheet}). Restore a copy."
        raise UnreadableError(cause) from None
    return sheet


def words_of(entry: Entry[Any]) -> str | None:
    """What is written on the sheet of an entry that `sheet_of` accepts."""
    words: str | None = json.loads(entry.record or "").get("words")
    return words


def ruled(read: Sheet, decisions: Iterable[Entry[Any]]) -> Ruled:
    sheet, total, upheld = read, None, frozenset[str]()
    for decision in decisions:
        match act := decision.act:
            case acts.Boxes():
                mark, clear = (_in_place(sheet, b, act.variant) for b in (act.mark, act.clear))
                sheet = corrected(sheet, mark, clear)
            case acts.Stand():
                boxes = _in_place(sheet, act.boxes, act.variant)
                sheet = replace(sheet, standing=sheet.standing | set(boxes))
            case acts.NameVariant():
                rules = find_variant(act.variant)
                if rules.grid == sheet.rules.grid:  # a later reading may have other boxes
                    letter = act.letter if act.letter in rules.letters else None
                    sheet = with_rules(sheet, rules, letter)
            case acts.Accept() | acts.Enter():
                sheet = accepted(sheet)
            case acts.Total():
                total = act.points
            case acts.Uphold():
                upheld |= set(act.errors)
    return Ruled(read, sheet, total, upheld)


def _in_place(sheet: Sheet, boxes: list[str], variant: str | None) -> list[str]:
    """A decision is about places on the paper, whose ids change with the variant."""
    then = find_variant(variant or sheet.variant)
    if then.key != sheet.variant and not then.any_order:
        places = then.same_places(sheet.rules)
        boxes = [places.get(box, box) for box in boxes]
    return [box for box in boxes if box in sheet.rules.boxes]
