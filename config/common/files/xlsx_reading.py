"""The values in an xlsx file. Empty cells cost nothing, however far apart the others stand.

openpyxl's reader fills the gaps, and builds whole rows and style sheets before it can be stopped.
Only its knowledge of dates is used here.
"""

import posixpath
import re
from collections.abc import Iterator
from itertools import islice
from string import digits
from zipfile import ZipFile

from openpyxl.utils import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_ISO8601

from . import limits, number_formats
from .workbooks import Lines
from .xml_parts import elements

MOST_LISTED = 10_000  # sheets, links between parts, or number formats
TEXT_TYPES = ("str", "inlineStr")  # Only a formula that gives text can give an empty value.
ESCAPED_UNDERSCORE = re.compile("_x005F(?=_)")


class Workbook:
    def __init__(self, archive: ZipFile) -> None:
        self.archive, self.paths = archive, set(archive.namelist())
        main = _path_of("officeDocument", self._links(""), "xl/workbook.xml")
        links = self._links(main)
        self.epoch = WINDOWS_EPOCH
        shown: dict[str, str] = {}
        hidden: dict[str, str] = {}
        for name, attributes in self._listed(main, "sheet", "workbookPr"):
            if attributes.get("date1904") in ("1", "true"):
                self.epoch = MAC_EPOCH
            if name == "sheet":
                link = next((value for key, value in attributes.items() if key[-3:] == ":id"), "")
                kind, path = links.get(link, ("", ""))
                if kind != "chartsheet" and path in self.paths:
                    is_shown = attributes.get("state", "visible") == "visible"
                    (shown if is_shown else hidden).setdefault(path, attributes["name"])
        self.sheets = shown | hidden  # Titles by path, in the order of the tabs, hidden ones last.
        self.strings = self._strings(_path_of("sharedStrings", links, "xl/sharedStrings.xml"))
        self.styles = self._styles(_path_of("styles", links, "xl/styles.xml"))
        self.sheet_count = len(self.sheets)

    def tables(self) -> Iterator[tuple[str, Lines]]:
        return ((title, self.cells(path)) for path, title in self.sheets.items())

    def cells(self, path: str) -> Lines:
        self._count_rows(path)
        line, column, text = 0, 0, ""
        is_formula, is_stored, uncalculated = False, False, 0
        values: dict[int, object] = {}
        for parent, name, attributes, content in elements(self.archive, path):
            if name == "c":
                place = attributes.get("r")
                column = column_index_from_string(place.rstrip(digits)) if place else column + 1
                if text and not text.isspace():
                    limits.check_width(column)
                    values[column - 1] = self._value(text, attributes)
                elif is_formula and not (is_stored and attributes.get("t") in TEXT_TYPES):
                    uncalculated = uncalculated or column
                text, is_formula, is_stored = "", False, False
            elif name == "f" and parent == "c":
                is_formula = True
            elif name == "v" and parent == "c":
                text, is_stored = content, True
            elif name == "t" and parent in ("is", "r"):
                text, is_stored = _longer(text, content), True
            elif name == "row":
                line = int(float(attributes.get("r", line + 1)))
                if uncalculated:
                    raise limits.formula_without_value(line, uncalculated)
                if values:
                    yield line, values
                column, values = 0, {}

    def _count_rows(self, path: str) -> None:
        """Searching is far quicker than parsing, and finds most of the rows that end in a value."""
        count = 0
        with self.archive.open(path) as part:
            while piece := part.read(limits.MB):
                count += piece.count(b"</v></c></row>") - piece.count(b"<v></v></c></row>")
                count += piece.count(b"</is></c></row>") - piece.count(b"<t></t></is></c></row>")
                limits.check_count(count)

    def _value(self, text: str, attributes: dict[str, str]) -> object:
        match attributes.get("t", "n"):
            case "n":
                return self._number(text, int(attributes.get("s") or 0))
            case "s":
                return self.strings[int(text)]
            case "b":
                return bool(int(text))
            case "d":
                return from_ISO8601(text)
        return text

    def _number(self, text: str, style: int) -> object:
        number = float(text) if "." in text or "e" in text or "E" in text else int(text)
        return number_formats.value_of(number, self.styles, style, self.epoch)

    def _listed(self, path: str, *names: str) -> list[tuple[str, dict[str, str]]]:
        found = (each[1:3] for each in elements(self.archive, path) if each[1] in names)
        listed = list(islice(found, MOST_LISTED + 1))
        if len(listed) > MOST_LISTED:
            raise limits.damaged()
        return listed

    def _links(self, path: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that this one refers to, by the link's id."""
        folder, name = posixpath.split(path)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        links = self._listed(listing, "Relationship") if listing in self.paths else []
        return {
            link["Id"]: (
                link["Type"].rpartition("/")[2],
                posixpath.normpath(posixpath.join(folder, link["Target"])).lstrip("/"),
            )
            for _name, link in links
        }

    def _strings(self, path: str) -> list[str]:
        strings: list[str] = []
        text, length = "", 0
        for parent, name, _, content in elements(self.archive, path) if path in self.paths else ():
            if name == "t" and parent in ("si", "r"):
                text = _longer(text, content)
            elif name == "si":
                strings.append(text)
                text, length = "", length + len(text)
                limits.check_cells(len(strings), length)
        return strings

    def _styles(self, path: str) -> bytearray:
        """What a number means in each style."""
        kinds = number_formats.builtin_kinds()
        styles = bytearray()
        for parent, name, about, _ in elements(self.archive, path) if path in self.paths else ():
            if (parent, name) == ("numFmts", "numFmt"):
                kinds[about["numFmtId"]] = number_formats.kind_of(about["formatCode"])
                if len(kinds) > MOST_LISTED:
                    raise limits.damaged()
            elif (parent, name) == ("cellXfs", "xf"):
                styles.append(kinds.get(about.get("numFmtId", ""), number_formats.NUMBER))
            elif name == "cellXfs":
                break
        return styles


def _path_of(wanted: str, links: dict[str, tuple[str, str]], usual: str) -> str:
    return next((path for kind, path in links.values() if kind == wanted), usual)


def _longer(text: str, piece: str) -> str:
    """A cell's text comes in several pieces where its formatting changes."""
    limits.check_cell_length(len(text) + len(piece))
    return text + (ESCAPED_UNDERSCORE.sub("", piece) if "_x" in piece else piece)
