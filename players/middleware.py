from collections.abc import Callable
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib.auth import middleware
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.cache import add_never_cache_headers


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """htmx would follow a redirect and put the log-in page inside the sheet."""

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if "HX-Request" not in request.headers:
            return super().handle_no_permission(request, view_func)
        page = urlsplit(request.headers.get("HX-Current-URL", "/")).path
        login = redirect_to_login(page, settings.LOGIN_URL)
        return HttpResponse(status=401, headers={"HX-Redirect": login.url})


def fresh_pages(
    get_response: Callable[[HttpRequest], HttpResponseBase],
) -> Callable[[HttpRequest], HttpResponseBase]:
    """The back button must not bring up an old sheet, nor one request inherit another's zone."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(None):
            response = get_response(request)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return respond
