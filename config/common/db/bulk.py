"""Bulk reads and writes in SQL, where building model instances would take most of the time."""

import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from operator import attrgetter
from types import SimpleNamespace
from typing import Any, TypeVar

from django.core.exceptions import EmptyResultSet
from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import (
    BooleanField,
    CharField,
    Field,
    FloatField,
    IntegerField,
    Model,
    QuerySet,
    TextField,
)

T = TypeVar("T")
RUN_SECONDS = 0.3
GAP_SECONDS = 0.11  # A waiting SQLite connection tries again at least every 0.1 s.
STORED_AS_THEY_ARE = (BooleanField, CharField, FloatField, IntegerField, TextField)

# Shared by all threads: a pause is of no use to a tap if another run takes the lock in it.
_turn = threading.RLock()  # An `on_commit` callback may begin the next run.
_run = SimpleNamespace(began=0.0, last_ended=0.0)


def insert(
    model: type[Model],
    columns: Iterable[str],
    rows: Iterable[Sequence[Any]],
    on_conflict: str = "",
    using: str = DEFAULT_DB_ALIAS,
) -> None:
    """Insert rows whose values are already prepared for the database."""
    quote = connections[using].ops.quote_name
    names = [quote(column) for column in columns]
    with connections[using].cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(names)})"
            f" VALUES ({', '.join(['%s'] * len(names))}) {on_conflict}",
            list(rows),
        )


def for_database(
    fields: Sequence[Field[Any, Any]], rows: Iterable[Sequence[Any]], using: str = DEFAULT_DB_ALIAS
) -> list[list[Any]]:
    database, prepared = connections[using], [list(row) for row in rows]
    for column, field in enumerate(fields):
        if not isinstance(getattr(field, "target_field", field), STORED_AS_THEY_ARE):
            for row in prepared:
                row[column] = field.get_db_prep_save(row[column], database)
    return prepared


def create(model: type[Model], objects: Iterable[Model], size: int = 2000) -> None:
    """Like `bulk_create`, but prepares the values outside the lock and sets no primary keys."""
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    values = attrgetter(*(field.attname for field in fields))
    for batch in batches(objects, size):
        rows = for_database(fields, map(values, batch))
        with short_transaction():
            insert(model, [field.column for field in fields], rows)


def assign(model: type[Model], name: str, values: Iterable[tuple[int, Any]]) -> None:
    """Set one field of many rows, given pairs of primary key and value."""
    field: Any = model._meta.get_field(name)
    table, column = map(connection.ops.quote_name, (model._meta.db_table, field.column))
    rows = [(field.get_db_prep_save(value, connection), pk) for pk, value in values]
    with connection.cursor() as cursor:
        cursor.executemany(f"UPDATE {table} SET {column} = %s WHERE id = %s", rows)


def plain_rows(values: QuerySet[Any, Any]) -> list[tuple[Any, ...]]:
    """A `values_list` as the driver gives it: on SQLite, a decimal is a float and a UUID text."""
    try:
        query = values.query.sql_with_params()
    except EmptyResultSet:  # Django writes no SQL for a filter that nothing can match.
        return []
    with connection.cursor() as cursor:
        cursor.execute(*query)
        return list(cursor.fetchall())


def use_more_memory() -> None:
    """Enlarge SQLite's cache in a command's own process. A long import's indexes outgrow it."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA cache_size=-60000")


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of many transactions in a row, with pauses so that other SQLite writers get a turn."""
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        with _turn:
            _pause_if_due()
            with transaction.atomic():
                yield
            _run.last_ended = time.monotonic()
    else:
        with transaction.atomic(savepoint=False):
            yield


def _pause_if_due() -> None:
    idle = time.monotonic() - _run.last_ended
    if idle >= GAP_SECONDS or time.monotonic() > _run.began + RUN_SECONDS:
        time.sleep(max(0, GAP_SECONDS - idle))
        _run.began = time.monotonic()


def delete_in_batches(rows: QuerySet[Any], size: int) -> None:
    for ids in batches(list(rows.order_by().values_list("pk", flat=True)), size):
        with short_transaction():
            rows.model._base_manager.filter(pk__in=ids).delete()
