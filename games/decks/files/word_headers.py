"""Which row of a table of words is its header."""

import re
from collections.abc import Sequence

from django.conf.locale import LANG_INFO

from config.common.files.tables import Row, by_column
from config.common.text import fold

from . import headers, word_levels
from .list_marks import BULLETS

SAMPLE_ROWS = 200
NARROW = 4  # columns. In a wider row, one word such as "level" may well be there by chance.
COUNTER = re.compile(rf"[#\d.,()\s*{BULLETS}-]+")
LANGUAGES = {
    fold(str(name)): code
    for code, about in LANG_INFO.items()
    for name in (about.get("name"), about.get("name_local"))
    if name
}
THEME_NAMES = (
    "animals food objects things places people actions sports jobs movies nature verbs nouns "
    "tiere essen dinge orte personen berufe filme natur animales comida objetos cosas lugares "
    "personas deportes profesiones películas naturaleza zwierzęta jedzenie rzeczy przedmioty "
    "miejsca ludzie zawody filmy przyroda "
)
COMMON_THEMES = frozenset(THEME_NAMES.split())


def find(rows: Sequence[Row]) -> int | None:
    """The header's position: by the names in it, or else by how it differs from the rows below."""
    rows = rows[:SAMPLE_ROWS]
    position = named_header(rows)
    if position is None and _is_wide(rows):
        position = _above_numbers(rows)
        return _titles(rows) if position is None else position
    return position


def named_header(rows: Sequence[Row]) -> int | None:
    top = rows[: headers.TITLE_ROWS]
    position = next((n for n, row in enumerate(top) if _is_surely_a_header(row)), None)
    if position is not None:
        return position
    # One known name can be chance, so it counts only in the first row of several cells.
    position = _first_wide(top)
    if position is not None:
        found = set(map(headers.meaning, top[position].filled))
        is_narrow = len(top[position].filled) <= NARROW
        if "word" in found or (_is_wide(rows) and "name" in found):
            return position
        if is_narrow and _is_wide(rows) and found & {"theme", "level", "note"}:
            return None if _recurs(top[position], rows[position + 1 :]) else position
    for position, row in enumerate(top[:3]):
        named = headers.meaning(row.filled[0]) if len(row.filled) == 1 else None
        if named == "word" or (named == "theme" and position == 0 and not _is_wide(rows)):
            return position
    return None


def _is_surely_a_header(row: Row) -> bool:
    cells = row.filled
    found = [named for cell in cells if (named := headers.meaning(cell))]
    levels = sum(map(word_levels.is_level, cells))
    if levels > 1 and 2 * levels > len(cells):
        return True
    return len(found) > 1 and ("word" in found or 2 * len(found) > len(cells))


def _recurs(row: Row, below: Sequence[Row]) -> bool:
    """A title does not stand in its own column again."""
    return any(each.cell(n) == row.cells[n] for n in row.filled_columns for each in below)


def _first_wide(rows: Sequence[Row]) -> int | None:
    return next((n for n, row in enumerate(rows[: headers.TITLE_ROWS]) if row.filled[1:]), None)


def _is_wide(rows: Sequence[Row]) -> bool:
    below_titles = rows[_first_wide(rows) or 0 :]
    return 2 * sum(len(row.filled) > 1 for row in below_titles) > len(below_titles)


def _above_numbers(rows: Sequence[Row]) -> int | None:
    """In an unknown language, the header is the row above the first numbered one."""
    for position in range(1, min(headers.TITLE_ROWS, len(rows))):
        if is_numbers(rows[position:], 0) and not is_numbers(rows[position - 1 : position], 0):
            return position - 1
    return None


def _titles(rows: Sequence[Row]) -> int | None:
    """A row of languages or of common themes, or one with capitals above small letters."""
    position = _first_wide(rows)
    if position is None or position + 1 == len(rows):
        return None
    cells, below = rows[position].filled, rows[position + 1 :]
    known = sum(fold(cell) in COMMON_THEMES or fold(cell) in LANGUAGES for cell in cells)
    if _recurs(rows[position], below):
        return None
    if known > 1 and 2 * known >= len(cells):
        return position
    columns = by_column(below).values()
    small = sum(4 * sum(cell[0].islower() for cell in each) >= 3 * len(each) for each in columns)
    stands_out = 2 * small >= len(columns) and all(cell[0].isupper() for cell in cells)
    # Two rows are too few to tell a header from a name in the first of them.
    return position if stands_out and (small == len(columns) or len(below) > 2) else None


def is_numbers(rows: Sequence[Row], column: int) -> bool:
    return are_numbers([cell for row in rows if (cell := row.cell(column))])


def are_numbers(cells: Sequence[str]) -> bool:
    return bool(cells) and all(map(COUNTER.fullmatch, cells))
