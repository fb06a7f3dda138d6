"""Messages to the other processes on a PostgreSQL database. One may get lost, so poll as well."""

import os
import secrets
from collections.abc import Iterator

from django.db import connection

CHECK_EVERY_SECONDS = 30
_SERVER = secrets.token_hex(8)


def are_supported() -> bool:
    return connection.vendor == "postgresql"


def _sender() -> str:
    """In containers, processes of different servers have the same id."""
    return f"{_SERVER}-{os.getpid()}"


def send(channel: str, message: str) -> None:
    """Call it after a commit: transactions that notify commit one by one, disk write included."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, %s)", [channel, f"{_sender()} {message}"])


def receive(channel: str) -> Iterator[str]:
    """Other processes' messages. This occupies the thread's connection until that fails."""
    while True:
        with connection.cursor() as cursor:
            # Repeating this changes nothing, and finds out when the connection has silently died.
            cursor.execute(f"LISTEN {connection.ops.quote_name(channel)}")
        with connection.wrap_database_errors:
            for each in connection.connection.notifies(timeout=CHECK_EVERY_SECONDS):
                sender, _, message = each.payload.partition(" ")
                if sender != _sender():
                    yield message
