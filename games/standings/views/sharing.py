"""Read-only links. Their pages hold no link into the rest of the site."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from config.common.db.locks import lock
from config.common.web import addresses, undo
from config.common.web.responses import is_htmx
from games import access
from games.models import Night
from players.access import enter, hosted_group
from players.models import Group

from .. import recaps
from ..models import ShareLink
from .filters import leaderboard_context


def share_context(request: HttpRequest, group: Group, night: Night | None) -> dict[str, Any]:
    link = group.share_links.filter(night=night).first()
    action = reverse("share_recap" if night else "share_leaderboard", args=[(night or group).uuid])
    return {
        "link": addresses.for_other_devices(request, link.get_absolute_url()) if link else "",
        "undo": undo.offered(request, action),
    }


@transaction.atomic
def _switch(request: HttpRequest, group: Group, night: Night | None) -> None:
    lock(group.pk)
    links = group.share_links.filter(night=night)
    if "revoke" in request.POST:
        if link := links.first():
            undo.offer(
                request, request.path, _("That link no longer works."), {"token": link.token}
            )
        links.delete()
    elif undo.is_asked(request):
        if links.exists():
            messages.info(request, _("This page has a link again, which stays as it is."))
        elif removed := undo.removed(request):
            group.share_links.create(night=night, **removed)
    elif not links.exists():
        group.share_links.create(night=night)


@require_POST
def share_leaderboard(request: HttpRequest, uuid: UUID) -> HttpResponse:
    _switch(request, hosted_group(request, uuid), None)
    return redirect("leaderboard", uuid)


@require_POST
def share_recap(request: HttpRequest, uuid: UUID) -> HttpResponse:
    night = access.hosted_night(request, uuid)
    _switch(request, night.group, night)
    return redirect("recap", uuid)


@login_not_required
@require_safe
def shared(request: HttpRequest, token: str) -> HttpResponse:
    link = get_object_or_404(ShareLink, token=token)
    group = enter(link.group)
    context: dict[str, Any] = {"shared_by": group.name}
    if link.night:
        template = "standings/recap.html"
        context |= {"night": link.night, **recaps.of_night(link.night)}
    else:
        template = "standings/boards.html" if is_htmx(request) else "standings/leaderboard.html"
        context |= leaderboard_context(request, group)
    response = render(request, template, context)
    response["X-Robots-Tag"] = "noindex"
    return response
