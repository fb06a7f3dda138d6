"""Checked access to the JSON of a game record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from config.common.text import normalize

from .phrases import RuleError, gettext_noop


def spelling(name: str) -> str:
    return normalize("NFC", name)


@dataclass(frozen=True)
class Fields:
    """A JSON value that knows its path, so that an error can name it. Null counts as empty."""

    value: Any
    path: str
    names: Sequence[str] = ()

    def __getitem__(self, key: str) -> "Fields":
        return self._child(self.mapping().get(key), key)

    def __bool__(self) -> bool:
        return self.value is not None

    def mapping(self) -> dict[str, Any]:
        if self and not isinstance(self.value, dict):
            raise self.malformed(gettext_noop("“%(path)s” must be an object."))
        return self.value or {}

    def items(self) -> list["Fields"]:
        if self and not isinstance(self.value, list):
            raise self.malformed(gettext_noop("“%(path)s” must be a list."))
        return [self._child(item, str(n)) for n, item in enumerate(self.value or [], 1)]

    def text(self) -> str:
        if not isinstance(self.value, str):
            raise self.malformed(gettext_noop("“%(path)s” must be text."))
        return self.value

    def seat(self) -> int:
        name = spelling(self.text())
        for seat, known in enumerate(self.names):
            if spelling(known) == name:
                return seat
        raise RuleError(
            "unknown_player",
            gettext_noop("“%(path)s” names %(name)s, who is not one of the players."),
            path=self.path,
            name=name,
        )

    def seats(self) -> list[int]:
        return [item.seat() for item in self.items()]

    def by_seat(self) -> Iterator[tuple[int, "Fields"]]:
        for name in self.mapping():
            yield Fields(name, self.path, self.names).seat(), self[name]

    def malformed(self, text: str) -> RuleError:
        return RuleError("malformed", text, path=self.path)

    def _child(self, value: Any, key: str) -> "Fields":
        return Fields(value, f"{self.path}.{key}" if self.path else key, self.names)
