"""The texts in an xls file, which run on from one record into the next."""

import struct
from collections.abc import Iterable

from .limits import damaged

WIDE, HAS_READINGS, HAS_RUNS = 1, 4, 8


class Strings:
    def __init__(self, records: Iterable[bytes]) -> None:
        self.records = iter(records)
        self.data, self.place = next(self.records), 0

    def number(self, form: str) -> int:
        return int(struct.unpack(form, self.take(struct.calcsize(form)))[0])

    def take(self, count: int) -> bytes:
        pieces = []
        while count:
            if self.place == len(self.data):
                self._next_record()
            pieces.append(self.data[self.place : self.place + count])
            self.place += len(pieces[-1])
            count -= len(pieces[-1])
        return b"".join(pieces)

    def text(self, length_form: str = "<H") -> str:
        left, flags = self.number(length_form), self.number("B")
        extra = 4 * self.number("<H") if flags & HAS_RUNS else 0
        extra += self.number("<I") if flags & HAS_READINGS else 0
        pieces = []
        while left:
            if self.place == len(self.data):
                # Each record says anew whether a character takes one byte or two.
                self._next_record()
                flags = self.number("B")
            width = 2 if flags & WIDE else 1
            piece = self.take(min(left * width, len(self.data) - self.place))
            if len(piece) % width:
                raise damaged()
            pieces.append(piece if flags & WIDE else piece.decode("latin-1").encode("utf-16-le"))
            left -= len(piece) // width
        self.take(extra)
        return b"".join(pieces).decode("utf-16-le", "replace")

    def _next_record(self) -> None:
        if (data := next(self.records, None)) is None:
            raise damaged()
        self.data, self.place = data, 0
