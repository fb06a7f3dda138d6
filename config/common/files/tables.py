"""Rows of cells, from CSV and workbooks, and to CSV and xlsx."""

import csv
import io
import re
from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date, datetime, time
from itertools import compress
from typing import NamedTuple

from django.utils.translation import gettext as _

from ..text import tidy
from . import limits
from .limits import BadFileError, at_line
from .ods_reading import OdsBook, is_ods
from .separators import SAMPLE_LINES as SAMPLE_LINES
from .separators import SEPARATOR_LINE
from .separators import SEPARATORS as SEPARATORS
from .separators import separator_of as separator_of
from .workbooks import Book, Lines
from .xls_reading import XlsBook
from .xlsx_reading import Workbook
from .xlsx_writing import Cell as Cell
from .xlsx_writing import as_xlsx as as_xlsx

# A spreadsheet takes these for a formula. We write an apostrophe in front, and drop it on reading.
FORMULA = re.compile(r"'*[=+\-@]")
CODE_FENCE = re.compile(r"(?m)^```[a-z]*[ \t]*$")  # around a list copied from a chat
COMMENT = re.compile(r"(?m)^[ \t]*+#++(?:[ \xa0].*)?$")
MOST_CELLS = 10 * limits.ROWS

csv.field_size_limit(limits.FILE_BYTES)


class _OpenQuoteError(BadFileError):
    pass


class Number(str):
    """A workbook's numeric cell, in which a point is always the decimal mark."""

    __slots__ = ()


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def filled_columns(self) -> Iterator[int]:
        return compress(range(len(self.cells)), self.cells)


def without_comments(text: str) -> str:
    """Blank out comment lines. `#1 Dad` is a word, and `#,word` a header, so both stay."""
    limits.check_count(text.count("\n"))
    return COMMENT.sub("", CODE_FENCE.sub("", text))


def comments(text: str) -> Iterator[Row]:
    line, start = 1, 0
    for comment in COMMENT.finditer(text):
        line += text.count("\n", start, comment.start())
        start = comment.start()
        yield Row(line, [comment[0].strip()])


def csv_rows(text: str, separator: str, most_cells: int = MOST_CELLS) -> list[Row]:
    """Rows of any width, as in a list of words between commas."""
    return _parsed(text, separator, most_cells, list)


def csv_table(text: str, separator: str, most_cells: int = MOST_CELLS) -> list[Row]:
    """Rows whose columns mean something, and so are limited in number."""
    rows = _parsed(text, separator, most_cells, _within_width)
    limits.check_area(len(rows), width_of(rows))
    return rows


def _within_width(cells: list[str]) -> list[str]:
    if any(map(str.strip, cells[limits.COLUMNS :])):
        limits.check_width(len(cells))
    return cells[: limits.COLUMNS]


def _parsed(
    text: str, separator: str, most_cells: int, checked: Callable[[list[str]], list[str]]
) -> list[Row]:
    text = SEPARATOR_LINE.sub("\n", text, count=1) if SEPARATOR_LINE.match(text) else text
    limits.check_count(text.count(separator) * limits.ROWS // most_cells)
    try:
        return _csv_rows(text, separator, checked)
    except _OpenQuoteError:
        # A space after a closing quote is harmless, unlike a quote that never closes.
        stray_space = rf'(?m)"[ \xa0]+(?={re.escape(separator)}|$)'
        return _csv_rows(re.sub(stray_space, '"', text), separator, checked)


def _csv_rows(text: str, separator: str, checked: Callable[[list[str]], list[str]]) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows, line = [], 1
    try:
        for cells in reader:
            rows.append(Row(line, [_unescaped(_tidied(cell)) for cell in checked(cells)]))
            line = reader.line_num + 1
    except csv.Error as error:
        cause = _("A quotation mark is not closed properly.")
        raise _OpenQuoteError(at_line(line, cause)) from error
    return [row for row in rows if any(row.cells)]


def _tidied(cell: str) -> str:
    """No reader keeps this much of a cell, so the rest need not take its time."""
    return tidy(cell.strip()[: limits.CELL_CHARACTERS])


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and FORMULA.match(cell) else cell


def width_of(rows: Iterable[Row]) -> int:
    """Up to the last column that holds anything."""
    return max((max(row.filled_columns, default=-1) + 1 for row in rows), default=0)


def by_column(rows: Iterable[Row]) -> defaultdict[int, list[str]]:
    """The filled cells of each column."""
    columns = defaultdict(list)
    for row in rows:
        for column in row.filled_columns:
            columns[column].append(row.cells[column])
    return columns


def xlsx_rows(content: bytes, notes: list[str]) -> list[Row]:
    """The first sheet with values of any workbook: xlsx, xls or ods."""
    try:
        book = _book(content)
        for title, lines in book.tables():
            if rows := _rows(lines):
                if book.sheet_count > 1:
                    notes.append(_("Only the sheet “%(name)s” was read.") % {"name": title})
                return rows
    except BadFileError:
        raise
    except Exception as error:  # The container, the XML and each value fail in their own ways.
        raise limits.damaged() from error
    return []


def _book(content: bytes) -> Book:
    if content.startswith(limits.OLD_OFFICE):
        return XlsBook(content)
    archive = limits.open_archive(content, limits.SHEET_BYTES_UNPACKED)
    if is_ods(archive):
        return OdsBook(archive)
    if not any(name.startswith("xl/") for name in archive.namelist()):
        raise BadFileError(_("This is not a text, CSV or xlsx file."))
    return Workbook(archive)


def _rows(lines: Lines) -> list[Row]:
    found: list[tuple[int, array[int], list[str]]] = []
    width = count = length = 0
    for line, values in lines:
        # A shared string counts each time that it is used, as each use costs its reader as much.
        length += sum(len(value) for value in values.values() if isinstance(value, str))
        count += sum(2 if isinstance(value, float) else 1 for value in values.values())
        limits.check_cells(count, length)
        if texts := {column: text for column, each in values.items() if (text := _as_text(each))}:
            found.append((line, array("H", texts), list(texts.values())))
            width = max(width, max(texts) + 1)
            limits.check_count(len(found))
            limits.check_area(len(found), width)
    # The gaps are filled only now that the whole is known to fit.
    return [_with_gaps(*found.pop()) for _row in range(len(found))][::-1]


def _with_gaps(line: int, columns: Sequence[int], texts: list[str]) -> Row:
    cells = [""] * (max(columns) + 1)
    for column, text in zip(columns, texts, strict=True):
        cells[column] = text
    return Row(line, cells)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    elif isinstance(value, float):
        return Number(value)
    if isinstance(value, datetime) and value.time() == time():
        value = date(value.year, value.month, value.day)
    text = tidy(str(value))
    return value if isinstance(value, str) and value == text else text  # A copy would take memory.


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
