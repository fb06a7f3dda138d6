"""Django's error pages, which here also give back what a failed post held."""

import logging
import sys
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.csrf import requires_csrf_token

from .backups import damage
from .common.db.errors import is_damage, is_full_disk, is_temporary
from .common.web.typed_text import typed_text

logger = logging.getLogger("django")


def unsaved(request: HttpRequest) -> dict[str, Any]:
    return {"was_post": request.method == "POST", "typed_text": typed_text(request)}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _plain_page(request, 400)


@requires_csrf_token
def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render(request, "403.html", unsaved(request), status=403)


@requires_csrf_token
def page_not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return render(request, "404.html", unsaved(request), status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    """The database can also fail in a middleware, where `process_exception` does not see it."""
    error = sys.exception()
    return (storage_trouble(request, error) if error else None) or _plain_page(request, 500)


def storage_trouble(request: HttpRequest, error: BaseException) -> HttpResponse | None:
    """Answer 503, which phones retry, to a passing fault, and 507 to a full disk."""
    if is_damage(error):
        damage.note(error)
        return damaged(request)
    status = 507 if is_full_disk(error) else 503 if is_temporary(error) else 0
    if not status:
        return None
    logger.error("%s: %s", "The disk is full" if status == 507 else "No database", error)
    return _plain_page(request, status)


def damaged(request: HttpRequest) -> HttpResponse:
    return _plain_page(request, 500, "damaged.html")


def _plain_page(request: HttpRequest, status: int, template: str = "") -> HttpResponse:
    """Render without the request, whose account and messages would need the database."""
    page = render_to_string(template or f"{status}.html", unsaved(request))
    return HttpResponse(page, status=status)
