"""Word lists in JSON: a list of strings, a list of objects, or an object of lists."""

import json
import re
from itertools import zip_longest
from typing import Any

from django.utils.translation import gettext as _

from config.common.files import limits
from config.common.files.limits import BadFileError
from config.common.files.tables import Row
from config.common.text import tidy

from .reading import Reading

START = re.compile(r"""(?:\s*+//.*+)*+\s*+(\[\s*+(["'{]|\]\s*+$)|\{\s*+")""")
COMMENT = re.compile(r"[ \t]*//")
VALUE = re.compile(r'"(?:[^"\\]++|\\.)*+"|[^\s,\[\]]++')


def is_json(text: str) -> bool:
    return bool(START.match(text))


def without_comments(text: str, reading: Reading[Any]) -> str:
    """JSON has none, but people and programs write them all the same."""
    lines, cause = text.split("\n"), _("A comment.")
    for number, line in enumerate(lines):
        if COMMENT.match(line):
            reading.leave_out(Row(number + 1, [line.strip()]), cause)
            lines[number] = ""
    return "\n".join(lines)


def _loaded(text: str) -> Any:
    limits.check_count(max(map(text.count, ",[{")))
    try:
        return json.loads(text, parse_int=str, parse_float=str, parse_constant=str)
    except json.JSONDecodeError as error:
        cause = _("The JSON is damaged. Correct it, or choose how to read the file.")
        raise BadFileError(limits.at_line(error.lineno, cause)) from error
    except RecursionError as error:
        raise _no_word_list() from error


def _no_word_list() -> BadFileError:
    return BadFileError(_("This JSON file is no list of words."))


def strings(text: str) -> list[tuple[int, str]] | None:
    """Each word of a plain list, after its line. None for a document of another shape."""
    document = _loaded(text)
    if not isinstance(document, list) or any(isinstance(each, dict) for each in document):
        return None
    words, line, start = [], 1, 0
    for word, place in zip(list(map(_text, document)), VALUE.finditer(text), strict=True):
        line += text.count("\n", start, place.start())
        start = place.start()
        words.append((line, word))
    return words


def table(text: str) -> list[Row]:
    """The keys make the first row. Rows are numbered in place of lines."""
    document = _loaded(text)
    if isinstance(document, dict) and len(document) == 1:
        (inner,) = document.values()
        document = inner if _are_objects(inner) else document
    if _are_objects(document):
        keys = list(dict.fromkeys(key for each in document for key in each))
        _check_size(len(document), keys)
        body = [[each.get(key) for key in keys] for each in document]
    elif isinstance(document, dict) and all(isinstance(v, list) for v in document.values()):
        keys = list(document)
        _check_size(max(map(len, document.values())), keys)
        body = list(map(list, zip_longest(*document.values())))
    else:
        raise _no_word_list()
    rows = (Row(n, [tidy(_text(v)) for v in cells]) for n, cells in enumerate([keys, *body], 1))
    return [row for row in rows if row.filled]


def _are_objects(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _check_size(rows: int, keys: list[str]) -> None:
    limits.check_width(len(keys))
    limits.check_cells(rows * len(keys), 0)


def _text(value: object) -> str:
    if isinstance(value, list | dict):
        raise _no_word_list()
    return "" if value is None else str(value)
