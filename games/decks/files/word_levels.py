"""A word list's difficulties, on our scale of 1 to 4 or on another."""

import re
from collections.abc import Iterable

from django.core.exceptions import ValidationError

from config.common.text import fold

from . import headers

NUMBER = re.compile(r"\d{1,3}([.,]\d+)?")
SCHOOL_LEVEL = re.compile(r"[abc][12]")
FILLERS = ("word", "level")


def _without_fillers(name: str) -> str:
    """`Easy words` is `easy`, and `Level 2` is `2`."""
    parts = fold(name[: headers.LONGEST]).split()
    return " ".join(part for part in parts if headers.MEANINGS.get(part) not in FILLERS)


def _level(name: str) -> int | None:
    try:
        return headers.level(_without_fillers(name))
    except ValidationError:
        return None


def is_level(title: str) -> bool:
    """Whether a column's title names one level. A bare number is too likely to be data."""
    name = _without_fillers(title)
    if NUMBER.fullmatch(name):
        return headers.meaning(title) == "level"
    return bool(_level(name) or SCHOOL_LEVEL.fullmatch(name))


def guess(names: Iterable[str]) -> dict[str, int | None]:
    """The level of each name, under its first spelling. Where there is a 9, a 4 is not our 4."""
    spellings: dict[str, str] = {}
    for name in dict.fromkeys(names):
        spellings.setdefault(fold(name), name)
    levels = {name: _level(name) for name in spellings.values()}
    numbers = [name for name in levels if NUMBER.fullmatch(_without_fillers(name))]
    if not all(levels[name] for name in numbers):
        levels |= dict.fromkeys(numbers)
    return dict(sorted(levels.items(), key=lambda item: (item[1] or 9, len(item[0]), item[0])))
