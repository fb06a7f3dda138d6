"""Changes that are no moves raise a pulse. The fewer screens a change wakes, the better."""

from collections.abc import Callable, Collection
from functools import partial

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from config.common.db.locks import lock
from games.models import GameSession, Night, Seat
from games.models.session import Status

# This process's streams, which would otherwise notice at their next look at the database.
# They are told the one session that changed, or None.
listeners: list[Callable[[int | None], object]] = []


def announce(session_id: int | None = None) -> None:
    for listener in listeners:
        transaction.on_commit(partial(listener, session_id))


def stir_session(session_id: int) -> None:
    GameSession.objects.filter(pk=session_id).update(pulse=F("pulse") + 1)
    announce(session_id)


def stir_room(night_id: int) -> None:
    """Every screen of the night, but those that are in the middle of a game."""
    Night.objects.filter(pk=night_id).update(pulse=F("pulse") + 1)
    announce()


def stir(night_id: int, players: Collection[int] | None = None) -> None:
    """The room, and the games in which these players sit; by default, all games."""
    stir_room(night_id)
    playing = GameSession.objects.filter(night=night_id, status=Status.PLAYING)
    if players is not None:
        seats = Seat.objects.held_by(players)
        playing = playing.filter(Exists(seats.filter(session=OuterRef("pk"))))
    playing.update(pulse=F("pulse") + 1)


@transaction.atomic(savepoint=False)
def stir_group(group_id: int) -> None:
    """Every screen of the group, since a night of any age may be open somewhere."""
    lock(group_id)
    Night.objects.filter(group=group_id).update(pulse=F("pulse") + 1)
    GameSession.objects.filter(group=group_id, status=Status.PLAYING).update(pulse=F("pulse") + 1)
    announce()


stir_lately = stir_group
