from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware import gzip

from .error_pages import storage_trouble

PACKED_ALREADY = ("image/webp", "image/png", "application/zip", "application/x-zip")


class GZipMiddleware(gzip.GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(PACKED_ALREADY):
            return response
        return super().process_response(request, response)


class StorageTroubleMiddleware:
    """A busy database and a full disk are no bugs, so they get no traceback. All else does."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return storage_trouble(request, error)
