"""What the rules have to say. Phrases name seats; the caller supplies names and a language."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

Points = int | Decimal
SEAT_PLACEHOLDERS = ("player", "other")


def gettext_noop(text: str) -> str:
    """Mark a text for the message catalogue without needing Django."""
    return text


@dataclass(frozen=True)
class Phrase:
    text: str
    values: Mapping[str, object] = field(default_factory=dict)

    def say(self, names: Sequence[str], translate: Callable[[str], str] = str) -> str:
        values = dict(self.values)
        for key, value in self.values.items():
            if isinstance(value, int):
                spelled = str(value).replace("-", "−")
                values[key] = names[value] if key in SEAT_PLACEHOLDERS else spelled
        return translate(self.text) % values


@dataclass(frozen=True)
class Reason:
    """One part of a score."""

    points: Points
    phrase: Phrase


def reason(points: Points, text: str, **values: object) -> Reason:
    return Reason(points, Phrase(text, values))


class RuleError(Exception):
    """A refused move. `code` names the rule, and `field` the part of the sheet at fault."""

    def __init__(self, code: str, text: str, *, field: str = "", **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.field = field
        self.phrase = Phrase(text, values)
