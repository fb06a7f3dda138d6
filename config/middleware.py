from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware import gzip
from django.utils.deprecation import MiddlewareMixin

from .error_pages import storage_trouble

PACKED_ALREADY = ("image/webp", "image/png", "application/zip", "application/x-zip")


class GZipMiddleware(gzip.GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if response.get("Content-Type", "").startswith(PACKED_ALREADY):
            return response
        return super().process_response(request, response)


class CookiePathMiddleware(MiddlewareMixin):
    """Keeps every cookie from the domain's other sites. Django has no setting for `messages`."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        for cookie in response.cookies.values():
            cookie["path"] = f"{settings.BASE_PATH}/"
        return response


class StorageTroubleMiddleware(MiddlewareMixin):
    """A busy database or a full disk is no bug, so it is logged without a traceback."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return storage_trouble(request, error)
