"""Where each session's moves had got to when this process last read them."""

import threading
from collections import OrderedDict
from typing import NamedTuple
from uuid import UUID

from games.rules.engine import State
from games.rules.moves import Move

MOST_SESSIONS = 250


class Stored(NamedTuple):
    move: Move
    page: str
    key: str


class Replay(NamedTuple):
    entries: tuple[Stored, ...]
    state: State


_recent: OrderedDict[UUID, Replay] = OrderedDict()
_lock = threading.Lock()


def recall(session: UUID) -> Replay | None:
    """It may be of moves that were rolled back or restored away: check its last entry."""
    with _lock:
        return _recent.get(session)


def remember(session: UUID, replay: Replay) -> None:
    with _lock:
        _recent[session] = replay
        _recent.move_to_end(session)
        if len(_recent) > MOST_SESSIONS:
            _recent.popitem(last=False)
