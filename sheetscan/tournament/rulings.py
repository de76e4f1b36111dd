"""One sheet after the decisions about its marks."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

from sheetscan.errors import UnreadableError
from sheetscan.rules.corrections import accepted, corrected, with_rules
from sheetscan.rules.findings import Finding
from sheetscan.rules.record import from_record
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import all_variants
from sheetscan.tournament.database import FILE_NAME
from sheetscan.tournament.decisions import Decision
from sheetscan.tournament.store import StoredSheet


@dataclass(frozen=True, eq=False)
class Ruled:
    read: Sheet
    """As the machine read it."""
    sheet: Sheet
    void: bool = False
    entered_total: int | None = None
    """It stands in place of the marks."""
    upheld: frozenset[str] = frozenset()
    """The `error_key` of each broken rule that the referee has confirmed."""


def error_key(error: Finding) -> str:
    return " ".join([error.code, *error.boxes])


def ruled(stored: StoredSheet, decisions: Iterable[Decision], lock_after: int | None) -> Ruled:
    try:
        read = from_record(json.loads(stored.reading), lock_after)
        read.verdict  # noqa: B018 - a box that the variant has not would fail later
    except (ValueError, TypeError, LookupError, AttributeError):
        cause = f"{FILE_NAME} is damaged (in sheet #{stored.id}). Restore a copy."
        raise UnreadableError(cause) from None
    result = Ruled(read, read)
    for decision in decisions:
        value = decision.value
        match decision.action:
            case "void" | "restore":
                result = replace(result, void=decision.action == "void")
            case "total":
                result = replace(result, entered_total=value["points"])
            case "uphold":
                result = replace(result, upheld=result.upheld | set(value["errors"]))
            case _:
                result = replace(result, sheet=applied(result.sheet, decision))
    return result


def applied(sheet: Sheet, decision: Decision) -> Sheet:
    value = decision.value
    match decision.action:
        case "boxes" | "reading":
            mark, clear = (_in_place(sheet, value[k], value["variant"]) for k in ("mark", "clear"))
            return corrected(sheet, mark, clear)
        case "stand":
            boxes = _in_place(sheet, value["boxes"], value["variant"])
            return replace(sheet, standing=sheet.standing | set(boxes))
        case "variant":
            rules = all_variants()[value["variant"]]
            letter = value["letter"] if value["letter"] in rules.letters else None
            return with_rules(sheet, rules, letter)
        case "accept" | "enter":
            return accepted(sheet)
    return sheet


def _in_place(sheet: Sheet, boxes: list[str], variant: str | None) -> list[str]:
    """A decision is about places on the paper, whose ids change with the variant."""
    then = all_variants()[variant or sheet.variant]
    if then.key != sheet.variant and not then.any_order:
        places = then.same_places(sheet.rules)
        boxes = [places.get(box, box) for box in boxes]
    return [box for box in boxes if box in sheet.rules.boxes]
