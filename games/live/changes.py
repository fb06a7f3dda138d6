from collections.abc import Callable

from django.db import transaction
from django.db.models import F

from games.models import Night

# This process's streams, which would otherwise notice at their next look at the database.
listeners: list[Callable[[], object]] = []


def announce() -> None:
    for listener in listeners:
        transaction.on_commit(listener, robust=True)


def stir(night_id: int) -> None:
    """For changes that are no moves, and so raise no session's version."""
    Night.objects.filter(pk=night_id).update(pulse=F("pulse") + 1)
    announce()
