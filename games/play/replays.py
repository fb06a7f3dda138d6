"""Where each session's moves had got to when this process last read them."""

import threading
from collections import OrderedDict
from collections.abc import Hashable
from typing import NamedTuple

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


_recent: OrderedDict[Hashable, Replay] = OrderedDict()
_lock = threading.Lock()


def recall(session: Hashable) -> Replay | None:
    """It may be of moves that were rolled back or restored away: check its last entry."""
    with _lock:
        return _recent.get(session)


def remember(session: Hashable, replay: Replay) -> None:
    with _lock:
        _recent[session] = replay
        _recent.move_to_end(session)
        if len(_recent) > MOST_SESSIONS:
            _recent.popitem(last=False)
