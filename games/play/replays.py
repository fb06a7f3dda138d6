"""A cache, per process, of the state that each session's moves had led to."""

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
    """Its moves may since have been rolled back or restored away, so check the last one."""
    with _lock:
        return _recent.get(session)


def remember(session: Hashable, replay: Replay) -> None:
    with _lock:
        _recent[session] = replay
        _recent.move_to_end(session)
        if len(_recent) > MOST_SESSIONS:
            _recent.popitem(last=False)
