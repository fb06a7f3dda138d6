"""Tells temporary storage errors from those that the host has to fix."""

import errno
import sqlite3

from django.db import InterfaceError, OperationalError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
SQLITE_FULL = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
SQLITE_TEMPORARY = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
SQLITE_DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
POSTGRESQL_FULL = "53100"
POSTGRESQL_DAMAGED = ("XX001", "XX002")
POSTGRESQL_TEMPORARY = (
    *("08000", "08001", "08003", "08004", "08006", "08007"),  # The connection was lost.
    *("40001", "40P01", "55P03"),  # Another transaction was in the way.
    "53300",  # There are too many connections.
    *("57P01", "57P02", "57P03", "57P05"),  # The server is stopping or starting, or hung up.
)
ON_DAMAGE = "Restore the latest backup with the command `restore`; the data folder has daily ones."


def _sqlite_code(error: BaseException) -> int:
    """The low byte of an extended code is the plain one."""
    cause = error if isinstance(error, sqlite3.Error) else error.__cause__
    return int(getattr(cause, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: BaseException) -> bool:
    state = getattr(error.__cause__, "sqlstate", None)
    return _sqlite_code(error) in SQLITE_DAMAGED or state in POSTGRESQL_DAMAGED


def is_full_disk(error: BaseException) -> bool:
    return (
        _sqlite_code(error) in SQLITE_FULL
        or getattr(error.__cause__, "sqlstate", None) == POSTGRESQL_FULL
        or (isinstance(error, OSError) and error.errno in NO_ROOM)
    )


def is_temporary(error: BaseException) -> bool:
    """Whether the same request may succeed in a moment."""
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    if isinstance(error.__cause__, sqlite3.Error):
        return _sqlite_code(error) in SQLITE_TEMPORARY
    state = getattr(error.__cause__, "sqlstate", "")
    # psycopg gives no state when the server could not be heard at all.
    if state is None:
        return isinstance(error, OperationalError)
    return state in POSTGRESQL_TEMPORARY
