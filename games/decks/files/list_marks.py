"""Numbers and bullets in front of a list's words."""

import re
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from .reading import Reading, Source

BULLETS = "•◦▪‣●·\uf0b7"  # The last is Word's.
BULLET = re.compile(rf"\s*+([-*+–—]\s|[{BULLETS}])\s*+(?:\[[ xX]\]\s++)?(?=\S)")
NUMBER = re.compile(r"\s*+\(?(\d{1,6})(?:[.):]\)?(?!\d)|\s++[-–]\s)\s*+(?=\S)")
BARE_NUMBER = re.compile(r"\s*+(\d{1,6})\s++(?=\S)")


def marked_like(words: Sequence[str]) -> re.Pattern[str] | None:
    """The list's kind of mark. One "1. FC Köln" or "7 dwarfs" is none: most words need it."""
    for pattern in (BULLET, NUMBER, BARE_NUMBER):
        marks = [mark[1] for word in words if (mark := pattern.match(word))]
        if len(marks) < 2 or 2 * len(marks) <= sum(map(bool, words)):
            continue
        if pattern is BULLET or _are_counting(list(map(int, marks)), pattern is BARE_NUMBER):
            return pattern
    return None


def _are_counting(numbers: list[int], strictly: bool) -> bool:
    if strictly:
        return len(numbers) > 2 and numbers == list(range(1, len(numbers) + 1))
    present = set(numbers)
    return 2 * sum(n + 1 in present or n - 1 in present for n in numbers) >= len(numbers)


def unmarked(words: list[str], source: Source, reading: Reading[Any]) -> list[str]:
    pattern = marked_like(words)
    reading.has_marks = pattern is not None
    if pattern is None or source.keep_marks:
        return words
    reading.notes.append(_("Numbers or bullets in front of the words were taken off."))
    return [word[mark.end() :] if (mark := pattern.match(word)) else word for word in words]
