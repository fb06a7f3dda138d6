"""What the readers of xlsx, xls and ods files have in common."""

from collections.abc import Iterator
from typing import Protocol

# Each row that has values: its line, and its values by column, counted from 0.
Lines = Iterator[tuple[int, dict[int, object]]]


class Book(Protocol):
    sheet_count: int

    def tables(self) -> Iterator[tuple[str, Lines]]:
        """Each sheet's title and rows, in the order of the tabs, hidden ones last."""
