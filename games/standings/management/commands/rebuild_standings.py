from typing import Any

from django.core.management import CommandParser

from config.common.commands import SiteCommand
from games.standings import upkeep
from players.management.base import group_named
from players.models import Group


class Command(SiteCommand):
    help = "Compute the stored standings and ratings afresh from the results."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--group", metavar="NAME", help="default: every group")

    def handle(self, *args: Any, group: str | None, **options: Any) -> None:
        for each in [group_named(group)] if group else Group.objects.all():
            upkeep.rebuild(each)
            self.stdout.write(f"Rebuilt the standings of “{each}”.")
