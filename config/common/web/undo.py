"""After a one-tap removal, the next page says what went and has a button that brings it back.

The button carries what is needed, signed for the address that it posts to. `undo.html` shows it.
"""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.core import signing
from django.http import HttpRequest
from django.utils.translation import gettext as _

FIELD = "undo"
LIFE = timedelta(days=1)


def offer(request: HttpRequest, action: str, notice: str, removed: dict[str, Any]) -> None:
    token = signing.dumps(removed, salt=f"{FIELD} {action}", compress=True)
    request.session[FIELD] = {"action": action, "notice": notice, "token": token}


def offered(request: HttpRequest, action: str) -> dict[str, str] | None:
    """The offer for the page's context, as `undo`. Like a message, it is shown only once."""
    waiting = request.session.get(FIELD, {}).get("action") == action
    return request.session.pop(FIELD) if waiting else None


def is_asked(request: HttpRequest) -> bool:
    return FIELD in request.POST


def removed(request: HttpRequest) -> Any:
    """Return what `offer` was given. If it has expired, add a message and return None."""
    try:
        return signing.loads(request.POST[FIELD], salt=f"{FIELD} {request.path}", max_age=LIFE)
    except signing.BadSignature:
        messages.error(request, _("It is too late to undo that."))
        return None
