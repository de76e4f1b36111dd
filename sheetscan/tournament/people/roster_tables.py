"""Turns a roster's bytes into rows of cells, without asking what they mean."""

import codecs
import csv
import io
import re
import zipfile
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import chardetng_py

from sheetscan.errors import UsageError
from sheetscan.inputs.formats import ZIP_START, extension_for
from sheetscan.tournament.people.names import tidy

LARGEST_FILE = 5_000_000

_LARGEST_UNPACKED = 50_000_000
_MOST_ROWS, _MOST_COLUMNS = 20_000, 100
_SEPARATORS = "\t;,|"
_ONE_NAME = re.compile(r"(?![\d.]+,)[^,;|\t]*(, [^,;|\t\d@]+)?")
"""A line without columns. "Weber, Anna" is one name."""
_MARKUP = re.compile(r"\s*(\{\\rtf|<(\?xml|!doctype|html|table))", re.IGNORECASE)
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_USUAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_TOO_LARGE = f"it has more than {_MOST_ROWS} lines or {_MOST_COLUMNS} columns"
_SAVE_AGAIN = "Save it as XLSX or CSV"

UNCALCULATED = "\0"
"""Stands for a formula that was saved without its result."""


@dataclass(frozen=True)
class Table:
    rows: dict[int, list[str]]
    """The rows that are not empty, by line number, all of one length."""
    title: str = ""
    """The name of a workbook's sheet."""
    encoding: str = "UTF-8"

    @property
    def width(self) -> int:
        return len(next(iter(self.rows.values()), []))


def read_tables(data: bytes) -> list[Table]:
    """Each sheet of a workbook, or each way to split a text into columns."""
    if len(data) > LARGEST_FILE:
        raise UsageError("it is far too large for a list of players")
    if data.startswith(ZIP_START):
        return _workbook(data)
    marked = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "UTF-16" if marked else chardetng_py.detect(data, allow_utf8=True)
    return [replace(table, encoding=encoding) for table in _splittings(_text(data, encoding))]


def _table(rows: dict[int, list[str]], title: str = "") -> Table:
    filled = {line: row for line, row in rows.items() if any(row)}
    width = max((n + 1 for row in filled.values() for n, c in enumerate(row) if c), default=0)
    if width > _MOST_COLUMNS or len(filled) > _MOST_ROWS:
        raise UsageError(_TOO_LARGE)
    return Table({line: (row + [""] * width)[:width] for line, row in filled.items()}, title)


def _workbook(data: bytes) -> list[Table]:
    try:
        data = _transitional(data)
        results, formulas = _sheets(data, results=True), _sheets(data, results=False)
    except Exception:  # openpyxl fails on a damaged file with every kind of exception
        raise UsageError(f"it is not a readable XLSX workbook. {_SAVE_AGAIN}") from None
    tables = []
    for title, rows in results.items():
        both = enumerate(zip(rows, formulas[title], strict=True), 1)
        tables.append(_table({line: list(map(_cell, *pair)) for line, pair in both}, title))
    return [table for table in tables if table.rows] or [Table({})]


def _transitional(data: bytes) -> bytes:
    """A Strict OOXML workbook differs in its namespaces, and openpyxl knows only the usual ones."""
    packed, file = zipfile.ZipFile(io.BytesIO(data)), io.BytesIO()
    if sum(each.file_size for each in packed.infolist()) > _LARGEST_UNPACKED:
        raise ValueError("too large")
    with zipfile.ZipFile(file, "w") as copy:
        for name in packed.namelist():
            copy.writestr(name, _STRICT.sub(_USUAL, packed.read(name)))
    return file.getvalue()


def _sheets(data: bytes, results: bool) -> dict[str, list[Any]]:
    import openpyxl

    book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=results)
    sheets = {}
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state a wrong size
            rows = (row[:_MOST_COLUMNS] for row in sheet.iter_rows())
            sheets[sheet.title] = list(islice(rows, _MOST_ROWS + 1))
    return sheets


def _cell(result: Any, formula: Any) -> str:
    if result.value is None:
        return UNCALCULATED if formula.data_type == "f" and result.data_type == "n" else ""
    return UNCALCULATED if result.data_type == "e" else tidy(str(result.value))


def _text(data: bytes, encoding: str) -> str:
    text = data.decode(encoding, "replace").removeprefix("\ufeff")
    if "\0" in text or _MARKUP.match(text) or extension_for(data):
        raise UsageError(f"it is not CSV, XLSX or plain text. {_SAVE_AGAIN}")
    return re.sub(r"(?m)\Asep=.(?=[\r\n])|^```\w*", "", text).rstrip("\x1a")


def _splittings(text: str) -> list[Table]:
    """The text cut up by each separator that it has, the one on most lines first."""
    text = text.rstrip(f"{_SEPARATORS} \r\n")  # spreadsheets can end in a million empty rows
    lines = list(islice(io.StringIO(text, newline=""), _MOST_ROWS + 1))
    if len(lines) > _MOST_ROWS:
        raise UsageError(_TOO_LARGE)
    unquoted = re.sub(r'"[^"]*"', "", text).splitlines()
    counts = {separator: sum(separator in line for line in unquoted) for separator in _SEPARATORS}
    if text.count('"') % 2 and (unclosed := re.search(r'(?m)(^|[,;\t]) *"[^"]*\Z', text)):
        line = text.count("\n", 0, unclosed.end(1)) + 1
        raise UsageError(f"a quotation mark in line {line} is never closed")
    separators = sorted(filter(counts.get, counts), key=lambda s: -counts[s])
    if all(_ONE_NAME.fullmatch(line.strip()) for line in unquoted):
        separators.insert(0, "\t")  # it has none, so this leaves each line whole
    tables = []
    for separator in separators:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        try:
            rows = [(reader.line_num, list(map(tidy, row))) for row in reader]
        except csv.Error as error:
            raise UsageError(f"its CSV is broken in line {reader.line_num} ({error})") from None
        tables.append(_table(dict(rows)))
    return tables
