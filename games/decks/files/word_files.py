"""Word lists: one a line, between commas, in quotes, as JSON, or in a table."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from django.conf.locale import LANG_INFO
from django.utils.translation import gettext as _

from config.common.files import limits, tables
from config.common.files.tables import Row
from config.common.text import tidy

from ..words import checked
from . import headers, list_marks, word_headers, word_json
from .reading import Reading, Source
from .word_tables import WordEntry as WordEntry
from .word_tables import read_table

CLOSING = {'"': '"', "“": "”", "„": "“”", "«": "»"}
PHRASE = "|".join(f"{opening}[^{closing}]*[{closing}]" for opening, closing in CLOSING.items())
PHRASES_ONLY = re.compile(rf"(?:(?:{PHRASE})[\s,;]*+)++")
# These are everyday words as well as language codes.
ALSO_WORDS = re.compile("it|no|be|he|hi|my|da|ja|el|es|te|eu|et|is|ne")
TABLE_FILES = (".csv", ".tsv", ".xlsx")
COMMAS_IN_A_PHRASE = 3  # at most
COLUMNS_WITHOUT_HEADER = 50  # at most; longer lines are a wrapped list


def read_words(source: Source) -> Reading[WordEntry]:
    reading: Reading[WordEntry] = Reading()
    if (rows := source.sheet(reading.notes)) is not None:
        read_table(_without_language_code(rows, source, reading), source, reading)
        return reading
    text = reading.text_of(source)
    if source.shape or not word_json.is_json(text):
        _read_text(text, source, reading)
        return reading
    text = word_json.without_comments(text, reading)
    if (words := word_json.strings(text)) is not None:
        _add(words, source, reading)
    else:
        read_table(word_json.table(text), source, reading)
    return reading


def _read_text(text: str, source: Source, reading: Reading[WordEntry]) -> None:
    every = [Row(n, [line]) for n, raw in enumerate(text.split("\n"), 1) if (line := raw.strip())]
    lines = _without_language_code(every, source, reading)
    if len(lines) < len(every):
        text = text.replace(every[0].cells[0], "", 1)
    separator = tables.separator_of(text)
    shape = "table" if source.column else source.shape
    if not shape and (source.header_row is not None or any(source.roles)):
        shape = "table"
    shape = shape or _shape(separator, lines, source)
    if shape == "table":
        read_table(tables.csv_table(text, separator or _header_separator(lines)), source, reading)
    elif shape == "commas":
        limits.check_count(text.count(separator or ","))
        rows = tables.csv_rows(text, separator or ",")
        _add(((row.line, cell) for row in rows for cell in row.cells), source, reading)
    else:
        words = ((row.line, word) for row in lines for word in _phrases(row.cells[0]))
        _add(words, source, reading)


def _without_language_code(
    rows: list[Row], source: Source, reading: Reading[WordEntry]
) -> list[Row]:
    if len(rows) < 2 or len(rows[0].filled) > 1 or source.header_row == rows[0].line:
        return rows
    if not _is_language_code(rows[0].filled[0], source.language):
        return rows
    reading.leave_out(rows[0], _("A language code."))
    return rows[1:]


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


def _cells(lines: Sequence[Row], separator: str) -> list[Row]:
    return [
        Row(row.line, [cell.strip(' "') for cell in _split(row.cells[0], separator)])
        for row in lines
    ]


def _header_separator(lines: Sequence[Row]) -> str:
    """Where few rows have a second cell, only the header shows the separator."""
    for sign in tables.SEPARATORS:
        rows = _cells(lines[: headers.TITLE_ROWS], sign)
        position = word_headers.named_header(rows)
        if position is not None and len(rows[position].cells) > 1:
            return sign
    return "\t"


def _shape(separator: str | None, lines: Sequence[Row], source: Source) -> str:
    is_table_file = source.name.lower().endswith(TABLE_FILES)
    sample = [row.cells[0] for row in lines[: tables.SAMPLE_LINES]]
    if len(lines) == 1:
        named = set(map(headers.meaning, _split(sample[0], separator)))
        only_a_header = named >= {"word", "theme", "level"}
        return "table" if only_a_header else "commas" if separator else "lines"
    if separator is None:
        if _header_separator(lines) != "\t":
            return "table"
        if _is_mostly_a_comma_list(sample):
            return "commas"
        return "table" if is_table_file and not any('" "' in line for line in sample) else "lines"
    rows = _cells(lines[: tables.SAMPLE_LINES], separator)
    if word_headers.find(rows) is not None or word_headers.is_numbers(rows[1:], 0):
        return "table"
    widths = {line.count(separator) + 1 for line in sample}
    if max(widths) > COLUMNS_WITHOUT_HEADER and not is_table_file:
        return "commas"
    if separator != "," or is_table_file:
        return "table"
    # Commas on most lines: a wrapped list, a table, or phrases.
    if any(line.endswith(",") for line in sample[:-1]) or (max(widths) > 3 and len(widths) > 1):
        return "commas"
    if any(", " in line for line in sample):
        return "commas" if min(widths) > 2 and not list_marks.marked_like(sample) else "lines"
    return "table"


def _is_mostly_a_comma_list(lines: Sequence[str]) -> bool:
    """A long line of words between commas, with a title or a few stragglers."""
    most = max((line.count(",") for line in lines if line[0] not in CLOSING), default=0)
    return most > max(COMMAS_IN_A_PHRASE, len(lines))


def _phrases(line: str) -> Iterable[str]:
    if line[0] not in CLOSING or not PHRASES_ONLY.fullmatch(line):
        return [line]
    if '""' in line[1:-1]:
        return [line.rstrip(",; ")[1:-1].replace('""', '"')]
    return (phrase[0][1:-1] for phrase in re.finditer(PHRASE, line))


def _add(found: Iterable[tuple[int, str]], source: Source, reading: Reading[WordEntry]) -> None:
    words = list(islice(found, limits.ROWS + 1))
    limits.check_count(len(words))
    texts = list_marks.unmarked([word for _line, word in words], source, reading)
    for (line, _marked), word in zip(words, texts, strict=True):
        with reading.line(line):
            if text := checked(word):
                reading.entries.append(WordEntry(text))


def as_lines(words: Iterable[str]) -> str:
    return "".join(f"{word}\n" for word in words)


def as_comma_list(words: Iterable[str]) -> str:
    """skribbl knows no quotes, so a comma inside a phrase has to go."""
    return ",".join(tidy(word.replace(",", " ")) for word in words)
