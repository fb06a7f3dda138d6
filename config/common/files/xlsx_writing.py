"""Rows as an xlsx file, in which text stays text: never a formula, a link or markup."""

import io
import re
from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from typing import Any

import xlsxwriter

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
ROWS_IN_A_SHEET = 2**20
LONGEST_TEXT = 32_767

Cell = str | int | Decimal | date | None


def as_xlsx(rows: Iterable[Sequence[Cell]]) -> bytes:
    file = io.BytesIO()
    options = {"constant_memory": True, "default_date_format": "yyyy-mm-dd"}
    with xlsxwriter.Workbook(file, options) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            line = number % ROWS_IN_A_SHEET
            if number and not line:
                sheet = book.add_worksheet()
            for column, value in enumerate(row):
                if isinstance(value, str):
                    _write_text(sheet, line, column, value)
                elif value is not None:
                    sheet.write(line, column, value)
    return file.getvalue()


def _write_text(sheet: Any, line: int, column: int, value: str) -> None:
    text = NOT_IN_XML.sub("", value)[:LONGEST_TEXT]
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter takes this for its own markup, and would not escape it. In pieces, it does.
        sheet.write_rich_string(line, column, text[0], text[1], text[2:])
    elif text:
        sheet.write_string(line, column, text)
