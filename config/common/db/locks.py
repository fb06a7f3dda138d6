"""Each group has one write lock. With only one, its writes cannot deadlock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.http import Http404

SITE = 0  # for what belongs to no group


def lock(group_id: int) -> None:
    """Lock the group until the transaction ends. On SQLite, every transaction locks everything."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [group_id])


def lock_for(*rows: Any) -> None:
    """Lock these rows' group, and raise Http404 if one was removed during the wait.

    The UUID is checked too, because after a restore the primary key may be another row's.
    """
    lock(rows[0].group_id)
    for row in rows:
        if not type(row)._base_manager.filter(pk=row.pk, uuid=row.uuid).exists():
            raise Http404


@contextmanager
def alone_at_start_up() -> Iterator[None]:
    """Of several servers that start together, one migrates while the others wait."""
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(-1)")
    try:
        yield
    finally:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_unlock(-1)")
