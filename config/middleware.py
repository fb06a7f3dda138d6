import errno
import logging
import sqlite3
from collections.abc import Callable

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware import gzip
from django.template.loader import render_to_string

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
POSTGRESQL_DISK_FULL = "53100"
PACKED_ALREADY = ("image/webp", "image/png", "application/zip", "application/x-zip")

logger = logging.getLogger("django")


class GZipMiddleware(gzip.GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(PACKED_ALREADY):
            return response
        return super().process_response(request, response)


def _is_full_disk(error: Exception) -> bool:
    cause = error.__cause__
    if isinstance(cause, sqlite3.Error):
        return cause.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)
    full = getattr(cause, "sqlstate", None) == POSTGRESQL_DISK_FULL
    return full or (isinstance(error, OSError) and error.errno in NO_ROOM)


class StorageTroubleMiddleware:
    """A sheet drops an entry that gets 507, and sends one that gets 503 again."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        status = 507 if _is_full_disk(error) else 503 if isinstance(error, OperationalError) else 0
        if not status:
            return None
        logger.error("%s: %s", "The disk is full" if status == 507 else "No database", error)
        return HttpResponse(render_to_string(f"{status}.html"), status=status)
