from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from config.common.web.responses import is_htmx, posted
from config.common.web.versions import status_of
from games import access
from games.forms.log_target import posted_group
from games.forms.nights import NightForm
from games.models import Night
from games.play import record_keeping
from games.presenters.following import Following
from games.presenters.nights import night_page, nights_of
from players.access import hosted_group
from players.editing import editing


def nights(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group, viewer = access.own_group(request, uuid)
    context = {"group": group, "viewer": viewer, "page": nights_of(group, request.GET.get("page"))}
    return render(request, "games/nights.html", context)


@access.guests_too
def night(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """A night's games and, while it runs, an overview of its tables."""
    shown, viewer = access.night(request, uuid)
    following = Following(request, viewer.phone)
    if leaving := following.leave():
        return leaving
    template = "games/night_live.html" if is_htmx(request) else "games/night.html"
    return render(request, template, night_page(request, shown, viewer, following))


def add_night(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = hosted_group(request, uuid)
    with editing(request, group):
        form = NightForm(posted(request), instance=Night(group=group))
        if form.is_valid():
            return redirect(record_keeping.add_night(group, **form.values()))
    context = {"group": group, "form": form}
    return render(request, "games/night_form.html", context, status=status_of(form))


def edit_night(request: HttpRequest, uuid: UUID) -> HttpResponse:
    try:
        edited = access.hosted_night(request, uuid)
    except Http404:
        # The night was removed while its page was open. The form offers to add it again.
        return add_night(request, posted_group(request)[0].uuid)
    with editing(request, edited):
        form = NightForm(posted(request), instance=edited)
        if form.is_valid():
            record_keeping.save_night(edited, form.changed_columns)
            return redirect(edited)
    context = {"group": edited.group, "night": edited, "form": form}
    return render(request, "games/night_form.html", context, status=status_of(form))


@require_POST
def remove_empty_night(request: HttpRequest, uuid: UUID) -> HttpResponse:
    removed = access.hosted_night(request, uuid)
    if record_keeping.remove_if_empty(removed):
        return redirect("nights", removed.group.uuid)
    if not removed.sessions.exists():
        messages.info(
            request, _("It stays, because undoing an import would bring a game back here.")
        )
    return redirect(removed)
