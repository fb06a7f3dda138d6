"""The end of a turn. No timer runs on the server: the first request after it rings the bell."""

from collections.abc import Callable
from itertools import zip_longest
from typing import cast

from games.models import GameSession
from games.rules.engine import State
from games.rules.pixmix import matching
from games.rules.pixmix.envelope import PICTURES
from games.rules.pixmix.round import PixMixRound

from ..move_forms import Entry

PHONES = "phones"
# What was typed up to the bell needs a moment to arrive.
GRACE_SECONDS = 2.0


def drafts(session: GameSession, index: int, turn: int) -> dict[tuple[int, bool], list[str]]:
    rows = session.drafts.filter(round=index, turn=turn).values_list(
        "seat", "by_partner", "answers"
    )
    return {(seat, by_partner): answers for seat, by_partner, answers in rows}


def answers_of(seat: int, typed: dict[tuple[int, bool], list[str]]) -> list[str]:
    """The first six different answers, taken in turn from a shared seat's two phones."""
    own, partners = typed.get((seat, False), []), typed.get((seat, True), [])
    if not partners:
        return own
    in_turn = [text for pair in zip_longest(own, partners, fillvalue="") for text in pair]
    return list({matching.key(text): text for text in in_turn if text.strip()}.values())[:PICTURES]


def bell(session: GameSession, index: int, detail: PixMixRound) -> Entry:
    """Turn drafts into answers. A seat without a phone is left out, and gets a count later."""
    typed = drafts(session, index, detail.turn)
    writers = {
        *(seat for seat, _ in typed),
        *(session.seats_with_phones if session.tab == PHONES else ()),
        *(detail.players if detail.deal else ()),  # Without the box, nobody can use a pencil.
    }
    answers = [[seat, answers_of(seat, typed)] for seat in detail.players if seat in writers]
    return "bell", {"turn": detail.turn, "answers": answers}


def due_bell(session: GameSession, state: State, now: float) -> Callable[[], Entry] | None:
    index, detail = len(state.rounds) - 1, cast(PixMixRound, state.rounds[-1].detail)
    grace = GRACE_SECONDS if session.tab == PHONES else 0
    if detail.timer.deadline is None or now < detail.timer.deadline + grace:
        return None
    return lambda: bell(session, index, detail)


def early_bell(session: GameSession, state: State) -> Entry | None:
    index, detail = len(state.rounds) - 1, cast(PixMixRound, state.rounds[-1].detail)
    return bell(session, index, detail) if detail.timer.started else None
