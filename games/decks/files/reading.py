"""What every reader takes and gives."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from django.core.exceptions import ValidationError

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

    def text(self, notes: list[str]) -> str:
        limits.check_size(len(self.content))
        return tables.without_comments(decode(self.content, self.language, notes))

    def sheet(self, notes: list[str]) -> list[tables.Row] | None:
        if not limits.is_archive(self.content):
            return None
        limits.check_size(len(self.content))
        return tables.xlsx_rows(self.content, notes)


@dataclass
class Reading(Generic[T]):
    entries: list[T] = field(default_factory=list)
    refused: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @contextmanager
    def line(self, number: int) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            self.refused.append(limits.at_line(number, " ".join(error.messages)))
