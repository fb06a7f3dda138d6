from collections.abc import Callable

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers


def fresh_pages(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """Forbid caching, so that Back shows no old sheet, and reset the time zone after a request."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(None):
            response = get_response(request)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return respond
