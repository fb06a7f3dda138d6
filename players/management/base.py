import os
import subprocess
import sys
import threading
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from players.locks import alone_at_start_up
from players.models import Group
from players.names import name_key


def migrate() -> None:
    try:
        with alone_at_start_up():
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                call_command("migrate", verbosity=0, interactive=False)
    except DatabaseError as error:
        name = connection.settings_dict["NAME"]
        raise CommandError(
            f"Cannot use the database {name}: {str(error).splitlines()[0]}."
        ) from error


class SiteCommand(BaseCommand):
    """A command that also works before the site has ever been served."""

    def execute(self, *args: Any, **options: Any) -> Any:
        migrate()
        return super().execute(*args, **options)


def start_command(*arguments: str) -> None:
    """In a process of its own, which this one does not wait for."""
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    command = [sys.executable, "-m", "django", *arguments]
    process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL)
    threading.Thread(target=process.wait, daemon=True).start()


def find_group(name: str) -> Group | None:
    """Groups cannot see each other, so two may share a name. Then the id tells them apart."""
    groups = Group.objects.all()
    found = [g for g in groups if name_key(g.name) == name_key(name) or str(g.uuid) == name]
    if len(found) > 1:
        ids = ", ".join(str(group.uuid) for group in found)
        raise CommandError(f"Several groups are called “{name}”. Give one of these instead: {ids}.")
    return found[0] if found else None


def group_named(name: str) -> Group:
    if group := find_group(name):
        return group
    known = ", ".join(group.name for group in Group.objects.all()) or "none yet"
    raise CommandError(f"There is no group “{name}”. Groups: {known}.")
