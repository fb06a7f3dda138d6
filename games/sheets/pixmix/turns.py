"""The end of a turn. No timer runs on the server: the first request after it rings the bell."""

from collections.abc import Callable
from typing import cast

from games.models import GameSession
from games.rules.engine import State
from games.rules.pixmix.play import PixMixRound

from ..move_forms import Entry

PHONES = "phones"
# What was typed up to the bell needs a moment to arrive.
GRACE_SECONDS = 2.0


def drafts(session: GameSession, index: int, turn: int) -> dict[int, list[str]]:
    return dict(session.drafts.filter(round=index, turn=turn).values_list("seat", "answers"))


def bell(session: GameSession, index: int, play: PixMixRound) -> Entry:
    """Drafts become answers. A phone that sent nothing has none; a pencil gets a count later."""
    typed = drafts(session, index, play.turn)
    writers = {*typed, *(session.seats_with_phones if session.way == PHONES else ())}
    answers = [[seat, typed.get(seat, [])] for seat in play.players if seat in writers]
    return "bell", {"turn": play.turn, "answers": answers}


def due_bell(session: GameSession, state: State, now: float) -> Callable[[], Entry] | None:
    index, play = len(state.rounds) - 1, cast(PixMixRound, state.rounds[-1].play)
    grace = GRACE_SECONDS if session.way == PHONES else 0
    if play.timer.deadline is None or now < play.timer.deadline + grace:
        return None
    return lambda: bell(session, index, play)
