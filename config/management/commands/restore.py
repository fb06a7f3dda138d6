import shutil
import sqlite3
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import DatabaseError, connection

from config.backups import archive, automatic, databases
from config.common.commands import migrate


class Command(BaseCommand):
    help = "Replace the whole site with a backup. What it replaces is kept."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        try:
            with archive.checked(file) as database:
                kept = self.keep_current()
                databases.replace_with(database)
        except (archive.BackupError, OSError, sqlite3.Error, DatabaseError) as error:
            raise CommandError(f"{str(error).strip()} Nothing was restored.") from error
        self.stdout.write(
            f"Restored {file}." + (f" What it replaced is in {kept}." if kept else "")
        )

    def keep_current(self) -> Path | None:
        kept = automatic.new_path("before-restore")
        if connection.vendor != "sqlite":
            migrate()
        elif not databases.is_sound():
            return self.move_aside(kept.with_suffix(".damaged"))
        elif not automatic.has_tables():
            return None
        archive.save(kept)
        return kept

    def move_aside(self, folder: Path) -> Path:
        """A damaged database is the usual reason to restore, and cannot be backed up."""
        connection.close()
        folder.mkdir()
        database = Path(connection.settings_dict["NAME"])
        for file in database.parent.glob(f"{database.name}*"):
            shutil.move(file, folder)
        return folder
