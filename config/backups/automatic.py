"""The copies that the site keeps by itself, in the data folder."""

import logging
import threading
import time
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder
from django.utils import timezone

from players.models import Group

from . import archive

DAILY_COPIES = 7
LOOK_EVERY_SECONDS = 60 * 60

logger = logging.getLogger("django")


def folder() -> Path:
    path: Path = settings.DATA_DIR / "backups"
    path.mkdir(mode=0o700, exist_ok=True)
    return path


def new_path(occasion: str) -> Path:
    return folder() / f"{occasion}-{timezone.now():%Y-%m-%d-%H%M%S-%f}.zip"


def has_tables() -> bool:
    return bool(MigrationRecorder(connection).applied_migrations())


def before_migrating(plan: list[Any], using: str, **kwargs: Any) -> None:
    if plan and using == DEFAULT_DB_ALIAS and connection.vendor == "sqlite" and has_tables():
        try:
            archive.save(new_path("before-upgrade"))
        except archive.BackupError as error:
            raise CommandError(f"{error} The database was not upgraded.") from error


def daily() -> None:
    today = folder() / f"daily-{timezone.now():%Y-%m-%d}.zip"
    if not today.exists() and Group.objects.exists():
        archive.save(today)
        for old in sorted(folder().glob("daily-*.zip"))[:-DAILY_COPIES]:
            old.unlink()


def keep_daily_copies() -> None:
    def forever() -> None:
        while True:
            try:
                daily()
            except (archive.BackupError, OSError, DatabaseError) as error:
                logger.error("No daily backup was made. %s", error)
            connection.close()
            time.sleep(LOOK_EVERY_SECONDS)

    if connection.vendor == "sqlite":
        threading.Thread(target=forever, name="backups", daemon=True).start()
