"""One judged sheet, in the shape and the language in which the page draws it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.corrections import cost_of
from sheetscan.rules.findings import REVIEW_CODES, Finding
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.wording import box_name, word
from sheetscan.web.scorer.answers import AnsweredSheet


def sheet_view(answered: AnsweredSheet, language: str) -> dict[str, Any]:
    sheet, ids = answered.sheet, answered.stored_ids
    points, written = sheet.score.to_dict(), sheet.written or {}
    return {
        "variant": sheet.variant,
        "readAs": answered.read.variant,
        "letter": sheet.letter,
        "letters": sheet.rules.letters,
        "total": sheet.score.total,
        "status": sheet.status,
        "points": [
            {
                "key": key,
                "name": word(key, language),
                "value": points[key],
                "written": written.get(key),
            }
            for key in sheet.rules.score_parts
        ],
        "lines": _lines(answered, language),
        "readings": [
            {"key": each.key, "text": each.text(language)} for each in answered.read.readings
        ],
        "findings": [
            {
                **finding_view(sheet, each, language),
                "boxes": [ids[box] for box in each.boxes],
                "cost": cost_of(sheet, each) if each.severity == "error" else 0,
            }
            for each in sheet.findings
            if not _is_question(sheet, each) and not is_about_the_table(sheet, each)
        ],
        "questions": list(_questions(answered, language)),
    }


def finding_view(sheet: Sheet, finding: Finding, language: str) -> dict[str, Any]:
    """While a sheet is in review, a broken rule may be a misreading, and accuses nobody."""
    unsure = finding.severity == "error" and sheet.status == "review"
    return {
        "code": finding.code,
        "kind": "unsure" if unsure else finding.severity,
        "text": finding.text(language),
    }


def is_about_the_table(sheet: Sheet, finding: Finding) -> bool:
    return finding in sheet.table_findings and not finding.boxes


def _is_question(sheet: Sheet, finding: Finding) -> bool:
    return finding.code in REVIEW_CODES and not sheet.accepted


def _questions(answered: AnsweredSheet, language: str) -> Iterator[dict[str, Any]]:
    """In the order in which to ask. An answer may make later ones needless."""
    sheet = answered.sheet
    doubts = [each for each in sheet.findings if _is_question(sheet, each)]
    two_games = any(each.code == "two-games" for each in doubts)
    if sheet.readings:
        choices = [
            {"key": each.key, "text": each.text(language), "total": sheet.total_of(each)}
            for each in sheet.readings
        ]
        yield {"kind": "reading", "choices": choices, "twoGames": two_games}
        return
    for box in sheet.doubtful:
        why = [replace(f, boxes=(box,)).text(language) for f in doubts if box in f.boxes]
        yield {"kind": "box", "box": answered.stored_ids[box], "why": why[:1]}
    if sheet.doubtful or not doubts:
        return
    if sheet.rules.letters and not sheet.letter:
        yield {"kind": "letter"}
    else:
        why = [each.text(language) for each in doubts]
        yield {"kind": "marks", "why": why, "twoGames": two_games}


def _lines(answered: AnsweredSheet, language: str) -> list[dict[str, Any]]:
    """Every box, line by line as on the paper."""
    sheet, before, rules = answered.sheet, answered.unanswered, answered.sheet.rules
    illegal = {box for f in sheet.findings if f.severity == "error" for box in f.boxes}
    captions = {
        box: caption
        for group in rules.groups
        for box, caption in zip(group.ids, group.captions, strict=True)
        if caption and not group.colours
    }

    def box_view(box: str) -> dict[str, Any]:
        number = next((part for part in box.split("-") if part.isdecimal()), None)
        return {
            "id": answered.stored_ids[box],
            "name": box_name(box, language),
            "caption": captions.get(box, number),
            "colour": rules.box_colours.get(box),
            "crossed": box in sheet.marked,
            "read": None if box in before.doubtful else box in before.marked,
            "doubtful": box in sheet.doubtful,
            "illegal": box in illegal and sheet.status == "illegal",
        }

    def line(key: str, boxes: Sequence[str]) -> dict[str, Any]:
        return {"key": key, "boxes": [box_view(box) for box in boxes]}

    lines = []
    for row in rules.printed_rows:
        lines.append(line(row.id, rules.line(row)))
        lines += [line(group.shape, group.ids) for group in rules.groups_under(row)]
    lines += [line(strip.ids[0].partition("-")[0], strip.ids) for strip in rules.strips]
    return [*lines, line("penalties", PENALTIES)]
