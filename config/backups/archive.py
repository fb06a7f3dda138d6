"""Writing a backup, and checking and restoring one."""

import json
import os
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings
from django.db import DatabaseError
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from config.common.db.errors import ON_DAMAGE, is_damage

from . import damage, databases, scratch

FORMAT, VERSION = "tabletally-backup", 1
MANIFEST, DATABASE = "manifest.json", "tabletally.sqlite3"


class BackupError(Exception):
    """Its message is shown to the host."""


class DamagedSiteError(BackupError):
    def __init__(self) -> None:
        super().__init__(f"The database is damaged, so it was not backed up. {ON_DAMAGE}")


def write(file: IO[bytes]) -> None:
    manifest = {"format": FORMAT, "version": VERSION, "made": timezone.now().isoformat()}
    with scratch.folder() as folder:
        path = folder / DATABASE
        _sound_snapshot(path)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            archive.write(path, DATABASE)


def _sound_snapshot(path: Path) -> None:
    """A snapshot copies damage as it is. This is the check that a restore will make."""
    try:
        databases.snapshot(path)
        fault = databases.first_fault(path)
    except (sqlite3.Error, DatabaseError) as error:
        if not is_damage(error):
            raise
        fault = str(error)
    if fault:
        damage.note(fault)
        raise DamagedSiteError
    damage.clear()


def save(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        with scratch.draft_of(path) as draft:
            with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                write(file)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BackupError(f"Cannot write the backup {path}: {cause}.") from error


@contextmanager
def checked(path: Path) -> Iterator[Path]:
    """The backup's database: unpacked, sound, and migrated to this version."""
    with scratch.folder() as folder:
        database = folder / DATABASE
        try:
            _unpack(path, database)
            _check(database)
            with databases.attached(database) as alias:
                databases.migrate(alias)
        except OSError as error:
            raise BackupError(f"Cannot read {path}: {error.strerror or error}.") from error
        except (
            *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, NotImplementedError),
            *(KeyError, TypeError, ValueError, sqlite3.Error, DatabaseError),
        ) as error:
            raise BackupError(f"{path} is no Tabletally backup, or is damaged.") from error
        yield database


def _unpack(path: Path, database: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        with archive.open(MANIFEST) as file:
            manifest = json.loads(file.read(10_000))
        if manifest["format"] != FORMAT:
            raise ValueError
        if manifest["version"] > VERSION:
            raise _too_new()
        if 2 * archive.getinfo(DATABASE).file_size > shutil.disk_usage(database.parent).free:
            raise BackupError(f"There is not enough room in {settings.DATA_DIR} to restore it.")
        with archive.open(DATABASE) as packed, database.open("wb") as unpacked:
            shutil.copyfileobj(packed, unpacked)


def _check(database: Path) -> None:
    with closing(sqlite3.connect(database)) as copy:
        applied = set(copy.execute("SELECT app, name FROM django_migrations"))
    if databases.first_fault(database) or ("players", "0001_initial") not in applied:
        raise ValueError
    if applied - set(MigrationLoader(None).disk_migrations):
        raise _too_new()


def _too_new() -> BackupError:
    return BackupError("A later Tabletally made this backup. Upgrade this one first.")
