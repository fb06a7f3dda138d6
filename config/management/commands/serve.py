import io
import os
from typing import Any

import segno
from django.apps import apps
from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser
from django.db import connection

from config.backups.automatic import keep_daily_copies
from config.common.commands import migrate
from config.common.db.locks import alone_at_start_up
from config.common.web import addresses
from config.server import running
from games.decks.loading import load_starter_decks
from games.decks.roles import content_editor
from players.models import Invitation, User


def prepare_site() -> None:
    migrate()
    with alone_at_start_up():
        load_starter_decks()
        content_editor()


class Command(BaseCommand):
    help = "Serve the site, and print the address to open."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="default: every network interface")
        parser.add_argument("--port", type=int, default=addresses.DEFAULT_PORT)
        parser.add_argument("--workers", type=int, default=1, help="processes (default: 1)")

    def handle(self, *args: Any, host: str, port: int, workers: int, **options: Any) -> None:
        if apps.is_installed("config.development"):
            raise CommandError(
                "These settings show debug pages: unset DJANGO_SETTINGS_MODULE, or use scripts/dev."
            )
        if workers < 1:
            raise CommandError("--workers must be 1 or more.")
        with running.listen(host, port) as listener:
            os.environ[addresses.LISTENING_ON] = listener.getsockname()[0]
            prepare_site()
            self.announce(addresses.of_server(host, listener.getsockname()[1]))
            connection.close()
            keep_daily_copies()
            running.run(listener, workers)

    def announce(self, urls: list[str], *, with_qr_code: bool = True) -> None:
        link = urls[0] + "/"
        lines = [f"Tabletally is running at {link}"]
        lines += [f"  also at {url}/" for url in urls[1:]]
        lines.append(f"Its data is in {settings.DATA_DIR}. Stop it with Ctrl+C.")
        if not User.objects.owners().exists():
            link = urls[0] + Invitation.objects.for_set_up()
            lines += ["", "Open this one-time link, or scan it, to set up your site:", link]
        self.stdout.write("\n".join(["", *lines, "", self.qr_code(link) if with_qr_code else ""]))
        self.stdout.flush()

    def qr_code(self, link: str) -> str:
        drawing = io.StringIO()
        segno.make_qr(link, error="l").terminal(drawing, border=2, compact=True)
        return drawing.getvalue()
