"""Entries that wait for the scorekeeper, and guests' entries that an undo took back.

Both follow from a session's moves, so they reach open screens, exports and backups like any move.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, Self

from django.http import QueryDict

from games.rules.moves import (
    DECLINE,
    HOLD,
    SEAT_MOVED,
    UNDO,
    Move,
    Origin,
    playing,
    standing,
    standing_by_number,
)
from games.sheets.base import Sheet
from games.sheets.move_forms import MOST_SEATS, MoveForm

# These refusals mean that the entry would have been valid at another moment.
LATE = ("too_late", "game_over", "not_begun", "stale", "dealt_again")
NOT_KEPT = ("kind", "round", "key", "page", "seen", "csrfmiddlewaretoken")
MOST_FIELDS, MOST_VALUES, LONGEST_VALUE = 30, 20, 200


@dataclass(frozen=True)
class LateEntry:
    """What a page posted. It becomes a move only when the scorekeeper allows it."""

    number: int
    round: int
    kind: str
    form: type[MoveForm]
    origin: Origin
    page: str
    values: QueryDict

    @classmethod
    def from_move(cls, sheet: Sheet, move: Move) -> Self:
        data, values = move.data, QueryDict(mutable=True)
        if (form := sheet.move_form(data["kind"])) is None:
            raise ValueError(data["kind"])
        for name, texts in {**data["values"], "kind": [data["kind"]]}.items():
            values.setlist(name, [str(text) for text in texts])
        number, origin = int(data["entry"]), Origin(data["origin"])
        return cls(number, move.round, data["kind"], form, origin, str(data["page"]), values)

    def as_note(self) -> dict[str, Any]:
        posted = [(name, texts) for name, texts in self.values.lists() if name not in NOT_KEPT]
        return {
            "entry": self.number,
            "kind": self.kind,
            "origin": self.origin,
            "page": self.page,
            "values": {
                name[:LONGEST_VALUE]: [text[:LONGEST_VALUE] for text in texts[:MOST_VALUES]]
                for name, texts in posted[:MOST_FIELDS]
            },
        }

    @property
    def author(self) -> tuple[str, str]:
        """A player is identified by their seat, and a scorekeeper by their page."""
        own = self.origin == Origin.PLAYER
        return self.origin, self.values.get("seat", "") if own else self.page

    @property
    def finishes(self) -> bool:
        """Whatever its author entered next was meant for another round, and does not replace it."""
        return bool(self.values.get("finish"))

    @property
    def subject(self) -> tuple[object, ...]:
        return self.author, self.round, self.kind, *map(self.values.get, self.form.about)


def next_number(moves: Sequence[Move]) -> int:
    """The next `hold` note's position among the moves, or more if an export left moves out."""
    return 1 + max([len(moves), *(int(m.data["entry"]) for m in moves if m.kind == HOLD)])


def latest(sheet: Sheet, moves: Sequence[Move]) -> list[LateEntry]:
    """The late entries, oldest first, without those that a newer one has replaced."""
    found: dict[tuple[object, ...], LateEntry] = {}
    for entry in (LateEntry.from_move(sheet, move) for move in moves if move.kind == HOLD):
        found.pop(entry.subject, None)
        found[(entry.number,) if entry.finishes else entry.subject] = entry
    return list(found.values())


def verdicts(moves: Sequence[Move]) -> dict[int, Move]:
    """The move that settled each late entry. An undo of it lets the entry wait again."""
    settled = {}
    for move in standing(moves):
        if move.allowed:
            settled[int(move.data["allows"])] = move
        elif move.kind == DECLINE:
            settled |= dict.fromkeys(map(int, move.data["entries"]), move)
    return settled


def waiting(sheet: Sheet, moves: Sequence[Move]) -> list[LateEntry]:
    entries = latest(sheet, moves)
    settled: Collection[int] = verdicts(moves) if entries else ()
    return [entry for entry in entries if entry.number not in settled]


def taken_back(moves: Sequence[Move]) -> dict[int, Move]:
    """Players' moves that an undo removed, by number, until the player or the round goes on."""
    if not any(move.kind == UNDO for move in moves):
        return {}
    stands, gone = standing_by_number(moves), dict[int, Move]()
    for number, move in enumerate(moves, 1):
        if "restores" in move.data:
            gone.pop(move.data["restores"], None)
        if move.origin == Origin.PLAYER and not move.allowed:
            if number not in stands:
                gone[number] = move
            elif "restores" not in move.data:
                gone = {n: m for n, m in gone.items() if m.data["seat"] != move.data["seat"]}
        elif number in stands and _ends_its_round(move):
            gone = {n: m for n, m in gone.items() if m.round != move.round}
    return gone


def _ends_its_round(move: Move) -> bool:
    return move.kind == "close" or (move.kind == "lineup" and not move.data.get("from_next"))


def seats_in_notes(sheet: Sheet, moves: Sequence[Move]) -> list[int]:
    """The seats that imported notes name. Malformed notes raise here, and not later on a sheet."""
    waiting(sheet, moves)
    verdicts(moves)
    moved = (move for move in moves if move.kind == SEAT_MOVED)
    return [
        playing(m.data["seat"], range(MOST_SEATS)) for m in (*moved, *taken_back(moves).values())
    ]
