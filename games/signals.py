"""What `games` tells the apps that it must not import."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date

from django.db.models import QuerySet
from django.dispatch import Signal

from .models import GameSession

results_changed = Signal()
# Receivers must erase any text of the group that may hold the player's name.
player_forgotten = Signal()
# Sent with `group_id` and `sessions`, in the transaction that is about to delete them for good.
erasing_sessions = Signal()


def announce_results(
    group_id: int,
    *days: date,
    session: GameSession | None = None,
    added: bool = False,
    games: Collection[int] = (),
) -> None:
    """Send `results_changed`. Call it inside the transaction, once per operation.

    The arguments limit what is computed again: the days whose games changed, the one session that
    did, whether that session has only now begun to count, or the games of several sessions.
    """
    results_changed.send(
        None, group_id=group_id, days=days, session=session, added=added, games=games
    )


@contextmanager
def announcing(
    group_id: int,
    sessions: QuerySet[GameSession],
    new_day: date | None = None,
    new_game: int | None = None,
) -> Iterator[None]:
    """Announce the days and games that these sessions have before the block changes them."""
    before = set(sessions.order_by().values_list("night__date", "game_id").distinct())
    yield
    if before:
        days = {day for day, _game in before} | ({new_day} if new_day else set())
        games = {game for _day, game in before} | ({new_game} if new_game else set())
        announce_results(group_id, *days, games=games)


def announce_session(session: GameSession, *other_days: date, added: bool = False) -> None:
    announce_results(
        session.group_id, session.night.date, *other_days, session=session, added=added
    )
