"""The words in a table, with their themes and difficulties. All else in it is listed."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from config.common.files import tables
from config.common.files.limits import BadFileError, check_count
from config.common.files.tables import Row
from config.common.text import fold

from ..words import THEME_LENGTH, checked
from . import headers, list_marks, word_columns, word_headers, word_levels
from .reading import Column, LeftOut, Reading, Source, excerpt
from .word_columns import BY_LEVEL, BY_THEME, LEVEL, SKIP, THEME, WORD_ROLES, Cells, Roles

EXAMPLES = 3


class WordEntry(NamedTuple):
    text: str
    theme: str = ""
    difficulty: int | None = None


class _Found(NamedTuple):
    line: int
    text: str
    theme: str
    level: str


def read_table(rows: list[Row], source: Source, reading: Reading[WordEntry]) -> None:
    reading.first_rows = rows[: headers.TITLE_ROWS]
    header, body = _header_and_body(rows, source, reading)
    if not body:
        return
    cells = tables.by_column(body)
    guessed = word_columns.guess(header, cells, source.language)
    roles = word_columns.chosen(guessed, source, max(len(row.cells) for row in rows))
    titles = header or Row(0, [])
    _describe_columns(titles, cells, guessed, roles, reading)
    check_count(sum(len(cells[n]) for n in roles if roles[n] in WORD_ROLES))
    found = list(_words(titles, body, roles, reading))
    texts = [each.text for each in found]
    if (
        header is None
    ):  # Below a header stands what an export wrote, which is to come back as it is.
        texts = list_marks.unmarked(texts, source, reading)
    levels = _levels((each.level for each in found if each.level), source, reading)
    for each, text in zip(found, texts, strict=True):
        with reading.line(each.line):
            extras = checked(each.theme, THEME_LENGTH), levels.get(fold(each.level))
            reading.entries.append(WordEntry(checked(text), *extras))


def _header_and_body(
    rows: list[Row], source: Source, reading: Reading[WordEntry]
) -> tuple[Row | None, list[Row]]:
    if source.header_row is None:
        position = word_headers.find(rows)
    else:
        position = next((n for n, row in enumerate(rows) if row.line == source.header_row), None)
        if position is None and source.header_row:
            message = _("Line %(line)s holds nothing, so it cannot be the header.")
            raise BadFileError(message % {"line": source.header_row})
    if position is None:
        return None, _without_comments(rows, reading)
    for row in rows[:position]:
        reading.leave_out(row, _("Above the header."))
    reading.leave_out(rows[position], _("The header."))
    return rows[position], rows[position + 1 :]


def _without_comments(rows: list[Row], reading: Reading[WordEntry]) -> list[Row]:
    """A plain list keeps its comments when it is pasted into a spreadsheet."""
    kept, cause = [], _("A comment.")
    for row in rows:
        if tables.COMMENT.match(row.cells[0]) and len(row.filled) == 1:
            reading.leave_out(row, cause)
        else:
            kept.append(row)
    return kept


def _describe_columns(
    titles: Row, cells: Cells, guessed: Roles, roles: Roles, reading: Reading[WordEntry]
) -> None:
    for n in sorted(cells):
        role = roles.get(n, SKIP)
        examples = cells[n][: EXAMPLES + 1]
        reading.columns.append(Column(n + 1, titles.cell(n), examples, guessed.get(n, SKIP), role))
        if role == SKIP:
            cause = _("Column %(column)s is not read.") % {"column": n + 1}
            reading.left_out.append(LeftOut(cause, excerpt(cells[n])))
    numbers = [str(each.number) for each in reading.columns if each.role in WORD_ROLES]
    if len(numbers) > 1:
        message = _("The words are in columns %(columns)s.")
        reading.notes.append(message % {"columns": ", ".join(numbers)})
    elif numbers and len(cells) > 1:
        reading.notes.append(_("The words are in column %(column)s.") % {"column": numbers[0]})


def _words(
    titles: Row, body: list[Row], roles: Roles, reading: Reading[WordEntry]
) -> Iterable[_Found]:
    column_of = {role: n for n, role in roles.items()}
    no_word = _("No word in this row.")
    for row in body:
        columns = [n for n in row.filled_columns if roles.get(n) in WORD_ROLES]
        if not columns:
            reading.leave_out(row, no_word)
        for n in columns:
            theme = titles.cell(n) if roles[n] == BY_THEME else row.cell(column_of.get(THEME))
            level = titles.cell(n) if roles[n] == BY_LEVEL else row.cell(column_of.get(LEVEL))
            yield _Found(row.line, row.cells[n], theme, level[:THEME_LENGTH])


def _levels(
    names: Iterable[str], source: Source, reading: Reading[WordEntry]
) -> dict[str, int | None]:
    """The difficulty of each folded name. A word keeps its place even if its level is unknown."""
    reading.levels = word_levels.guess(names)
    for name, level in reading.levels.items():
        if level is None and fold(name) not in source.levels:
            cause = _("An unknown level. Its words get no difficulty until you choose one.")
            reading.left_out.append(LeftOut(cause, name))
    return {fold(name): level for name, level in reading.levels.items()} | dict(source.levels)
