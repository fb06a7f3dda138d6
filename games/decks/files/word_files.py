"""Word lists: one a line, between commas, in quotes, or in a column of a table."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.conf.locale import LANG_INFO
from django.utils.translation import gettext as _

from config.common.files import limits, tables
from config.common.files.limits import BadFileError
from config.common.files.tables import Row
from config.common.text import tidy

from ..words import THEME_LENGTH, checked
from . import headers
from .reading import Reading, Source

CLOSING = {'"': '"', "“": "”", "„": "“”", "«": "»"}
PHRASE = "|".join(f"{opening}[^{closing}]*[{closing}]" for opening, closing in CLOSING.items())
PHRASES_ONLY = re.compile(rf"(?:(?:{PHRASE})[\s,;]*+)++")
# These are everyday words as well as language codes.
ALSO_WORDS = re.compile("it|no|be|he|hi|my|da|ja|el|es|te|eu|et|is|ne")
TABLE_FILES = (".csv", ".tsv", ".xlsx")


class WordEntry(NamedTuple):
    text: str
    theme: str = ""
    difficulty: int | None = None


def read_words(source: Source) -> Reading[WordEntry]:
    reading: Reading[WordEntry] = Reading()
    if (rows := source.sheet(reading.notes)) is not None:
        _read_table(rows, source, reading)
        return reading
    text = source.text(reading.notes)
    lines = [Row(n, [line]) for n, raw in enumerate(text.split("\n"), 1) if (line := raw.strip())]
    if len(lines) > 1 and _is_language_code(lines[0].cells[0], source.language):
        text = text.replace(lines.pop(0).cells[0], "", 1)
        reading.notes.append(_("The first line is a language code, and was left out."))
    shape = "table" if source.column else source.shape or _shape(text, lines, source)
    separator = tables.separator_of(text)
    if shape == "table":
        _read_table(tables.csv_table(text, separator or _header_separator(lines)), source, reading)
    elif shape == "commas":
        limits.check_count(text.count(separator or ","))
        rows = tables.csv_rows(text, separator or ",")
        _add(((row.line, cell) for row in rows for cell in row.cells), reading)
    else:
        _add(((row.line, word) for row in lines for word in _phrases(row.cells[0])), reading)
    return reading


def _is_language_code(line: str, language: str) -> bool:
    code = line.lower().replace("_", "-")
    if language:
        return code.split("-")[0] == language.split("-")[0] and len(code) <= 7
    return bool(re.fullmatch(r"[a-z]{2}(-[a-z]{2})?", code)) and (
        code[:2] in LANG_INFO and not ALSO_WORDS.fullmatch(code)
    )


def _split(line: str, separator: str | None) -> list[str]:
    """As many cells as a table can have, which is enough to tell a file's shape."""
    return line.split(separator, limits.COLUMNS)


def _header_separator(lines: Sequence[Row]) -> str:
    """Where few rows have a second cell, only the header shows the separator."""
    for sign in tables.SEPARATORS:
        rows = [Row(row.line, _split(row.cells[0].replace('"', ""), sign)) for row in lines[:10]]
        position = headers.find_header(rows, "word")
        if position is not None and len(rows[position].cells) > 1:
            return sign
    return "\t"


def _shape(text: str, lines: Sequence[Row], source: Source) -> str:
    separator = tables.separator_of(text)
    is_table_file = source.name.lower().endswith(TABLE_FILES)
    sample = [row.cells[0] for row in lines[: tables.SAMPLE_LINES]]
    if len(lines) == 1:
        named = set(map(headers.meaning, _split(sample[0], separator)))
        only_a_header = named >= {"word", "theme", "level"}
        return "table" if only_a_header else "commas" if separator else "lines"
    if separator is None:
        single_column = is_table_file and not any('" "' in line for line in sample)
        return "table" if single_column or _header_separator(lines) != "\t" else "lines"
    cells = [Row(0, [cell.strip(' "') for cell in _split(line, separator)]) for line in sample]
    has_header = headers.find_header(cells, "word") is not None
    if separator != "," or is_table_file or has_header or _is_numbers(cells[1:], 0):
        return "table"
    # Commas on most lines: a wrapped list, a table, or phrases.
    widths = {line.count(separator) + 1 for line in sample}
    if any(line.endswith(",") for line in sample[:-1]) or (max(widths) > 3 and len(widths) > 1):
        return "commas"
    if any(", " in line for line in sample):
        return "commas" if min(widths) > 2 else "lines"
    return "table"


