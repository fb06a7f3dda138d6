"""Tell open screens to refresh after a change that is not a move. The fewer, the better."""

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


def wake_streams(session_id: int | None = None) -> None:
    for listener in listeners:
        transaction.on_commit(partial(listener, session_id))


def refresh_session_screens(session_id: int) -> None:
    GameSession.objects.filter(pk=session_id).update(screen_version=F("screen_version") + 1)
    wake_streams(session_id)


def refresh_night_screens(night_id: int) -> None:
    """Every screen of the night, but those that are in the middle of a game."""
    Night.objects.filter(pk=night_id).update(screen_version=F("screen_version") + 1)
    wake_streams()


def refresh_screens(night_id: int, players: Collection[int] | None = None) -> None:
    """The room, and the games in which these players sit; by default, all games."""
    refresh_night_screens(night_id)
    playing = GameSession.objects.filter(night=night_id, status=Status.PLAYING)
    if players is not None:
        seats = Seat.objects.held_by(players)
        playing = playing.filter(Exists(seats.filter(session=OuterRef("pk"))))
    playing.update(screen_version=F("screen_version") + 1)


@transaction.atomic(savepoint=False)
def refresh_group_screens(group_id: int) -> None:
    """Every screen of the group, since a night of any age may be open somewhere."""
    lock(group_id)
    Night.objects.filter(group=group_id).update(screen_version=F("screen_version") + 1)
    GameSession.objects.filter(group=group_id, status=Status.PLAYING).update(
        screen_version=F("screen_version") + 1
    )
    wake_streams()
