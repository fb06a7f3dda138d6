"""Room for a backup's working files, which a killed process leaves for the next one to clear."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from django.conf import settings
from filelock import FileLock

from config.data_folder import DATABASE_FILE

# It names a half-written backup, which lies beside its target and so may be anywhere.
DRAFT_NOTE = "draft"


@contextmanager
def folder() -> Iterator[Path]:
    """In the data folder: the system's temporary one may be small, or shared with other users."""
    sweep()
    path = settings.DATA_DIR / f"scratch-{uuid4().hex}"
    with _cleared_afterwards(path):
        path.mkdir(mode=0o700)
        yield path


@contextmanager
def draft_of(target: Path) -> Iterator[Path]:
    draft = target.absolute().with_name(f".{target.name}.{uuid4().hex[:8]}.part")
    with folder() as path:
        (path / DRAFT_NOTE).write_bytes(os.fsencode(draft))
        yield draft


def sweep() -> None:
    for path in settings.DATA_DIR.glob("scratch-*/"):
        # One that is in use raises filelock's Timeout, which is an OSError.
        with suppress(OSError), _cleared_afterwards(path):
            pass


@contextmanager
def _cleared_afterwards(path: Path) -> Iterator[None]:
    """The system releases the lock when its process ends, however it ends."""
    lock = path.with_suffix(".lock")
    held = FileLock(lock, timeout=0)
    held.acquire()
    try:
        yield
    finally:
        _clear(path)
        held.release()
        with suppress(OSError):
            lock.unlink()


def _clear(path: Path) -> None:
    """Delete only our own files, since the data folder may be one that also holds the host's."""
    note = path / DRAFT_NOTE
    with suppress(OSError):
        if (draft := Path(os.fsdecode(note.read_bytes()))).suffix == ".part":
            draft.unlink()
    with suppress(OSError):
        for file in (note, *path.glob(f"{DATABASE_FILE}*")):
            file.unlink(missing_ok=True)
        path.rmdir()
