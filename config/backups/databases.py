"""Copying a whole site from one database to another."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.apps import apps
from django.core.management.color import no_style
from django.db import (
    DEFAULT_DB_ALIAS,
    DatabaseError,
    OperationalError,
    connection,
    connections,
    transaction,
)
from django.db.backends.sqlite3.base import DatabaseWrapper as SqliteDatabase
from django.db.migrations.executor import MigrationExecutor

from config.common.db import bulk, whole_site

ROWS_AT_ONCE = 200


@contextmanager
def attached(path: Path) -> Iterator[str]:
    """Add an SQLite file to Django's connections, and yield its alias."""
    alias = uuid4().hex
    own = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    settings = connections.configure_settings({DEFAULT_DB_ALIAS: own})[DEFAULT_DB_ALIAS]
    connections[alias] = SqliteDatabase(settings, alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]


def migrate(alias: str) -> None:
    executor = MigrationExecutor(connections[alias])
    executor.migrate(executor.loader.graph.leaf_nodes())


def is_sound() -> bool:
    """Whether the site's SQLite file passes its integrity check."""
    try:
        with connection.cursor() as cursor:
            return bool(cursor.execute("PRAGMA quick_check").fetchall() == [("ok",)])
    except OperationalError:
        raise  # Locked or out of reach, which is not damage.
    except DatabaseError:
        return False


def snapshot(target: Path) -> None:
    """Copy the site as it is at one moment, even while games are running."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(target)) as copy:
            connection.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
        return
    with attached(target) as alias:
        migrate(alias)
        with whole_site.one_moment():
            _copy(DEFAULT_DB_ALIAS, alias)


def replace_with(source: Path) -> None:
    """Replace all data in one transaction, so that a running site sees the old or the new."""
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        with closing(sqlite3.connect(source)) as backup:
            backup.backup(connection.connection)
        return
    with attached(source) as alias, whole_site.alone():
        _copy(alias, DEFAULT_DB_ALIAS)


def _copy(source: str, target: str) -> None:
    database, models = connections[target], list(apps.get_models(include_auto_created=True))
    with transaction.atomic(target), database.cursor() as cursor:
        tables = [model._meta.db_table for model in models]
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            fields: list[Any] = list(model._meta.concrete_fields)
            rows = model._base_manager.using(source).order_by("pk")
            values = rows.values_list(*(field.attname for field in fields)).iterator(ROWS_AT_ONCE)
            for batch in bulk.batches(values, ROWS_AT_ONCE):
                prepared = bulk.for_database(fields, batch, target)
                bulk.insert(model, [field.column for field in fields], prepared, using=target)
        for statement in database.ops.sequence_reset_sql(no_style(), list(models)):
            cursor.execute(statement)
