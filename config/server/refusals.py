"""The error pages for requests that never reach Django."""

from functools import cache

from django.http import HttpRequest, parse_cookie
from django.template.loader import render_to_string
from django.utils import translation

from .types import Message, Send

HEADERS = [
    (b"content-type", b"text/html; charset=utf-8"),
    (b"cache-control", b"no-store"),
    (b"connection", b"close"),
]


@cache
def _page(status: int, language: str, megabytes: int) -> bytes:
    with translation.override(language):
        context = {"megabytes": megabytes, "turned_away": True}
        return render_to_string(f"{status}.html", context).encode()


def _language(scope: Message) -> str:
    request, headers = HttpRequest(), dict(scope["headers"])
    request.COOKIES = parse_cookie(headers.get(b"cookie", b"").decode("latin-1"))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", b"").decode("latin-1")
    return translation.get_language_from_request(request)


async def refuse(scope: Message, send: Send, status: int, *, megabytes: int = 0) -> None:
    page = _page(status, _language(scope), megabytes)
    await send({"type": "http.response.start", "status": status, "headers": HEADERS})
    await send({"type": "http.response.body", "body": page})
