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
    reading_lines,
    unread_lines,
    variant_title,
)
from sheetscan.rules.boxes import PENALTIES, BoxGroup, Decoration, Row
from sheetscan.rules.corrections import disputed_boxes
from sheetscan.rules.sheet import Sheet

_CODES = {"bold": 1, "dim": 2, "reverse": 7, "red": 31, "green": 32, "yellow": 33, "magenta": 35}
_CODES["blue"] = 94
_STATUS_COLOURS = {"ok": "green", "illegal": "red", "review": "magenta"}
_MEANINGS = {"[]": "marked", "??": "doubtful", "!!": "breaks a rule"}
_MEANINGS["()"] = "marked in one reading only"
_PRINTED_AS = {"frame": "framed", "ring": "linked"}
_LABEL_WIDTH = 8
_TEXT_WIDTH = 78


def _styled(text: str, *styles: str | None) -> str:
    codes = ";".join(str(_CODES[style]) for style in styles if style)
    return f"\x1b[{codes}m{text}\x1b[0m" if codes else text


def _without_colour(text: str) -> str:
    return re.sub(r"\x1b\[[0-9;]*m", "", text)


def page_text(result: PageResult) -> str:
    parts = [sheet_text(each, result.title_of(n)) for n, each in enumerate(result.sheets, 1)]
    if result.unread:
        notes = (_labelled("NOT READ", line) for line in unread_lines(result))
        parts.append("\n".join([_styled(printable(result.title), "bold"), *notes]))
    return "\n\n".join(parts) + "\n"


def sheet_text(sheet: Sheet, title: str) -> str:
    rules, brackets = sheet.rules, _brackets(sheet)
    title += f": {sheet.player}" if sheet.player else ""
    lines = [f"{_styled(printable(title), 'bold')}  {variant_title(sheet)}"]
    for row in rules.printed_rows:
        numbers = dict(zip(rules.line(row), (*map(str, row.numbers), "L"), strict=False))
        lines.append(
            _with_points(_line(row.id, numbers, brackets, rules.box_colours), sheet, row.id)
        )
        lines += _badges(sheet, row)
        lines += [_group_line(group, brackets) for group in rules.groups_under(row)]
    lines += [_group_line(strip, brackets) for strip in rules.strips]
    if rules.has_bonus:
        lines.append(_with_points("bonus", sheet, "bonus"))
    penalties = {box: str(number) for number, box in enumerate(PENALTIES, 1)}
    lines.append(_with_points(_line("penalty", penalties, brackets, {}), sheet, "penalties"))
    lines += [_with_points(_status(sheet), sheet, "total"), _key(sheet, brackets)]
    lines += [_labelled(*line.split(": ", 1)) for line in reading_lines(sheet)]
    lines += [_labelled(finding_label(sheet, each), each.message) for each in sheet.findings]
    return "\n".join(lines)


def _brackets(sheet: Sheet) -> dict[str, str]:
    """The two signs around each box that is not plainly empty."""
    brackets = dict.fromkeys(sheet.marked, "[]")
    brackets |= dict.fromkeys(illegal_boxes(sheet).intersection(sheet.marked), "!!")
    return (
        brackets | dict.fromkeys(sheet.doubtful, "??") | dict.fromkeys(disputed_boxes(sheet), "()")
    )


def _line(
    name: str, boxes: dict[str, str], brackets: dict[str, str], colours: dict[str, str]
) -> str:
    """`boxes` has the text of each."""
    line = name.ljust(_LABEL_WIDTH)
    for box, text in boxes.items():
        around = brackets.get(box, "  ")
        colour = "magenta" if around in ("??", "()") else colours.get(box)
        styles = ("bold", "reverse") if box in brackets else ()
        line += " " * (len(text) != 2) + _styled(text.join(around), *styles, colour)
    return line


def _group_line(group: BoxGroup, brackets: dict[str, str]) -> str:
    boxes = {
        box: caption or ("x" if box in brackets else ".")
        for box, caption in zip(group.ids, group.captions, strict=True)
    }
    name = group.ids[0].partition("-")[0] if group.shape == "strip" else group.title
    colours = dict(zip(group.ids, group.colours, strict=False))
    return _line(name, boxes, brackets, colours).rstrip()


def _badges(sheet: Sheet, row: Row) -> list[str]:
    """A line that shows which of a row's numbers are special, if any is."""
    decorations = sheet.rules.decorations(sheet.letter)
    badges = [_badge(decorations[box]) if box in decorations else "" for box in row.cells]
    line = " " * _LABEL_WIDTH + "".join(f"{badge:>3} " for badge in badges)
    return [_styled(line.rstrip(), "dim")] * any(badges)


def _badge(decoration: Decoration) -> str:
    return decoration.badge or "^"


def _status(sheet: Sheet) -> str:
    line = "total".ljust(_LABEL_WIDTH)
    line += _styled(STATUS_WORDS[sheet.status], "bold", _STATUS_COLOURS[sheet.status])
    if sheet.status == "review":
        return line + (": this is reading A" if sheet.readings else ": this is the best reading")
    differs = sheet.total_as_marked != sheet.score.total
    return line + f" ({sheet.total_as_marked} as marked)" * differs


def _key(sheet: Sheet, brackets: dict[str, str]) -> str:
    used = {"[]", *brackets.values()}
    parts = [f"{'7'.join(pair)} {text}" for pair, text in _MEANINGS.items() if pair in used]
    parts += ["L lock"] * sheet.rules.has_locks
    for decoration in sheet.rules.decorations(sheet.letter).values():
        parts.append(f"{_badge(decoration)} {decoration.meaning or _PRINTED_AS[decoration.kind]}")
    lines = [""]
    for part in dict.fromkeys(parts):
        if len(lines[-1]) + len(part) > _TEXT_WIDTH:
            lines.append("")
        lines[-1] += f"{part}   "
    return "\n".join(_styled(line.rstrip(), "dim") for line in lines)


def _labelled(label: str, message: str) -> str:
    text = textwrap.fill(
        f"{label}: {printable(message)}",
        _TEXT_WIDTH,
        subsequent_indent="  ",
        break_on_hyphens=False,
    )
    return _styled(f"{label}:", "bold") + text.removeprefix(f"{label}:")


def _with_points(line: str, sheet: Sheet, name: str) -> str:
    points, written = sheet.score.to_dict()[name], (sheet.written or {}).get(name)
    sign = -1 if name == "penalties" else 1
    width = _LABEL_WIDTH + 4 * len(sheet.rules.line(sheet.rules.rows[0]))
    line += " " * (width - len(_without_colour(line))) + _styled(f"{sign * points:>5}", "bold")
    if written is not None:
        line += _styled(f"  written {sign * written}", "dim" if written == points else "magenta")
    return line
