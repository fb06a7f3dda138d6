"""For management commands: migrating first, printing a QR code, and running in the background."""

import io
import os
import subprocess
import sys
import threading
from typing import Any

import segno
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from config.common.db.errors import ON_DAMAGE, is_damage
from config.common.db.locks import alone_at_start_up


def migrate() -> None:
    try:
        with alone_at_start_up():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        name, cause = connection.settings_dict["NAME"], str(error).splitlines()[0]
        advice = f" {ON_DAMAGE}" if is_damage(error) else ""
        raise CommandError(f"Cannot use the database {name}: {cause}.{advice}") from error


class SiteCommand(BaseCommand):
    """A command that also works before the site has ever been served."""

    def execute(self, *args: Any, **options: Any) -> Any:
        migrate()
        return super().execute(*args, **options)


def qr_code(link: str) -> str:
    drawing = io.StringIO()
    segno.make_qr(link, error="l").terminal(drawing, border=2, compact=True)
    return drawing.getvalue()


def start_command(*arguments: str) -> None:
    """Run a management command in its own process, without waiting for it."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))}
    # Without -P, a file such as csv.py in the current folder would be imported and run.
    command = [sys.executable, "-P", "-m", "django", *arguments]
    process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL)
    threading.Thread(target=process.wait, daemon=True).start()
