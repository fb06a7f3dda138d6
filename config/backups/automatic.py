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

from config.common.db.errors import is_damage
from games.exchange.jobs import sweep_all
from players.models import Group

from . import archive, damage, scratch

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
    # After damage, each look tries again, so that the warning goes once the file is sound.
    if (not today.exists() or damage.is_noted()) and Group.objects.exists():
        archive.save(today)
        for old in sorted(folder().glob("daily-*.zip"))[:-DAILY_COPIES]:
            old.unlink()


def look() -> None:
    """Make the day's copy, and clear away what killed backups and imports have left."""
    try:
        scratch.sweep()
        sweep_all()
    except (OSError, DatabaseError) as error:
        logger.error("What a stopped import left was not cleared. %s", error)
    try:
        if connection.vendor == "sqlite":
            daily()
    except (archive.BackupError, OSError, DatabaseError) as error:
        if is_damage(error):
            damage.note(error)
        logger.error("No daily backup was made. %s", error)


def keep_daily_copies() -> None:
    def forever() -> None:
        while True:
            look()
            connection.close()
            time.sleep(LOOK_EVERY_SECONDS)

    threading.Thread(target=forever, name="backups", daemon=True).start()
