"""Writing a backup, and checking and restoring one."""

import json
import os
import shutil
import sqlite3
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

from django.conf import settings
from django.db import DatabaseError
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from . import databases

FORMAT, VERSION = "tabletally-backup", 1
MANIFEST, DATABASE = "manifest.json", "tabletally.sqlite3"


class BackupError(Exception):
    """Its message is shown to the host."""


@contextmanager
def _scratch_database() -> Iterator[Path]:
    # The system's temporary folder may be small, or shared with other users.
    with TemporaryDirectory(prefix="scratch-", dir=settings.DATA_DIR) as folder:
        yield Path(folder) / DATABASE


def write(file: IO[bytes]) -> None:
    manifest = {"format": FORMAT, "version": VERSION, "made": timezone.now().isoformat()}
    with _scratch_database() as path:
        databases.snapshot(path)
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
            archive.writestr(MANIFEST, json.dumps(manifest))
            archive.write(path, DATABASE)


def save(path: Path) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with open(draft, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            write(file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except (OSError, sqlite3.Error, DatabaseError) as error:
        cause = getattr(error, "strerror", None) or error
        raise BackupError(f"Cannot write the backup {path}: {cause}.") from error
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def checked(path: Path) -> Iterator[Path]:
    """The backup's database: unpacked, sound, and migrated to this version."""
    with _scratch_database() as database:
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
        sound = copy.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        applied = set(copy.execute("SELECT app, name FROM django_migrations"))
        if not sound or copy.execute("PRAGMA foreign_key_check").fetchone():
            raise ValueError
    if ("players", "0001_initial") not in applied:
        raise ValueError
    if applied - set(MigrationLoader(None).disk_migrations):
        raise _too_new()


def _too_new() -> BackupError:
    return BackupError("A later Tabletally made this backup. Upgrade this one first.")
