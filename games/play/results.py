"""The only code that writes the results of a session that has moves."""

from django.utils import timezone

from games.models import GameSession, Seat
from games.models.session import Status
from games.rules.engine import State

STORED = ["version", "status", "rounds_played", "ended_early", "partial", "ended_at"]


def store(session: GameSession, before: State, state: State, version: int) -> None:
    over = Status.ABANDONED if state.abandoned else Status.FINISHED
    session.version = version
    session.status = over if state.over else Status.PLAYING
    session.rounds_played = len(state.played)
    session.ended_early = state.ended_early
    session.partial = state.partial
    session.ended_at = (session.ended_at or timezone.now()) if state.over else None
    session.save(update_fields=STORED)
    if (state.result(), _taking_part(state)) != (before.result(), _taking_part(before)):
        _store_seats(session, state)


def _taking_part(state: State) -> set[int]:
    rounds = state.played if state.over and state.played else state.rounds
    return {seat for each in rounds for seat in each.players}


def _store_seats(session: GameSession, state: State) -> None:
    result, taking_part = state.result(), _taking_part(state)
    for seat in session.seating:
        seat.took_part = seat.index in taking_part
        seat.score = result.totals.get(seat.index)
        seat.rank = result.ranks.get(seat.index)
        seat.is_winner = seat.index in result.winners
    Seat.objects.bulk_update(session.seating, ["took_part", "score", "rank", "is_winner"])
