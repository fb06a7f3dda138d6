"""A group's writes take turns. With one lock, no two of them can wait for each other."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

SITE = 0  # for what belongs to no group


def lock(group_id: int) -> None:
    """Until the transaction ends. On SQLite, every transaction has the whole database already."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [group_id])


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
