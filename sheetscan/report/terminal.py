"""A sheet as text with ANSI colours. Brackets carry the meaning; colour only repeats it.

Rich is not used here: loading it would take as long as scoring the photo.
"""

import re
import textwrap

from sheetscan.report.result import PageResult
from sheetscan.report.words import (
    STATUS_WORDS,
    finding_label,
    illegal_boxes,
    printable,
    variant_title,
)
from sheetscan.rules.boxes import PENALTIES
from sheetscan.rules.sheet import Sheet

_CODES = {"bold": 1, "dim": 2, "reverse": 7, "red": 31, "green": 32, "yellow": 33, "magenta": 35}
_CODES["blue"] = 94
_STATUS_COLOURS = {"ok": "green", "illegal": "red", "review": "magenta"}
_LABEL_WIDTH = 8
_TEXT_WIDTH = 78


def _styled(text: str, *styles: str | None) -> str:
    codes = ";".join(str(_CODES[style]) for style in styles if style)
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


def _without_colour(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


def page_text(result: PageResult) -> str:
    parts = []
    for number, sheet in enumerate(result.sheets, 1):
        title = result.file + f", page {result.page}" * (result.pages > 1)
        title += f", sheet {number} of {len(result.sheets)}" * (len(result.sheets) > 1)
        parts.append(sheet_text(sheet, title) + "\n")
    return "\n".join(parts)


def sheet_text(sheet: Sheet, title: str) -> str:
    lines = [f"{_styled(printable(title), 'bold')}  {variant_title(sheet)}"]
    for row in sheet.rules.printed_rows:
        lines.append(_with_points(_line(sheet, row.id, sheet.rules.line(row)), sheet, row.id))
        lines += [_line(sheet, group.title, group.ids) for group in sheet.rules.groups_under(row)]
    lines += [_line(sheet, s.ids[0].partition("-")[0], s.ids) for s in sheet.rules.strips]
    if sheet.rules.has_bonus:
        lines.append(_with_points("bonus", sheet, "bonus"))
    lines.append(_with_points(_line(sheet, "penalty", PENALTIES), sheet, "penalties"))
    total = "total".ljust(_LABEL_WIDTH)
    total += _styled(STATUS_WORDS[sheet.status], "bold", _STATUS_COLOURS[sheet.status])
    if sheet.status == "review":
        total += ": this is the best reading"
    elif sheet.total_as_marked != sheet.score.total:
        total += f" ({sheet.total_as_marked} as marked)"
    lines.append(_with_points(total, sheet, "total"))
    key = "[7] marked" + "   ?7? doubtful" * bool(sheet.doubtful)
    key += "   !7! breaks a rule" * bool(illegal_boxes(sheet)) + "   L lock"
    lines.append(_styled(key, "dim"))
    for finding in sheet.findings:
        label = f"{finding_label(sheet, finding)}:"
        text = textwrap.fill(
            f"{label} {printable(finding.message)}", _TEXT_WIDTH, subsequent_indent="  "
        )
        lines.append(_styled(label, "bold") + text.removeprefix(label))
    return "\n".join(lines)


def _line(sheet: Sheet, name: str, boxes: tuple[str, ...]) -> str:
    colours = dict(sheet.rules.box_colours)
    for strip in sheet.rules.strips:
        colours.update(zip(strip.ids, strip.colours, strict=False))
    line, illegal = name.ljust(_LABEL_WIDTH), illegal_boxes(sheet)
    for box in boxes:
        number = box.removesuffix("-second").rpartition("-")[2].replace("lock", "L")
        line += " " * (2 - len(number))
        if box in sheet.doubtful:
            line += _styled(f"?{number}?", "bold", "reverse", "magenta")
        elif box in sheet.marked:
            text = f"!{number}!" if box in illegal else f"[{number}]"
            line += _styled(text, "bold", "reverse", colours.get(box))
        else:
            line += _styled(f" {number} ", colours.get(box))
    return line


def _with_points(line: str, sheet: Sheet, name: str) -> str:
    points, written = sheet.score.to_dict()[name], (sheet.written or {}).get(name)
    sign = -1 if name == "penalties" else 1
    width = _LABEL_WIDTH + 4 * (sheet.rules.columns + 1)
    line += " " * (width - len(_without_colour(line))) + _styled(f"{sign * points:>5}", "bold")
    if written is not None:
        line += _styled(f"  written {sign * written}", "dim" if written == points else "magenta")
    return line
