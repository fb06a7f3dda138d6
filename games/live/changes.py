"""Tell open screens to refresh after a change that is not a move. Refresh as few as possible."""

from collections.abc import Callable, Collection, Iterator
from functools import partial

from django.db import transaction
from django.db.models import Exists, F, OuterRef

from config.common.db import notifications
from config.common.db.locks import lock
from games.models import GameSession, Night, Seat
from games.models.session import Status

CHANNEL = "tabletally_changes"
# These wake this process's streams at once, instead of at their next poll of the database. Each is
# called with the id of the one session that changed, or None.
listeners: list[Callable[[int | None], object]] = []


def wake_streams(session_id: int | None = None) -> None:
    for listener in listeners:
        transaction.on_commit(partial(listener, session_id))
    if notifications.are_supported():
        # The change is saved by then, so a failure here must not fail the request.
        transaction.on_commit(
            lambda: notifications.send(CHANNEL, str(session_id or "")), robust=True
        )


def from_other_processes() -> Iterator[int | None]:
    """What their `wake_streams` is called with. It needs PostgreSQL, and a thread of its own."""
    for message in notifications.receive(CHANNEL):
        yield int(message) if message.isdecimal() else None


def refresh_session_screens(session_id: int) -> None:
    GameSession.objects.filter(pk=session_id).update(screen_version=F("screen_version") + 1)
    wake_streams(session_id)


def refresh_night_screens(night_id: int) -> None:
    """Refresh the night's screens, except those of players in a running game."""
    Night.objects.filter(pk=night_id).update(screen_version=F("screen_version") + 1)
    wake_streams()


def refresh_screens(night_id: int, players: Collection[int] | None = None) -> None:
    """Refresh the night's screens, and the running games of these players (by default, of all)."""
    refresh_night_screens(night_id)
    playing = GameSession.objects.filter(night=night_id, status=Status.PLAYING)
    if players is not None:
        seats = Seat.objects.held_by(players)
        playing = playing.filter(Exists(seats.filter(session=OuterRef("pk"))))
    playing.update(screen_version=F("screen_version") + 1)


@transaction.atomic(savepoint=False)
def refresh_group_screens(group_id: int) -> None:
    """Refresh every screen of the group, since a night of any age may be open somewhere."""
    lock(group_id)
    Night.objects.filter(group=group_id).update(screen_version=F("screen_version") + 1)
    GameSession.objects.filter(group=group_id, status=Status.PLAYING).update(
        screen_version=F("screen_version") + 1
    )
    wake_streams()
