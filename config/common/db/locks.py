"""A group's writes take turns. With one lock, no two of them can wait for each other."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection
from django.http import Http404

SITE = 0  # for what belongs to no group


def lock(group_id: int) -> None:
    """Until the transaction ends. On SQLite, every transaction has the whole database already."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [group_id])


def lock_for(*rows: Any) -> None:
    """The lock of these rows' group. While a request waits for it, they can be removed.

    After a restore, their keys may even be other rows'.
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
