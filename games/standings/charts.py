"""Line charts as coordinates. The template draws them, and gives the same figures as text."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

LEFT, RIGHT, TOP, BOTTOM = 38, 300, 14, 166
LABEL_GAP = 17
Number = int | Decimal


@dataclass
class Line:
    who: Any
    points: str
    label_y: int


def lines(series: Sequence[tuple[Any, Sequence[Number]]]) -> dict[str, Any]:
    every = [value for _, values in series for value in values]
    low, high = min(every), max(every)

    def y(value: Number) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * float(value - low) / float(high - low or 1))

    drawn: list[Line] = []
    for who, values in sorted(series, key=lambda each: -each[1][-1]):
        step = (RIGHT - LEFT) / max(1, len(values) - 1)
        points = " ".join(f"{LEFT + n * step:.1f},{y(value)}" for n, value in enumerate(values))
        below_the_last = drawn[-1].label_y + LABEL_GAP if drawn else 0
        drawn.append(Line(who, points, max(y(values[-1]), below_the_last)))
    return {"lines": drawn, "low": low, "high": high, "height": max(180, drawn[-1].label_y + 12)}
