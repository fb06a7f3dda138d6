from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from config.common.commands import SiteCommand
from games.exchange.writers import FORMATS
from players.management.base import group_named


class Command(SiteCommand):
    help = "Write a group's history to a file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--group", required=True, metavar="NAME")
        parser.add_argument("--format", required=True, choices=list(FORMATS))
        parser.add_argument("--output", required=True, metavar="FILE", type=Path)

    def handle(self, *args: Any, group: str, format: str, output: Path, **options: Any) -> None:
        content = FORMATS[format](group_named(group))
        try:
            output.write_bytes(content)
        except OSError as error:
            raise CommandError(f"Cannot write {output}: {error.strerror}.") from error
