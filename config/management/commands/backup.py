from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import CommandError, CommandParser

from config.backups import archive
from config.common.commands import SiteCommand
from config.data_folder import DATABASE_FILE, KEY_FILE


class Command(SiteCommand):
    help = "Write the whole site to one file. Games may go on meanwhile."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        in_data_folder = file.resolve().parent == settings.DATA_DIR
        if file.is_dir() or (in_data_folder and file.name.startswith((DATABASE_FILE, KEY_FILE))):
            raise CommandError(f"{file} is a folder, or one of the site's own files.")
        try:
            archive.save(file)
        except archive.BackupError as error:
            raise CommandError(str(error)) from error
        self.stdout.write(f"Wrote {file}.")
