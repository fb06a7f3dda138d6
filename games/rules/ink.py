"""A drawing as a list of marks. `static/js/drawing/strokes.js` reads the same.

`["line", stroke, from, [x, y, x, y, …]]` sets a stroke's coordinates from a position on, and
`["hide", [strokes]]` and `["show", [strokes]]` undo and clear. Repeating a mark changes nothing.
"""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from .moves import is_whole

SIDE = 1000
MOST_IN_A_BATCH = 4000
MOST_IN_A_DRAWING = 100_000
# Each mark costs this much besides its numbers, so that empty marks count towards the limit.
OVERHEAD = 8


def _numbers(values: object, most: int) -> bool:
    return isinstance(values, list) and all(is_whole(n) and 0 <= n <= most for n in values)


def _is_mark(mark: object) -> bool:
    match mark:
        case ["line", stroke, int(start), list(points)]:
            in_pairs = _numbers([stroke, start], 2**31) and not (start % 2 or len(points) % 2)
            return in_pairs and _numbers(points, SIDE)
        case ["hide" | "show", strokes]:
            return _numbers(strokes, 2**31)
    return False


def size(marks: object) -> int | None:
    """How much ink the marks use, or None if they are not valid marks."""
    if not isinstance(marks, list) or not marks or not all(map(_is_mark, marks)):
        return None
    return sum(OVERHEAD + len(mark[-1]) for mark in marks)


def strokes(marks: Iterable[list[Any]]) -> list[list[int]]:
    lines: dict[int, list[int]] = {}
    hidden: set[int] = set()
    for kind, *values in marks:
        if kind == "line":
            stroke, start, points = values
            lines.setdefault(stroke, [])[start : start + len(points)] = points
        elif kind == "hide":
            hidden.update(values[0])
        else:
            hidden.difference_update(values[0])
    return [points for stroke, points in lines.items() if points and stroke not in hidden]


def as_marks(lines: Iterable[object]) -> list[list[Any]]:
    return [["line", stroke, 0, points] for stroke, points in enumerate(lines)]


def svg_path(points: list[int]) -> str:
    """Draw curves through the midpoints, as the phone does."""
    pairs = list(zip(points[::2], points[1::2], strict=True))
    curves = (
        f"Q{x} {y} {(x + next_x) / 2:g} {(y + next_y) / 2:g}"
        for (x, y), (next_x, next_y) in pairwise(pairs[1:])
    )
    return f"M{pairs[0][0]} {pairs[0][1]}{''.join(curves)}L{pairs[-1][0]} {pairs[-1][1]}"
