from typing import Any

from django.contrib.auth import middleware
from django.http import HttpRequest

from config.common.web.responses import ask_to_log_in, is_htmx


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    def process_view(self, request: HttpRequest, view_func: Any, *arguments: Any) -> Any:
        # Django's middleware would load the account even for a view that needs none.
        if getattr(view_func, "login_required", True):
            return super().process_view(request, view_func, *arguments)
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Any) -> Any:
        if is_htmx(request):
            return ask_to_log_in(request)
        return super().handle_no_permission(request, view_func)
