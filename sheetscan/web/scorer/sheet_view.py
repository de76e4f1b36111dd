"""One judged sheet, in the shape and the language in which `static/shared/sheet/` draws it."""

from collections.abc import Sequence
from typing import Any

from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.corrections import cost_of
from sheetscan.rules.findings import Finding
from sheetscan.rules.mechanics.double_cells import DoubleCells
from sheetscan.rules.sheet import Sheet
from sheetscan.rules.variants import Variant
from sheetscan.rules.wording import box_name, word
from sheetscan.web.scorer.answers import AnsweredSheet
from sheetscan.web.scorer.questions import is_question, questions


def sheet_view(answered: AnsweredSheet, language: str) -> dict[str, Any]:
    sheet = answered.sheet
    points, written = sheet.score.to_dict(), sheet.written or {}
    return {
        "variant": sheet.variant,
        "variantName": word(sheet.rules.name, language),
        "readAs": answered.read.variant,
        "readAsName": word(answered.read.rules.name, language),
        "picture": answered.picture,
        "letter": sheet.letter,
        "letters": sheet.rules.letters,
        "total": sheet.score.total,
        "written": written.get("total"),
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
                "boxes": [answered.stored_id(box) for box in each.boxes],
                "cost": cost_of(sheet, each) if each.severity == "error" else 0,
            }
            for each in sheet.findings
            if not is_question(sheet, each) and not is_about_the_table(sheet, each)
        ],
        "questions": list(questions(answered, language)),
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


def _captions(rules: Variant) -> dict[str, str | None]:
    """What is printed in each box, else its number. A lock has none."""
    captions = {
        box: next((part for part in box.split("-") if part.isdecimal()), None)
        for box in rules.boxes
    }
    for group in rules.groups:
        if not group.colours:  # else the caption is the colour's English initial
            captions.update((b, c) for b, c in zip(group.ids, group.captions, strict=True) if c)
    for box in doubles.cells if (doubles := rules.mechanic(DoubleCells)) else ():
        captions[box] = f"{captions[box]}\N{MULTIPLICATION SIGN}2"
    return captions


def _lines(answered: AnsweredSheet, language: str) -> list[dict[str, Any]]:
    """Every box, line by line as on the paper."""
    sheet, before, rules = answered.sheet, answered.unanswered, answered.sheet.rules
    illegal = {box for f in sheet.findings if f.severity == "error" for box in f.boxes}
    captions, colours = _captions(rules), dict(rules.box_colours)
    for strip in rules.strips:
        colours.update(zip(strip.ids, strip.colours, strict=False))

    def box_view(box: str) -> dict[str, Any]:
        return {
            "id": answered.stored_id(box),
            "name": box_name(box, language),
            "caption": captions[box],
            "colour": colours.get(box),
            "crossed": box in sheet.marked,
            "read": None if box in before.doubtful else box in before.marked,
            "doubtful": box in sheet.doubtful,
            "corrected": box in answered.corrected,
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
