"""Counted sessions as plain values: what every figure is computed from."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from itertools import groupby
from uuid import UUID

from games.models import Seat
from games.models.session import GameSessionQuerySet

FULL_PLACING = 10


@dataclass(frozen=True)
class Side:
    """A player, a team, or two who share a seat. A nameless seat has no players."""

    players: tuple[int, ...]
    rank: int
    won: bool
    score: Decimal | None


@dataclass(frozen=True)
class Outcome:
    uuid: UUID
    game_id: int
    night_id: int
    date: date
    size: int
    sides: tuple[Side, ...]
    cooperative: bool
    partial: bool
    sets_records: bool

    @property
    def contested(self) -> bool:
        """Not co-operative, solo or winnerless, which are reported apart."""
        return not self.cooperative and len(self.sides) > 1 and any(s.won for s in self.sides)

    @property
    def chance(self) -> float:
        return sum(side.won for side in self.sides) / len(self.sides)

    def placing(self, side: Side) -> float:
        """The share of opponents left behind, so that it is worth the same at any table."""
        behind = sum(other.rank > side.rank for other in self.sides)
        level = sum(other.rank == side.rank for other in self.sides) - 1
        return FULL_PLACING * (behind + level / 2) / max(1, len(self.sides) - 1)

    def people(self) -> Iterator[tuple[int, Side]]:
        return ((player, side) for side in self.sides for player in side.players)

    def side_of(self, player_id: int) -> Side:
        return next(side for side in self.sides if player_id in side.players)


SESSION = ("uuid", "game_id", "night_id", "night__date", "cooperative", "partial")
FIELDS = (
    *(f"session__{name}" for name in (*SESSION, "ended_early", "standard_rules")),
    *("index", "team", "player_id", "partner_id", "rank", "is_winner", "score"),
)


def outcomes(sessions: GameSessionQuerySet) -> list[Outcome]:
    """In the order of play, with one query."""
    seats = Seat.objects.filter(session__in=sessions.counted().order_by(), took_part=True)
    order = (
        "session__night__date",
        "session__night_id",
        "session__position",
        "session_id",
        "index",
    )
    found = []
    for head, rows in groupby(seats.order_by(*order).values_list(*FIELDS), lambda row: row[:8]):
        uuid, game, night, day, cooperative, partial, ended_early, standard = head
        sides: dict[object, Side] = {}
        size = 0
        for index, team, player, partner, rank, won, score in (row[8:] for row in rows):
            mates = sides[team].players if team in sides else ()
            players = (*mates, *filter(None, (player, partner)))
            sides[team or index] = Side(players, rank or (1 if won else 2), won, score)
            size += 2 if partner else 1
        records = standard and not (partial or ended_early)
        found.append(
            Outcome(
                uuid, game, night, day, size, tuple(sides.values()), cooperative, partial, records
            )
        )
    return found
