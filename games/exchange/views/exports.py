import io
from uuid import UUID

from django.http import FileResponse, Http404, HttpRequest
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from games import access
from games.models import GameSession
from games.models.night import night_date
from players.access import hosted_group

from ..writers import FORMATS, bgsplay


def _download(content: bytes, title: str, extension: str) -> FileResponse:
    name = f"{slugify(title, allow_unicode=True)}.{extension}"
    kind = "application/octet-stream"  # Phones would otherwise show JSON instead of saving it.
    return FileResponse(io.BytesIO(content), as_attachment=True, filename=name, content_type=kind)


@require_safe
def export_group(request: HttpRequest, uuid: UUID, format: str) -> FileResponse:
    group = hosted_group(request, uuid)
    if format not in FORMATS:
        raise Http404
    return _download(FORMATS[format](group), f"{group} {night_date(group)}", format)


@require_safe
def export_night(request: HttpRequest, uuid: UUID) -> FileResponse:
    night = access.hosted_night(request, uuid)
    content = bgsplay.write(night.sessions.all(), request.user.pk)
    return _download(content, f"{night.group} {night.date}", "bgsplay")


@require_safe
def export_session(request: HttpRequest, uuid: UUID) -> FileResponse:
    session = access.hosted_session(request, uuid)
    content = bgsplay.write(GameSession.objects.filter(pk=session.pk), request.user.pk)
    return _download(content, f"{session.game} {session.night.date}", "bgsplay")
