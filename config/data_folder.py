"""The one folder that the site writes to."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured

DATABASE_FILE = "tabletally.sqlite3"
KEY_FILE = "secret-key"


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise _unusable(folder, error.strerror) from error
    database = folder / DATABASE_FILE
    if database.exists() and not os.access(database, os.R_OK | os.W_OK):
        raise _unusable(folder, f"{DATABASE_FILE} is read-only")


def secret_key(folder: Path) -> str:
    path = folder / KEY_FILE
    try:
        # A power cut can leave a file empty, or filled with zeros.
        if path.exists() and not path.read_bytes().strip(b"\0 \r\n"):
            path.unlink(missing_ok=True)
        if not path.exists():
            prepare(folder)
            _write_key(path)
        return path.read_text().strip()
    except OSError as error:
        raise _unusable(folder, error.strerror) from error


def _write_key(path: Path) -> None:
    """The key appears whole or not at all, and of two first starts only one writes it."""
    with tempfile.NamedTemporaryFile("w", dir=path.parent, delete=False) as draft:
        draft.write(secrets.token_urlsafe(50))
        draft.flush()
        os.fsync(draft.fileno())
    try:
        with suppress(FileExistsError):
            os.link(draft.name, path)
        Path(draft.name).unlink()
    except OSError:  # Memory cards and some network drives have no hard links.
        Path(draft.name).replace(path)


def _unusable(folder: Path, cause: str | None) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"Cannot write to the data folder {folder} ({cause}): "
        "change its permissions, or set TABLETALLY_DATA to another folder."
    )
