"""What to ask about a sheet, and in which order."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from sheetscan.rules.corrections import disputed_boxes
from sheetscan.rules.findings import REVIEW_CODES, Finding
from sheetscan.rules.sheet import Sheet
from sheetscan.web.scorer.answers import AnsweredSheet

_QUICKER_THAN_A_PHOTO = 4
"""Up to this many boxes are answered sooner than a new photo is taken."""
_NO_PHOTO_HELPS = frozenset(
    {"two-games", "unfamiliar-marks", "unknown-layout", "unknown-sheet-letter", "written-mismatch"}
)


def is_question(sheet: Sheet, finding: Finding) -> bool:
    return finding.code in REVIEW_CODES and not sheet.accepted


def questions(answered: AnsweredSheet, language: str) -> Iterator[dict[str, Any]]:
    """An answer may make later ones needless."""
    sheet = answered.sheet
    doubts = [each for each in sheet.findings if is_question(sheet, each)]
    two_games = any(each.code == "two-games" for each in doubts)
    if not answered.box_by_box and (advice := _advice(answered, doubts, language)):
        yield advice
    elif sheet.readings:
        choices = [
            {"key": each.key, "text": each.text(language), "total": sheet.total_of(each)}
            for each in sheet.readings
        ]
        yield {"kind": "reading", "choices": choices, "twoGames": two_games}
    elif sheet.doubtful:
        for box in sheet.doubtful:
            why = [replace(f, boxes=(box,)).text(language) for f in doubts if box in f.boxes]
            yield {"kind": "box", "box": answered.stored_id(box), "why": why[:1]}
    elif doubts and sheet.rules.letters and not sheet.letter:
        yield {"kind": "letter"}
    elif doubts:
        why = [each.text(language) for each in doubts]
        yield {"kind": "marks", "why": why, "twoGames": two_games}


def _advice(answered: AnsweredSheet, doubts: list[Finding], language: str) -> dict[str, Any] | None:
    """One step that may spare all questions about single boxes."""
    read, sheet = answered.read, answered.sheet
    boxes = set(sheet.doubtful) - disputed_boxes(sheet)
    if sheet.variant != read.variant and not boxes <= set(read.rules.boxes):
        return {"kind": "variant", "boxes": len(boxes)}
    causes = [each for each in doubts if each.code not in _NO_PHOTO_HELPS]
    whole = [each for each in causes if not each.boxes]
    curable = boxes & {box for each in causes for box in each.boxes}
    if not (whole and boxes) and len(curable) <= _QUICKER_THAN_A_PHOTO:
        return None
    why = whole or [max(causes, key=lambda each: len(each.boxes))]
    return {"kind": "retake", "boxes": len(boxes), "why": [each.text(language) for each in why]}
