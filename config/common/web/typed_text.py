"""What somebody typed into a form, for an error page to give back."""

import re

from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest
from django.http.multipartparser import MultiPartParserError

# A post does not say which fields were visible, so they are recognised by name and by value.
SECRET_NAME = re.compile(r"password|secret|token$|^code$|^key$", re.IGNORECASE)
UNTYPED_NAME = re.compile(
    r"^(_|initial-|was-|called-)|(_FORMS|version)$|(^|-)("
    r"action|add|agrees|close|correct|deck|earlier|game|game_name|goes_into|group|groups"
    r"|head_count|id|index|into|language|live|next|night|page|partner|picture|player|post|preview"
    r"|remarked|revoke|seen|select_across|session|table|tonight|undo|user|user_permissions|watch"
    r")$"
)
UNTYPED_VALUE = re.compile(r"on|true|false|[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}", re.I)


def _is_from_this_site(request: HttpRequest) -> bool:
    """Another site must not get its words onto our page."""
    origin = request.headers.get("Origin")
    if origin is None or origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    return origin.partition("://")[2] == request.headers.get("Host")


def typed_text(request: HttpRequest) -> list[tuple[str, str]]:
    """Field names and texts, in the order of the form."""
    if request.method != "POST" or not _is_from_this_site(request):
        return []
    try:
        posted = list(request.POST.lists())
    except (BadRequest, MultiPartParserError, OSError, SuspiciousOperation):
        return []
    return [
        (name, text)
        for name, values in posted
        if not (SECRET_NAME.search(name) or UNTYPED_NAME.search(name))
        for value in values
        if (text := value.strip()) and not UNTYPED_VALUE.fullmatch(text)
    ]
