"""The file of `sheetscan score --csv`."""

from collections.abc import Iterable
from pathlib import Path

from sheetscan.errors import UsageError
from sheetscan.inputs.files import start_of
from sheetscan.inputs.folders import is_folder
from sheetscan.inputs.formats import PICTURE_EXTENSIONS, RAW_EXTENSIONS, extension_for
from sheetscan.inputs.photo_time import photo_time
from sheetscan.report.csv_file import Cell, csv_bytes, csv_separator
from sheetscan.report.output import write_whole
from sheetscan.report.result import PageResult
from sheetscan.report.sheet_lines import COLUMNS, SheetPlace, sheet_line

_OTHER_KINDS = PICTURE_EXTENSIONS | RAW_EXTENSIONS | {".zip", ".xlsx", ".json", ".sqlite"}


class SheetsCsv:
    def __init__(self, path: Path, separator: str) -> None:
        # As after `--csv *.jpg`, where the first photo would be overwritten.
        if path.suffix.lower() in _OTHER_KINDS or is_folder(path) or extension_for(start_of(path)):
            raise UsageError(f"--csv takes a name such as sheets.csv, and would overwrite {path}.")
        self._path, self._separator = path, csv_separator(separator)
        self._rows: list[Iterable[Cell]] = [COLUMNS]

    def add(self, result: PageResult, players: Iterable[str | None]) -> None:
        """`players` has one for each sheet. A paper that is seen again gets no second line."""
        time = photo_time(Path(result.file)) if result.sheets else None
        for number, (sheet, player) in enumerate(zip(result.sheets, players, strict=True), 1):
            if any(each.reason == "same-paper/again" for each in sheet.findings):
                continue
            place = SheetPlace(result.file, result.page, number, time, player)
            self._rows.append(sheet_line(sheet, place).values())

    def write(self) -> None:
        write_whole(self._path, csv_bytes(self._rows, self._separator))
