"""The drawings that the site stacks in an envelope."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import cos, sin, tau
from random import Random

REACH = 9  # How far a drawing lies from the centre. A drawing is 72 wide.


@dataclass(frozen=True)
class Layer:
    picture: str
    name: str
    names: Mapping[str, Sequence[str]]  # by language: the official one, then its synonyms
    turn: int  # in quarter turns
    x: int
    y: int

    def name_in(self, language: str) -> str:
        return self.names.get(language, [self.name])[0]


def placings(count: int, chance: Random) -> list[dict[str, int]]:
    """Space the drawings evenly round a circle, because they blur if they share a centre."""
    start = chance.random()
    angles = [tau * (start + n / count) for n in range(count)]
    return [
        {"turn": chance.randrange(4), "x": round(REACH * cos(at)), "y": round(REACH * sin(at))}
        for at in angles
    ]
