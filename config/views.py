from tempfile import TemporaryFile

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.http import FileResponse, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from players.access import account

from .backups import archive
from .error_pages import damaged, unsaved


@login_not_required
@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    return HttpResponse("ok", content_type="text/plain")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    origin = request.headers.get("Origin") if reason.startswith("Origin") else None
    context = {"refused_origin": origin, **unsaved(request)}
    return render(request, "403_csrf.html", context, status=403)


@require_POST
def backup(request: HttpRequest) -> HttpResponseBase:
    if not account(request).is_superuser:
        raise PermissionDenied
    file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115  The response closes it.
    try:
        archive.write(file)
    except archive.DamagedSiteError:
        file.close()
        return damaged(request)
    file.seek(0)
    name = f"tabletally-{timezone.now():%Y-%m-%d}.zip"
    return FileResponse(file, as_attachment=True, filename=name)
