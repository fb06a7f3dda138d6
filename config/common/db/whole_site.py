"""Transactions over all tables, for exports, backups and restores while games go on."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import OperationalError, connection, transaction

LOCK_NOT_AVAILABLE = "55P03"
PATIENCE_SECONDS = 60
PAUSE_SECONDS = 0.01


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read sees the site as it was at the first, and no writer has to wait."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
            try:
                yield
            finally:
                connection.rollback()
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            # Lock before the first query: a snapshot from before a restore sees empty tables.
            _lock_all("ACCESS SHARE MODE")
            yield


@contextmanager
def alone() -> Iterator[None]:
    """A transaction that has every PostgreSQL table to itself.

    Requests reach the tables in any order, so waiting for one while holding another could
    deadlock. This takes all of them at once, or none.
    """
    deadline = time.monotonic() + PATIENCE_SECONDS
    with transaction.atomic():
        while not _try_lock_all():
            if time.monotonic() > deadline:
                raise OperationalError(
                    f"The database was in use for {PATIENCE_SECONDS} seconds without a pause. "
                    "Stop the site and any backup, then try again."
                )
            time.sleep(PAUSE_SECONDS)
        yield


def _try_lock_all() -> bool:
    try:
        with transaction.atomic():
            _lock_all("ACCESS EXCLUSIVE MODE NOWAIT")
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", None) != LOCK_NOT_AVAILABLE:
            raise
        return False
    return True


def _lock_all(mode: str) -> None:
    tables = map(connection.ops.quote_name, sorted(connection.introspection.django_table_names()))
    with connection.cursor() as cursor:
        cursor.execute(f"LOCK TABLE {', '.join(tables)} IN {mode}")
