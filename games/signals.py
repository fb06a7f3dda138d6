"""What `games` tells the apps that it must not import."""

from datetime import date

from django.dispatch import Signal

from .models import GameSession

results_changed = Signal()
# Receivers must erase any text of the group that may hold the player's name.
player_forgotten = Signal()


def announce_results(
    group_id: int, *days: date, session: GameSession | None = None, added: bool = False
) -> None:
    """Send `results_changed`. Call it inside the transaction, once per operation.

    The arguments limit what is computed again: the days whose games changed, the one session that
    did, and whether that session has only now begun to count.
    """
    results_changed.send(None, group_id=group_id, days=days, session=session, added=added)


def announce_session(session: GameSession, *other_days: date, added: bool = False) -> None:
    announce_results(
        session.group_id, session.night.date, *other_days, session=session, added=added
    )
