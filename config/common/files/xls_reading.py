"""The values in an xls file of Excel 97 or later.

The libraries for it fill a sheet's gaps or trust its lengths, so a small file can take gigabytes.
"""

import struct
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, takewhile

from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from . import compound_files, limits, number_formats
from .workbooks import Lines
from .xls_strings import Strings

# The kinds of record that matter here.
BEGIN, END, CONTINUE, PASSWORD = 0x809, 0x0A, 0x3C, 0x2F
SHEET, SHARED_STRINGS, DATE_MODE, FORMAT, STYLE = 0x85, 0xFC, 0x22, 0x41E, 0xE0
NUMBER, SHORT_NUMBER, SHORT_NUMBERS, BOOLEAN = 0x203, 0x27E, 0xBD, 0x205
SHARED_TEXT, TEXT, FORMULA, FORMULA_TEXT = 0xFD, 0x204, 0x06, 0x207
CELLS = (NUMBER, SHORT_NUMBER, SHORT_NUMBERS, BOOLEAN, SHARED_TEXT, TEXT, FORMULA)
EXCEL_97 = b"\x00\x06"
ERRORS = {0: "#NULL!", 7: "#DIV/0!", 15: "#VALUE!", 23: "#REF!", 29: "#NAME?", 36: "#NUM!"}
RECORD = struct.Struct("<HH")
CELL = struct.Struct("<HHH")


class XlsBook:
    def __init__(self, content: bytes, notes: list[str]) -> None:
        stream = compound_files.stream(content, "Workbook") if len(content) >= 512 else None
        if stream is None or stream[4:6] != EXCEL_97:
            raise limits.old_or_locked()
        self.stream, self.notes, self.epoch = stream, notes, WINDOWS_EPOCH
        self.strings: list[str] = []
        self.styles = bytearray()
        self.sheets: list[tuple[bool, int, str]] = []  # whether hidden, start, title
        self.records_left = len(stream) // RECORD.size  # Sheets that overlap would read more.
        self._read_settings()
        self.sheet_count = len(self.sheets)

    def tables(self) -> Iterator[tuple[str, Lines]]:
        for _is_hidden, start, title in sorted(self.sheets, key=lambda sheet: sheet[0]):
            yield title, self._lines(start)

    def _records(self, place: int) -> Iterator[tuple[int, bytes, int]]:
        """Each one's kind, its data and where the next starts. It stays within the file."""
        while True:
            kind, length = RECORD.unpack_from(self.stream, place)
            place += RECORD.size + length
            yield kind, self.stream[place - length : place], place

    def _part(self, start: int) -> Iterator[tuple[int, bytes, int]]:
        """The records up to the part's end, without those of a chart inside it."""
        depth = 0
        for record in self._records(start):
            self.records_left -= 1
            depth += (record[0] == BEGIN) - (record[0] == END)
            if self.records_left < 0:
                raise limits.damaged()
            if depth <= 0:
                return
            if depth == 1:
                yield record

    def _strings(self, data: bytes, place: int) -> Strings:
        following = takewhile(lambda record: record[0] == CONTINUE, self._records(place))
        return Strings(chain([data], (record[1] for record in following)))

    def _read_settings(self) -> None:
        kinds = number_formats.builtin_kinds()
        for kind, data, place in self._part(0):
            if kind == PASSWORD:
                raise limits.old_or_locked()
            if kind == DATE_MODE and data[0]:
                self.epoch = MAC_EPOCH
            elif kind == FORMAT:
                code = Strings([data[2:]]).text()
                kinds[str(int.from_bytes(data[:2], "little"))] = number_formats.kind_of(code)
            elif kind == STYLE:
                number = str(int.from_bytes(data[2:4], "little"))
                self.styles.append(kinds.get(number, number_formats.NUMBER))
            elif kind == SHEET and data[5] == 0:  # Charts and macros have other numbers.
                start, title = int.from_bytes(data[:4], "little"), Strings([data[6:]]).text("B")
                self.sheets.append((bool(data[4] & 3), start, title))
            elif kind == SHARED_STRINGS:
                strings = self._strings(data[4:], place)
                count = strings.number("<I")
                limits.check_cells(count, 0)
                self.strings = [strings.text() for _string in range(count)]

    def _lines(self, start: int) -> Lines:
        """Programs write the rows in any order, so all are gathered first."""
        rows: defaultdict[int, dict[int, object]] = defaultdict(dict)
        count = 0
        for row, column, value in self._cells(start):
            count += 2 if isinstance(value, float) else 1
            limits.check_cells(count, 0)
            limits.check_width(column + 1)
            rows[row][column] = value
        for row in sorted(rows):
            yield row + 1, rows.pop(row)

    def _cells(self, start: int) -> Iterator[tuple[int, int, object]]:
        row = column = 0
        empty_formula, is_calculated = None, False
        for kind, data, place in self._part(start):
            if kind == FORMULA_TEXT:  # It follows its formula.
                yield row, column, self._strings(data, place).text()
            if kind not in CELLS:
                continue
            row, column, style = CELL.unpack_from(data)
            if kind in (SHORT_NUMBER, SHORT_NUMBERS):
                pairs = data[4:] if kind == SHORT_NUMBER else data[4:-2]
                for n, (style, short) in enumerate(struct.iter_unpack("<Hi", pairs)):
                    yield row, column + n, self._number(_expanded(short), style)
            elif (value := self._value(kind, data[CELL.size :], style)) is not None:
                yield row, column, value
            if kind == FORMULA and data[6] == 3 and data[12:14] == b"\xff\xff":
                empty_formula = empty_formula or (row + 1, column + 1)
            elif kind == FORMULA:
                is_calculated = True
        if empty_formula and not is_calculated:
            # This format cannot tell a missing result from an empty one, so it is only a note.
            self.notes.append(str(limits.formula_without_value(*empty_formula)))

    def _value(self, kind: int, data: bytes, style: int) -> object:
        if kind == SHARED_TEXT:
            return self.strings[int.from_bytes(data[:4], "little")]
        if kind == TEXT:
            return Strings([data]).text()
        if kind == BOOLEAN:
            return ERRORS.get(data[0], "#N/A") if data[1] else bool(data[0])
        if kind == FORMULA and data[6:8] == b"\xff\xff":
            return {1: bool(data[2]), 2: ERRORS.get(data[2], "#N/A")}.get(data[0])
        return self._number(struct.unpack_from("<d", data)[0], style)

    def _number(self, number: float, style: int) -> object:
        whole = int(number) if number.is_integer() else number
        return number_formats.value_of(whole, self.styles, style, self.epoch)


def _expanded(short: int) -> float:
    """Its two lowest bits say whether it is in hundredths, and whether it is a whole number."""
    upper_half = struct.pack("<4xi", short & ~3)
    number = float(short >> 2 if short & 2 else struct.unpack("<d", upper_half)[0])
    return number / 100 if short & 1 else number