def _phrases(line: str) -> Iterable[str]:
    if line[0] not in CLOSING or not PHRASES_ONLY.fullmatch(line):
        return [line]
    if '""' in line[1:-1]:
        return [line.rstrip(",; ")[1:-1].replace('""', '"')]
    return (phrase[0][1:-1] for phrase in re.finditer(PHRASE, line))


def _add(words: Iterable[tuple[int, str]], reading: Reading[WordEntry]) -> None:
    for count, (line, word) in enumerate(words):
        limits.check_count(count)
        with reading.line(line):
            if text := checked(word):
                reading.entries.append(WordEntry(text))


def _is_numbers(rows: Sequence[Row], column: int) -> bool:
    return _are_numbers([cell for row in rows if (cell := row.cell(column))])


def _are_numbers(cells: Sequence[str]) -> bool:
    return bool(cells) and all(re.fullmatch(r"[#\d.,\s-]+", cell) for cell in cells)


def _split_off_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    wide = 2 * sum(len(row.filled) > 1 for row in rows) > len(rows)
    position = headers.find_header(rows, "word", *(["name"] if wide else []))
    if position is not None and (position <= 2 or len(rows[position].filled) > 1):
        return rows[position], rows[position + 1 :]
    if wide:
        # In an unknown language, the header is the row above the first numbered one.
        for position in range(1, min(headers.TITLE_ROWS, len(rows))):
            if _is_numbers(rows[position:], 0) and not _is_numbers(
                rows[position - 1 : position], 0
            ):
                return rows[position - 1], rows[position:]
    return None, rows


def _read_table(rows: list[Row], source: Source, reading: Reading[WordEntry]) -> None:
    header, body = _split_off_header(rows)
    if not body:
        return
    width = max(len(row.cells) for row in rows)
    cells = tables.by_column(body)
    filled = sorted(cells)
    texts = [n for n in filled if not _are_numbers(cells[n])] or filled
    word = _word_column(header, texts, source.column, width)
    theme, level = headers.column(header, "theme"), headers.column(header, "level")
    if header is None:
        theme, level = _guess_extras({n: cells[n] for n in filled if n > word}, len(body))
    else:
        reading.notes.append(_("Line %(line)s is the header.") % {"line": header.line})
    if len(filled) > 1:
        reading.notes.append(_("The words are in column %(column)s.") % {"column": word + 1})
    for row in body:
        with reading.line(row.line):
            if text := checked(row.cell(word)):
                extras = checked(row.cell(theme), THEME_LENGTH), headers.level(row.cell(level))
                reading.entries.append(WordEntry(text, *extras))


def _word_column(header: Row | None, texts: list[int], asked: int | None, width: int) -> int:
    if asked is not None:
        if not 1 <= asked <= width:
            message = _("There is no column %(column)s: the file has %(count)s.")
            raise BadFileError(message % {"column": asked, "count": width})
        return asked - 1
    named = (headers.column(header, "word"), headers.column(header, "name"), *texts, 0)
    return next(column for column in named if column is not None)


def _guess_extras(later: dict[int, list[str]], rows: int) -> tuple[int | None, int | None]:
    """Without a header, a column of 1 to 4 is the difficulty and a repetitive one the theme."""
    level = next((n for n in later if set(later[n]) <= set("1234")), None)
    repeating = (n for n in later if 2 * len(set(later[n])) <= rows and not _are_numbers(later[n]))
    return next(repeating, None), level


def as_lines(words: Iterable[str]) -> str:
    return "".join(f"{word}\n" for word in words)


def as_comma_list(words: Iterable[str]) -> str:
    """skribbl knows no quotes, so a comma inside a phrase has to go."""
    return ",".join(tidy(word.replace(",", " ")) for word in words)
