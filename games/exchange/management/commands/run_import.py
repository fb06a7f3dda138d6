from typing import Any
from uuid import UUID

from django.core.management import BaseCommand, CommandParser

from config.common.db import bulk
from games.exchange import jobs
from games.exchange.models import BUSY, Import


class Command(BaseCommand):
    help = "Do the next step of an import that was begun in the browser. The site runs this itself."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", type=UUID)

    def handle(self, *args: Any, id: UUID, **options: Any) -> None:
        bulk.use_more_memory()
        for record in Import.objects.filter(uuid=id, stage__in=BUSY):
            jobs.work(record)
