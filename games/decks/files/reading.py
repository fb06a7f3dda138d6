"""What every reader takes and gives."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, NamedTuple, TypeVar

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from config.common.files import limits, tables
from config.common.files.decoding import decode

T = TypeVar("T")


@dataclass(frozen=True)
class Source:
    content: bytes
    name: str = ""
    language: str = ""
    shape: str = ""  # "lines", "commas" or "table", where the guess was wrong
    column: int | None = None  # from 1
    header_row: int | None = None  # a line, or 0 for none
    roles: tuple[str, ...] = ()  # of each column; "" leaves one to the guess
    levels: Mapping[str, int | None] = field(default_factory=dict)  # by their folded names
    keep_marks: bool = False  # numbers or bullets in front of the words

    def text(self, notes: list[str]) -> str:
        return tables.without_comments(self.whole_text(notes))

    def whole_text(self, notes: list[str]) -> str:
        limits.check_size(len(self.content))
        return decode(self.content, self.language, notes)

    def sheet(self, notes: list[str]) -> list[tables.Row] | None:
        if not limits.is_workbook(self.content):
            return None
        limits.check_size(len(self.content))
        return tables.xlsx_rows(self.content, notes)


class LeftOut(NamedTuple):
    """What the file holds beside its entries. The text is apart, as it may have to stay unseen."""

    cause: str
    text: str

    def __str__(self) -> str:
        return f"{self.cause} {self.text}"


class Column(NamedTuple):
    number: int  # from 1
    title: str
    examples: list[str]
    guess: str
    role: str


@dataclass
class Reading(Generic[T]):
    entries: list[T] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    # What an editor needs to correct the reading of a word list.
    first_rows: list[tables.Row] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    levels: dict[str, int | None] = field(default_factory=dict)  # as guessed, by their spelling
    has_marks: bool = False

    def text_of(self, source: Source) -> str:
        """The source's text without its comments, which are listed."""
        whole = source.whole_text(self.notes)
        text, cause = tables.without_comments(whole), _("A comment.")
        for row in tables.comments(whole):
            self.leave_out(row, cause)
        return text

    def leave_out(self, row: tables.Row, cause: str) -> None:
        self.left_out.append(LeftOut(limits.at_line(row.line, cause), excerpt(row.filled)))

    @contextmanager
    def line(self, number: int) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            self.refused.append(limits.at_line(number, " ".join(error.messages)))


def excerpt(cells: list[str], most: int = 5, length: int = 100) -> str:
    shown = [cell if len(cell) <= length else f"{cell[:length]}…" for cell in cells[:most]]
    return " · ".join(shown + ["…"] * (len(cells) > most))
