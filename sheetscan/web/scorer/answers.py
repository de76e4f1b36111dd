"""A stored sheet: the reader's scans of one paper, and what the table has said about it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from sheetscan.rules.corrections import accepted, chosen, corrected, with_rules
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import Variant
from sheetscan.web.scorer.papers import combined

_LIKENESS, _EITHER = "unknown-layout/likeness", "unknown-layout/either"


@dataclass(frozen=True)
class GameRules:
    named: Variant | None
    """The variant that a person has chosen for this game."""
    usual: Variant | None
    """That of the game before. It never overrules what a sheet looks like."""
    by_hand: Variant
    """That of a sheet that has no photo."""
    lock_after: int | None


@dataclass(frozen=True)
class AnsweredSheet:
    read: Sheet
    """As the reader saw it, when it was told nothing."""
    unanswered: Sheet
    """Under the game's variant and the chosen reading, before any single box was answered."""
    sheet: Sheet
    stored_ids: dict[str, str] = field(default_factory=dict)
    """A box's id in `read`, if another. Answers use these, to outlive a change of variant."""
    corrected: frozenset[str] = frozenset()
    """The boxes of a photo that a person has set."""
    box_by_box: bool = False
    """A person has declined the advice that would spare the questions about single boxes."""
    picture: str | None = None

    def stored_id(self, box: str) -> str:
        return self.stored_ids.get(box, box)


def answered(stored: dict[str, Any], game: GameRules) -> AnsweredSheet:
    read, ruled, picture = _paper(stored["scans"], game)
    sheet = two_games_as_a_whole(ruled)
    if stored["letter"] in sheet.rules.letters:
        sheet = replace(sheet, letter=stored["letter"])
    if stored["reading"] in (reading.key for reading in sheet.readings):
        sheet = chosen(sheet, stored["reading"])

    places = read.rules.same_places(sheet.rules)
    stored_ids = {box: box for box in sheet.rules.boxes} | {b: a for a, b in places.items()}

    def boxes(ids: Iterable[str]) -> frozenset[str]:
        wanted = set(ids)
        return frozenset(box for box, stored_id in stored_ids.items() if stored_id in wanted)

    said = boxes(stored["answers"])
    crossed = boxes(box for box, answer in stored["answers"].items() if answer)
    final = replace(corrected(sheet, crossed, said - crossed), standing=boxes(stored["standing"]))
    # Nobody can vouch for a box that the picture does not show: each needs its own answer.
    if stored["checked"] and not final.doubtful and not final.readings:
        final = accepted(final)
    on_photo = said if stored["scans"] else frozenset()
    return AnsweredSheet(read, sheet, final, stored_ids, on_photo, stored["boxByBox"], picture)


def _paper(scans: list[dict[str, Any]], game: GameRules) -> tuple[Sheet, Sheet, str | None]:
    """The paper as it looks, the same under the game's variant, and the picture to show of it."""
    if not scans:
        blank = Sheet(rules=game.by_hand, marked=(), lock_after=game.lock_after)
        return blank, blank, None
    read, best = combined([scan["record"] for scan in scans], game.lock_after)
    named = game.named and game.named.key
    aided = [s["aided"] for s in scans if "aided" in s and s["aided"]["record"]["variant"] == named]
    if aided and read.variant != named:
        sheet, best = combined([scan["record"] for scan in aided], game.lock_after)
        return read, sheet, aided[best]["picture"]
    return read, _under(read, game), scans[best]["picture"]


def _under(read: Sheet, game: GameRules) -> Sheet:
    """The sheet under the named rules, if it has their numbers. Boxes never read are in doubt."""
    named, expected = game.named, game.named or game.usual
    if expected and expected.key == read.variant:
        settled = (_LIKENESS, _EITHER) if named else (_LIKENESS,)
        findings = (each for each in read.photo_findings if each.reason not in settled)
        return replace(read, photo_findings=tuple(findings))
    if not named or named.columns != read.rules.columns:
        return read
    # A finding about boxes that these rules lack would be left with an empty list.
    places = read.rules.same_places(named).keys()
    findings = (f for f in read.photo_findings if not f.boxes or not places.isdisjoint(f.boxes))
    letter = read.letter if read.letter in named.letters else None
    sheet = with_rules(replace(read, photo_findings=tuple(findings)), named, letter)
    added = {box for group in named.groups if group.scores for box in group.ids}
    unseen = added - set(read.rules.boxes)
    return replace(sheet, doubtful=sheet.rules.in_order({*sheet.doubtful, *unseen}))


def two_games_as_a_whole(sheet: Sheet) -> Sheet:
    """Where they cannot be told apart. Each box is truly crossed, so that is not asked."""
    tangled = next((each for each in sheet.photo_findings if each.code == "two-games"), None)
    if sheet.readings or not tangled:
        return sheet
    whole = replace(tangled, boxes=())
    crossed = set(tangled.boxes) & set(sheet.marked)
    return replace(
        sheet,
        doubtful=tuple(box for box in sheet.doubtful if box not in crossed),
        photo_findings=tuple(whole if each is tangled else each for each in sheet.photo_findings),
    )
