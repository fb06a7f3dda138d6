"""The values in an xls file. The format ends at 65,536 rows of 256 cells, which fit in memory."""

import io
from collections.abc import Iterator
from itertools import compress
from typing import Any

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from . import limits
from .workbooks import Lines

MOST_SHEETS = 100


class XlsBook:
    def __init__(self, content: bytes) -> None:
        try:
            self.book = xlrd.open_workbook(
                file_contents=content, on_demand=True, ragged_rows=True, logfile=io.StringIO()
            )
        except xlrd.XLRDError as error:
            raise limits.old_or_locked() from error
        self.sheet_count = int(self.book.nsheets)

    def tables(self) -> Iterator[tuple[str, Lines]]:
        tabs = range(min(self.sheet_count, MOST_SHEETS))
        for is_hidden in (False, True):
            for tab in tabs:
                sheet = self.book.sheet_by_index(tab)
                if bool(sheet.visibility) == is_hidden:
                    yield sheet.name, self._lines(sheet)
                self.book.unload_sheet(tab)

    def _lines(self, sheet: Any) -> Lines:
        for row in range(sheet.nrows):
            filled = compress(range(sheet.row_len(row)), sheet.row_types(row))
            yield row + 1, {column: self._value(sheet.cell(row, column)) for column in filled}

    def _value(self, cell: Any) -> object:
        if cell.ctype == xlrd.XL_CELL_DATE:
            return from_excel(cell.value, MAC_EPOCH if self.book.datemode else WINDOWS_EPOCH)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
        return bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
