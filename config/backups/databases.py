"""Copying a whole site from one database to another."""

import shutil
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
from config.common.db.errors import is_damage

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
            cursor.execute("PRAGMA quick_check")
            return bool(cursor.fetchall() == [("ok",)])
    except OperationalError:
        raise  # Locked or out of reach, which is not damage.
    except DatabaseError:
        return False


def first_fault(copy: Path) -> str:
    """What is wrong with this SQLite file, or nothing."""
    with closing(sqlite3.connect(copy)) as database:
        (verdict,) = database.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            return " ".join(verdict.split())
        orphan = database.execute("PRAGMA foreign_key_check").fetchone()
    return f"A row of {orphan[0]} has lost its row of {orphan[2]}." if orphan else ""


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


def replace_damaged(source: Path, aside: Path) -> bool:
    """Keep the damaged files in `aside`. Return whether a running site goes on with the new data.

    It does if SQLite can still write to the file that the site has open.
    """
    connection.close()
    database = Path(connection.settings_dict["NAME"])
    files = list(database.parent.glob(f"{database.name}*"))
    aside.mkdir(mode=0o700)
    for file in files:
        shutil.copy(file, aside)
    try:
        _overwrite(database, source)
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            raise
        for file in files:
            file.unlink(missing_ok=True)
        _overwrite(database, source)
        return False
    return True


def _overwrite(database: Path, source: Path) -> None:
    """Without Django, whose first query on a new connection may already meet the damage."""
    with closing(sqlite3.connect(source)) as backup, closing(sqlite3.connect(database)) as site:
        backup.backup(site)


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
