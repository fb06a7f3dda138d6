"""The one signal: `games` says that results have changed, and `standings` follows."""

from datetime import date

from django.dispatch import Signal

results_changed = Signal()


def announce_results(group_id: int, since: date | None = None) -> None:
    """Call it inside the transaction, once per operation. Without a date, all is recomputed."""
    results_changed.send(None, group_id=group_id, since=since)
