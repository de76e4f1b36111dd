"""What an organiser or referee has decided. The log of these is replayed over the readings."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from sheetscan.rules.variants import all_variants
from sheetscan.rules.wording import box_names
from sheetscan.tournament.shapes import fits

COMMAND_LINE = "command line"
DAMAGED = "damaged"
"""The action of a decision that can no longer be understood."""
ATTENDANCE_ACTIONS = ("add", "join", "withdraw", "absent", "return")
SEATING_ACTIONS = ("seat", "swap", "move")

_PLACE = {"round": int | None, "table": int | None, "player": str | None}
_ATTENDANCE = {"player": str, "round": int}
_ABOUT_A_SHEET: dict[str, dict[str, Any]] = {
    "boxes": {"mark": list[str], "clear": list[str], "variant": str | None},
    "reading": {"mark": list[str], "clear": list[str], "variant": str, "text": str},
    "variant": {"variant": str, "letter": str | None},
    "accept": {},
    "void": {},
    "restore": {},
    "assign": _PLACE | {"code": str | None},
    "enter": _PLACE,
    "total": {"points": int},
    "stand": {"boxes": list[str], "variant": str},
    "uphold": {"errors": list[str]},
}
_ABOUT_THE_EVENT: dict[str, dict[str, Any]] = {
    **dict.fromkeys(ATTENDANCE_ACTIONS, _ATTENDANCE),
    "rename": {"old": str, "new": str},
    "adjust": {"player": str, "round": int, "points": int, "reason": str},
    "seat": {"round": int, "tables": list[list[str]], "final": bool},
    "swap": {"round": int, "player": str, "other": str},
    "move": {"round": int, "player": str, "table": int},
    "dismiss": {"problem": str, "file": str},
    "close": {},
}
_WORDS = {
    "accept": "Accepted the marks as they stand",
    "void": "Voided the sheet",
    "restore": "Restored the sheet",
    "reading": "Decided that {text}",
    "total": "Entered a total of {points}",
    "uphold": "Upheld the rules: the illegal marks do not count",
    "add": "Added {player}, who plays from round {round} on",
    "join": "{player} plays from round {round} on",
    "return": "{player} plays again from round {round} on",
    "withdraw": "{player} does not play from round {round} on",
    "absent": "{player} does not play round {round}",
    "rename": "{old} is now spelled {new}",
    "adjust": "{points:+} points for {player} in round {round}: {reason}",
    "swap": "{player} and {other} swapped seats in round {round}",
    "move": "{player} sits at table {table} in round {round}",
    "dismiss": "Dismissed as no sheet: {file}",
    "close": "Closed the event as final",
    DAMAGED: "A damaged decision",
}


@dataclass(frozen=True)
class Decision:
    id: int
    time: str
    """In UTC."""
    sheet: int | None
    action: str
    value: Any
    author: str = COMMAND_LINE
    undone_by: str | None = None

    @property
    def local_time(self) -> str:
        with suppress(ValueError, OverflowError):
            moment = datetime.fromisoformat(self.time).replace(tzinfo=UTC).astimezone()
            return f"{moment:%Y-%m-%d %H:%M}"
        return self.time

    def __str__(self) -> str:
        value = self.value
        match self.action:
            case "boxes":
                said = {"Crossed": value["mark"], "Empty": value["clear"]}
                return ". ".join(f"{state}: {box_names(b)}" for state, b in said.items() if b)
            case "variant":
                name = all_variants()[value["variant"]].name
                return f"Named the variant: {name} {value['letter'] or ''}".strip()
            case "assign" | "enter":
                numbers = [f"{part} {value[part]}" for part in ("round", "table") if value[part]]
                place = ", ".join(filter(None, [value["player"], *numbers]))
                return f"{'Assigned to' if self.action == 'assign' else 'Entered for'} {place}"
            case "stand":
                return f"Let stand, though against the rules: {box_names(value['boxes'])}"
            case "seat":
                final = ", the final" * value["final"]
                return f"Seated round {value['round']}{final}"
        return _WORDS[self.action].format(**value)

    @property
    def line(self) -> str:
        """For a list in which the sheet does not go without saying."""
        return f"Sheet #{self.sheet}: {self}" if self.sheet else str(self)

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "time": self.time,
            "author": self.author,
            "sheet": self.sheet,
            "action": self.action,
            "text": str(self),
            "undone_by": self.undone_by,
        }


def parse_decision(
    number: int,
    time: str,
    sheet: int | None,
    action: str,
    text: str,
    author: str | None,
    undone: int,
    undone_by: str | None,
) -> Decision:
    """The first format names no authors, so its decisions count as the command line's."""
    try:
        value = _checked(json.loads(text), (_ABOUT_A_SHEET if sheet else _ABOUT_THE_EVENT)[action])
    except (ValueError, TypeError, KeyError):
        action, value = DAMAGED, {}
    undone_by = (undone_by or COMMAND_LINE) if undone else None
    return Decision(number, str(time), sheet, action, value, author or COMMAND_LINE, undone_by)


def _checked(stored: Any, shape: dict[str, Any]) -> dict[str, Any]:
    value = {key: dict(stored).get(key) for key in shape}
    known_variant = value.get("variant") in (None, *all_variants())
    says_nothing = shape and all(each is None for each in value.values())
    if says_nothing or not known_variant or not all(fits(value[k], shape[k]) for k in shape):
        raise ValueError(stored)
    return value
