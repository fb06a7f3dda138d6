"""Excel stores dates and durations as numbers. Only a cell's format tells them apart."""

from datetime import datetime

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import from_excel

FORMAT_LENGTH = 255
NUMBER, DATE, DURATION = range(3)


def kind_of(code: str) -> int:
    code = code[:FORMAT_LENGTH]
    return NUMBER if not is_date_format(code) else DURATION if is_timedelta_format(code) else DATE


def builtin_kinds() -> dict[str, int]:
    return {str(number): kind_of(code) for number, code in BUILTIN_FORMATS.items()}


def value_of(number: float, kinds: bytearray, style: int, epoch: datetime) -> object:
    kind = kinds[style] if style < len(kinds) else NUMBER
    if kind == NUMBER:
        return number
    try:
        return from_excel(number, epoch, kind == DURATION)
    except (OverflowError, ValueError):
        return "#VALUE!"
