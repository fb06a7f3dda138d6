"""Which row is the header, and which rows below it are no plays."""

import re
from collections import Counter
from itertools import takewhile

from django.utils.translation import gettext as _

from config.common.files.limits import BadFileError
from config.common.files.tables import Row, width_of

from ...history import History
from .cells import NOTHING, NUMERIC
from .dates import LIKE_A_DATE, is_date
from .headers import MEANINGS, hint
from .words import plain

TITLE_ROWS = 20
RULE = re.compile(r":?[-=_]+:?|```\w*")
UNNAMED = re.compile(r"^Unnamed: \d+$")  # pandas writes this for an empty header.
SUMMARIES = frozenset({"average", "avg", "mean", "durchschnitt", "schnitt", "promedio", "srednia"})


def header_and_body(
    history: History, rows: list[Row], header_line: int | None
) -> tuple[list[str], list[Row]]:
    rows = [row for row in rows if not all(map(RULE.fullmatch, row.filled))] or rows
    header = _header(rows, header_line)
    for row in rows:
        if row.line < header.line and len(row.filled) > 2:
            history.skip(_line(row), _("It stands above the header."))
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    names = [UNNAMED.sub("", header.cell(at)) for at in range(width_of([header, *body]))]
    dates = [column for column, name in enumerate(names) if hint(name).role == "date"][:1]
    for row in body:
        if any(MEANINGS.get(row.cell(column).lower()) == "date" for column in dates):
            raise BadFileError(f"{_line(row)}: {_('Another header begins here. Split the file.')}")
    return names, _without_totals(history, body)


def _line(row: Row) -> str:
    return _("Line %(line)s") % {"line": row.line}


def _header(rows: list[Row], line: int | None) -> Row:
    if line is not None:
        return next((row for row in rows if row.line == line), Row(line, []))
    top = rows[:TITLE_ROWS]
    if len(_hints(top[0])) > 3 and not any(map(_is_number, top[0].filled[1:])):
        return top[0]
    least = min(max(len(row.filled) for row in top), 3)
    above_dates = list(takewhile(lambda row: len(row.filled) < least or not _is_dated(row), top))
    best = max(above_dates or top[:1], key=lambda row: len(set(_hints(row))))
    if (
        len(_hints(best)) > 1
        and not _is_dated(best)
        and (0 < len(above_dates) < len(top) or not _recurs(best, top))
    ):
        return best
    first = next(row for row in top if len(row.filled) >= least)
    has_values = _is_dated(first) or any(map(_is_number, first.filled))
    return Row(first.line - 1, []) if has_values or _recurs(first, top) else first


def _hints(row: Row) -> list[str]:
    return [role for cell in row.filled if (role := hint(cell).role)]


def _is_dated(row: Row) -> bool:
    return any(is_date(cell) or LIKE_A_DATE.search(cell[:80]) for cell in row.filled)


def _is_number(cell: str) -> bool:
    return bool(NUMERIC.fullmatch(cell.replace("/", ""))) and not NOTHING.fullmatch(cell)


def _recurs(row: Row, top: list[Row]) -> bool:
    """A row is data if most of its cells come again in their own columns."""
    others = [other for other in top if other.line > row.line and other.cells != row.cells]
    again = sum(any(o.cell(at) == row.cell(at) for o in others) for at in row.filled_columns)
    return 2 * again >= len(row.filled)


def _without_totals(history: History, body: list[Row]) -> list[Row]:
    kept: list[Row] = []
    for row in body:
        label = next((cell for cell in row.cells if cell and not NUMERIC.fullmatch(cell)), "")
        is_last = row is body[-1]
        if (_is_summary(label) and not any(map(is_date, row.filled))) or (
            is_last and not label and _sums_up(row, kept)
        ):
            history.skip(_line(row), _("It is a row of totals."))
        else:
            kept.append(row)
    return kept


def _is_summary(label: str) -> bool:
    word = plain(label[:20]).rstrip(":")
    return word != "final" and (word in SUMMARIES or MEANINGS.get(word) == "total")


def _sums_up(row: Row, above: list[Row]) -> bool:
    sums: Counter[int] = Counter()
    for each in above:
        for column in each.filled_columns:
            if len(cell := each.cells[column]) < 12 and cell.removeprefix("-").isdecimal():
                sums[column] += int(cell)
    return len(above) > 2 and all(row.cell(at) == str(sums[at]) for at in row.filled_columns)
