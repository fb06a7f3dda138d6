"""Rows of cells, from and to CSV and xlsx."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime, time
from decimal import Decimal
from typing import Any, NamedTuple

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.cell import WriteOnlyCell

from ..text import tidy
from . import limits
from .limits import BadFileError, at_line

SEPARATORS = "\t;,|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?\n', re.IGNORECASE)
# A spreadsheet takes these for a formula. We write an apostrophe in front, and drop it on reading.
FORMULA = re.compile(r"'*[=+\-@]")
NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
CODE_FENCE = re.compile(r"(?m)^```[a-z]*[ \t]*$")  # around a list copied from a chat
SAMPLE_LINES = 200

csv.field_size_limit(limits.FILE_BYTES)


Cell = str | int | Decimal | date | None


class Number(str):
    """A workbook's numeric cell, in which a point is always the decimal mark."""


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def without_comments(text: str) -> str:
    """Blank out comment lines. `#,word` is a header and `#N/A,…` a row, so both stay."""
    limits.check_count(text.count("\n"))
    text = CODE_FENCE.sub("", text)
    return re.sub(r"(?m)^[ \t]*#(?![\t;,|]|[A-Z/0]{3,6}[!?]?[\t;,|]).*$", "", text)


def separator_of(text: str) -> str | None:
    """The sign that divides most lines into cells, if one does."""
    if declared := SEPARATOR_LINE.match(text):
        return declared[1]
    unquoted = re.sub(r'"[^"]*"', "q", text[: 2**16])
    lines = [line for line in unquoted.split("\n") if line.strip()][:SAMPLE_LINES]
    shares = {sign: sum(sign in line.strip(" ") for line in lines) for sign in SEPARATORS}
    best = max(SEPARATORS, key=lambda sign: shares[sign])
    return best if 2 * shares[best] > len(lines) else None


def csv_rows(text: str, separator: str, most_cells: int = 10 * limits.ROWS) -> list[Row]:
    text = SEPARATOR_LINE.sub("\n", text, count=1) if SEPARATOR_LINE.match(text) else text
    limits.check_count(text.count(separator) * limits.ROWS // most_cells)
    try:
        return _csv_rows(text, separator)
    except BadFileError:
        # A space after a closing quote is harmless, unlike a quote that never closes.
        stray_space = rf'(?m)"[ \xa0]+(?={re.escape(separator)}|$)'
        return _csv_rows(re.sub(stray_space, '"', text), separator)


def _csv_rows(text: str, separator: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [_unescaped(tidy(cell)) for cell in cells]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadFileError(at_line(line, _("A quotation mark is not closed properly."))) from error
    return [row for row in rows if row.filled]


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def xlsx_rows(content: bytes, notes: list[str]) -> list[Row]:
    names = limits.open_archive(content, limits.SHEET_BYTES_UNPACKED).namelist()
    if not any(name.startswith("xl/") for name in names):
        raise BadFileError(_("This is not a text, CSV or xlsx file."))
    try:
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            for sheet in book.worksheets:
                sheet.reset_dimensions()
                if rows := list(_rows(sheet.iter_rows(max_col=limits.COLUMNS, values_only=True))):
                    if len(book.worksheets) > 1:
                        notes.append(
                            _("Only the sheet “%(name)s” was read.") % {"name": sheet.title}
                        )
                    return rows
    except BadFileError:
        raise
    except Exception as error:  # openpyxl passes on whatever its zip and XML readers raise.
        raise limits.damaged() from error
    return []


def _rows(values: Iterable[Sequence[object]]) -> Iterator[Row]:
    for line, cells in enumerate(values, 1):
        limits.check_count(line - 1)
        width = len(cells) - cells.count(None)
        if width and any(cell is not None for cell in cells[width:]):
            width = len(cells)
        row = Row(line, [_as_text(cell) for cell in cells[:width]])
        if row.filled:
            yield row


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, float):
        return Number(value)
    if isinstance(value, datetime) and value.time() == time():
        value = date(value.year, value.month, value.day)
    return "" if value is None else tidy(str(value))


def as_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """The file starts with a byte order mark, without which Excel misreads accents."""
    text = io.StringIO()
    plain, quoting = csv.writer(text), csv.writer(text, quoting=csv.QUOTE_ALL)
    for row in rows:
        cells = ["" if cell is None else str(cell) for cell in row]
        looks_like_syntax = re.search(r"[#;|]", "".join(cells))
        escaped = [
            f"'{cell}" if isinstance(value, str) and FORMULA.match(cell.lstrip()) else cell
            for value, cell in zip(row, cells, strict=True)
        ]
        (quoting if looks_like_syntax else plain).writerow(escaped)
    return text.getvalue().encode("utf-8-sig")


def _for_xml(value: Cell) -> Any:
    return NOT_IN_XML.sub("", value) or None if isinstance(value, str) else value


def as_xlsx(rows: Iterable[Sequence[Cell]]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows:
        cells = [WriteOnlyCell(sheet, _for_xml(value)) for value in row]
        for cell in cells:
            if isinstance(cell.value, str):
                cell.data_type = "s"  # openpyxl would make "=1+1" a formula.
        sheet.append(cells)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
