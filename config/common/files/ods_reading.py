"""The values in an ods file. A repeat count is checked before anything is repeated."""

from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import groupby
from zipfile import ZipFile

from django.utils.dateparse import parse_duration

from . import limits
from .workbooks import Lines
from .xml_parts import END, START, Event, events

MEDIA_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
CELLS = ("table-cell", "covered-table-cell")
SPACES = {"s": " ", "tab": " ", "line-break": " ", "p": " "}
MOST_HIDDEN_STYLES = 10_000


def is_ods(archive: ZipFile) -> bool:
    if "mimetype" not in archive.namelist():
        return False
    with archive.open("mimetype") as part:
        return part.read(len(MEDIA_TYPE)) == MEDIA_TYPE


class OdsBook:
    def __init__(self, archive: ZipFile) -> None:
        self.archive = archive
        self.sheet_count = 0  # so far, as all sheets are in one part

    def tables(self) -> Iterator[tuple[str, Lines]]:
        for hidden in (False, True):
            for title, rows in groupby(self._rows(hidden), key=lambda row: row[0]):
                yield title, (row[1:] for row in rows)

    def _rows(self, hidden: bool) -> Iterator[tuple[str, int, dict[int, object]]]:
        """The filled rows of the hidden sheets, or of the others."""
        stream = events(self.archive, "content.xml")
        hidden_styles: set[str] = set()
        style, title, line, is_wanted, self.sheet_count = "", "", 1, False, 0
        for kind, name, about in stream:
            if kind != START:
                continue
            if name == "style":
                style = about.get("style:name", "")
            elif name == "table-properties" and about.get("table:display") == "false":
                hidden_styles.add(style)
                if len(hidden_styles) > MOST_HIDDEN_STYLES:
                    raise limits.damaged()
            elif name == "table":
                title, line = about.get("table:name", ""), 1
                is_wanted = (about.get("table:style-name") in hidden_styles) == hidden
                self.sheet_count += 1
            elif name == "table-row" and is_wanted:
                repeats = _count(about, "table:number-rows-repeated")
                if values := _row(stream, line):
                    limits.check_count(repeats)
                    limits.check_cells(repeats * len(values), 0)
                    yield from ((title, line + n, values) for n in range(repeats))
                line += repeats


def _count(about: dict[str, str], name: str) -> int:
    if (count := int(about.get(name, 1))) < 1:
        raise limits.damaged()
    return count


def _row(stream: Iterator[Event], line: int) -> dict[int, object]:
    values: dict[int, object] = {}
    column = length = 0
    for kind, name, about in stream:
        if kind == END and name == "table-row":
            break
        if kind == START and name in CELLS:
            repeats = _count(about, "table:number-columns-repeated")
            text = _text(stream)
            if text is None and "table:formula" in about and "office:value-type" not in about:
                raise limits.formula_without_value(line, column + 1)
            if (value := _value(about, text or "")) != "":
                length += repeats * len(text or "")
                limits.check_width(column + repeats)
                limits.check_cells(0, length)
                values |= dict.fromkeys(range(column, column + repeats), value)
            column += repeats
    return values


def _text(stream: Iterator[Event]) -> str | None:
    """A cell's paragraphs, if it has any. Comments and drawings have their own, which stay out."""
    text, depth, in_paragraph = None, 0, False
    for kind, content, _about in stream:
        if kind == END:
            depth -= 1
            if depth < 0:
                break
            in_paragraph = in_paragraph and depth > 0
            continue
        if kind == START:
            depth += 1
            in_paragraph = in_paragraph or (depth == 1 and content == "p")
        if in_paragraph:
            # Runs of spaces are tidied anyway, so their counts are not needed.
            text = (text or "") + (SPACES.get(content, "") if kind == START else content)
            limits.check_cell_length(len(text) - 1)
    return text and text.strip()


def _value(about: dict[str, str], text: str) -> object:
    match about.get("office:value-type"):
        case _ if about.get("calcext:value-type") == "error":
            return text
        case "float" | "percentage" | "currency" if "office:value" in about:
            number = float(about["office:value"])
            return int(number) if number.is_integer() else number
        case "date":
            return datetime.fromisoformat(about["office:date-value"])
        case "time":
            return _time(parse_duration(about["office:time-value"])) or text
        case "boolean":
            return about["office:boolean-value"] == "true"
    stated = about.get("office:string-value", "")
    limits.check_cell_length(len(stated))
    return text or stated


def _time(span: timedelta | None) -> time | timedelta | None:
    if span is None or span.days:
        return span
    return time(span.seconds // 3600, span.seconds // 60 % 60, span.seconds % 60)
