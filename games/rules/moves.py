"""A move, and what is left of a list of moves once its undos are taken into account."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, TypeGuard

from .phrases import RuleError, gettext_noop

FORMAT = 1
UNDO = "undo"
# Notes are stored among the moves, but change no score. They record an entry that waits for the
# scorekeeper, the declining of one, and a seat that changed phones while it held a secret.
HOLD, DECLINE, SEAT_MOVED = NOTES = ("hold", "decline", "seat_moved")


class Origin(StrEnum):
    KEEPER = "keeper"
    PLAYER = "player"  # on the player's own phone
    PROXY = "proxy"  # a player's act, entered on the scorekeeper's device
    SITE = "site"


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


@dataclass(frozen=True)
class Move:
    """One recorded act. `round` counts from 0, and `at` is the server's clock in seconds."""

    kind: str
    round: int = 0
    data: Mapping[str, Any] = field(default_factory=dict)
    at: float = 0.0
    origin: Origin = Origin.KEEPER

    @property
    def allowed(self) -> bool:
        """Whether the move came late and the scorekeeper let it count. No deadline then applies."""
        return "allows" in self.data

    def seat(self, key: str, players: Collection[int]) -> int:
        return playing(self.data[key], players)

    def seats(self, key: str, players: Collection[int]) -> tuple[int, ...]:
        return tuple(playing(seat, players) for seat in self.data[key])


def playing(seat: object, players: Collection[int]) -> int:
    if not is_whole(seat) or seat not in players:
        raise RuleError("not_playing", gettext_noop("That player is not in this round."))
    return seat


def unknown(move: Move) -> RuleError:
    return RuleError(
        "unknown_move", gettext_noop("This game has no move “%(kind)s”."), kind=move.kind
    )


def standing(moves: Iterable[Move]) -> list[Move]:
    return list(standing_by_number(moves).values())


def standing_by_number(moves: Iterable[Move]) -> dict[int, Move]:
    """An undo takes back a person's last move, with whatever the site added after it."""
    kept: dict[int, Move] = {}
    for number, move in enumerate(moves, 1):
        if move.kind != UNDO:
            kept[number] = move
            continue
        if all(each.origin == Origin.SITE for each in kept.values()):
            raise RuleError("nothing_to_undo", gettext_noop("There is nothing to undo."))
        while kept.popitem()[1].origin == Origin.SITE:
            pass
    return kept


def without(moves: Iterable[Move], unwanted: Callable[[Move], bool]) -> list[Move]:
    """Leave out the unwanted moves, and the undos that took them back."""
    kept: list[Move] = []
    undoable: list[bool] = []
    for move in moves:
        wanted = undoable.pop() if move.kind == UNDO else not unwanted(move)
        if move.kind != UNDO and move.origin != Origin.SITE:
            undoable.append(wanted)
        if wanted:
            kept.append(move)
    return kept
