"""A sheet in the terminal. Brackets carry the meaning; colour only repeats it."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sheetscan.report.words import (
    STATUS_WORDS,
    finding_label,
    illegal_boxes,
    printable,
    variant_title,
)
from sheetscan.result import PageResult
from sheetscan.rules.variants import COLOURS, PENALTIES
from sheetscan.sheet import Sheet

_STYLES = {"red": "red", "yellow": "yellow", "green": "green", "blue": "bright_blue"}
_STATUS_STYLES = {"ok": "bold green", "illegal": "bold red", "review": "bold magenta"}
_LABEL_WIDTH = 8


def show_page(result: PageResult) -> RenderableType:
    parts: list[RenderableType] = []
    for number, sheet in enumerate(result.sheets, 1):
        title = printable(result.file)
        title += f", page {result.page}" if result.pages > 1 else ""
        title += f", sheet {number} of {len(result.sheets)}" if len(result.sheets) > 1 else ""
        parts += [show_sheet(sheet, title), Text()]
    return Group(*parts)


def show_sheet(sheet: Sheet, title: str) -> RenderableType:
    heading = Text.assemble((title, "bold"), f"  {variant_title(sheet)}")
    lines = [_line(sheet, line) for line in sheet.rules.lines]
    width = len(lines[0])
    for line, boxes in zip(lines, sheet.rules.lines, strict=True):
        if (name := boxes[0].rpartition("-")[0]) in COLOURS:
            _add_points(line, width, sheet, name)
    if sheet.rules.bar:
        lines.append(_line(sheet, sheet.rules.bar))
    if sheet.rules.has_bonus:
        lines.append(_add_points(Text("bonus"), width, sheet, "bonus"))
    lines.append(_add_points(_line(sheet, PENALTIES), width, sheet, "penalties"))
    total = Text("total".ljust(_LABEL_WIDTH), "bold")
    total.append(STATUS_WORDS[sheet.status], _STATUS_STYLES[sheet.status])
    if sheet.status == "review":
        total.append(": this is the best reading", "not bold")
    elif sheet.total_as_marked != sheet.score.total:
        total.append(f" ({sheet.total_as_marked} as marked)", "not bold")
    lines.append(_add_points(total, width, sheet, "total"))
    key = "[7] marked" + "   ?7? doubtful" * bool(sheet.doubtful)
    key += "   !7! breaks a rule" * bool(illegal_boxes(sheet)) + "   L lock"
    findings = Table.grid(padding=(0, 1))
    findings.add_column(style="bold", no_wrap=True)
    for finding in sheet.findings:
        findings.add_row(f"{finding_label(sheet, finding)}:", Text(finding.message))
    return Group(heading, *lines, Text(key, "dim"), *([findings] if sheet.findings else []))


def _line(sheet: Sheet, boxes: tuple[str, ...]) -> Text:
    name = boxes[0].rpartition("-")[0]
    colours = dict(zip(sheet.rules.bar, sheet.rules.bar_colours, strict=True))
    for row in sheet.rules.rows:
        colours.update(zip((*row.cells, row.lock), (*row.colours, row.id), strict=True))
    line = Text(("circles" if "-" in name else name).ljust(_LABEL_WIDTH))
    illegal = illegal_boxes(sheet)
    for box in boxes:
        style, (left, right) = _STYLES.get(colours.get(box, ""), ""), "  "
        if box in sheet.doubtful:
            style, (left, right) = "bold reverse magenta", "??"
        elif box in sheet.marked:
            style, (left, right) = f"bold reverse {style}", "!!" if box in illegal else "[]"
        number = box.rpartition("-")[2].replace("lock", "L")
        line.append(" " * (2 - len(number)))
        line.append(f"{left}{number}{right}", style)
    return line


def _add_points(line: Text, width: int, sheet: Sheet, name: str) -> Text:
    points, written = sheet.score.to_dict()[name], (sheet.written or {}).get(name)
    sign = -1 if name == "penalties" else 1
    line.pad_right(max(0, width - len(line)))
    line.append(f"{sign * points:>5}", "bold")
    if written is not None:
        line.append(f"  written {sign * written}", "dim" if written == points else "bold magenta")
    return line
