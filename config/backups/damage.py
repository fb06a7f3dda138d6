"""Remembers that the database is damaged. A file does, since the database cannot be trusted to."""

import logging
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.http import HttpRequest

logger = logging.getLogger("django")


def _marker() -> Path:
    return Path(settings.DATA_DIR, "damage-found")


def note(fault: object) -> None:
    logger.error("The database is damaged: %s", fault)
    with suppress(OSError):
        _marker().write_text(f"{fault}\n")


def clear() -> None:
    _marker().unlink(missing_ok=True)


def is_noted() -> bool:
    return _marker().exists()


def context(request: HttpRequest) -> dict[str, Any]:
    """Templates call it, so only the owner's pages look for the file."""
    return {"data_is_damaged": is_noted}
