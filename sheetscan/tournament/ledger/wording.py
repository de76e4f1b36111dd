"""Entries as sentences."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import asdict

from sheetscan.rules.variants import find_variant
from sheetscan.rules.wording import box_names
from sheetscan.tournament.ledger import acts
from sheetscan.tournament.ledger.text import Text, joined, say, worded

RoundName = Callable[[int], Text]


def place_text(place: acts.Place, round_name: RoundName) -> Text:
    table = place.table and say("table {n}", n=place.table)
    return joined([place.player, place.round and round_name(place.round), table])


def describe(act: acts.Act, round_name: RoundName) -> Text:
    values = asdict(act)
    match act:
        case acts.Placing() | acts.Sent():
            values["place"] = place_text(act.place, round_name)
        case acts.Choose():
            return worded(lambda to: act.said if to == "en" else _boxes_said(act).into(to))
        case acts.Boxes():
            return _boxes_said(act)
        case acts.Stand():
            values["boxes"] = _boxes(act.boxes)
        case acts.NameVariant():
            values["variant"] = joined([find_variant(act.variant).name, act.letter], " ")
        case acts.Take() | acts.Decline():
            values["offer"] = {
                "same-paper": say("that it is another photo of a known sheet"),
                "reading": say("the new reading"),
                "house-rule": say("the new house rule"),
                "place": say("the move to another player, round or table"),
            }[act.offer]
        case acts.Options():
            values["changes"] = "; ".join(_option(*change) for change in act.changes.items())
        case acts.Roster():
            values["names"] = len(act.names)
        case acts.Undo():
            values["entries"] = joined(act.entries)
    if number := values.get("round"):
        values["round"] = round_name(number)
    return say(act.words, **values)


def _boxes(boxes: Sequence[str]) -> Text:
    return worded(lambda language: box_names(boxes, language))


def _boxes_said(act: acts.Boxes) -> Text:
    crossed = act.mark and say("Crossed: {boxes}", boxes=_boxes(act.mark))
    return joined([crossed, act.clear and say("Empty: {boxes}", boxes=_boxes(act.clear))], ". ")


def _option(key: str, value: Any) -> str:
    if key == "template" and value:
        value = "learned"
    elif key == "placings":
        value = "-".join(f"{points:g}" for points in value)
    elif isinstance(value, dict):
        value = ", ".join(f"{name} ({rounds})" for rounds, name in value.items())
    elif isinstance(value, list):
        value = ", ".join(value)
    return f"{key.replace('_', '-')} = {'none' if value in (None, '') else value}"
