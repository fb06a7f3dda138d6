from typing import NamedTuple


class Fact(NamedTuple):
    """A statistic of a game: `hits` out of `tries`, for a seat, a pair of seats or a label."""

    kind: str
    hits: int
    tries: int
    seat: int | None = None
    other: int | None = None
    label: str = ""


GUESS, SHEEP, MATERIAL, SUBJECT = "guess", "sheep", "material", "subject"
