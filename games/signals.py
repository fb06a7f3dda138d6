"""What `games` tells the apps that it must not import."""

from datetime import date

from django.dispatch import Signal

from .models import GameSession

results_changed = Signal()
player_forgotten = Signal()  # Whoever holds names of the group as text must drop them.


def announce_results(
    group_id: int, *days: date, session: GameSession | None = None, added: bool = False
) -> None:
    """Call it inside the transaction, once per operation.

    The more it is told, the less is computed again: the days whose games changed, the one session
    that did, and whether that session has only now begun to count.
    """
    results_changed.send(None, group_id=group_id, days=days, session=session, added=added)


def announce_session(session: GameSession, *other_days: date, added: bool = False) -> None:
    announce_results(
        session.group_id, session.night.date, *other_days, session=session, added=added
    )
