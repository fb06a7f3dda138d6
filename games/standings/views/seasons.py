from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from config.common.web import undo
from config.common.web.responses import posted
from config.common.web.versions import status_of
from players.access import hosted_group
from players.editing import editing
from players.models import Group

from .. import removing
from ..forms import SeasonForm
from ..models import Season


def _redirect_to_leaderboard(season: Season) -> HttpResponse:
    return redirect(f"{reverse('leaderboard', args=[season.group.uuid])}?period={season.uuid}")


def seasons(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = hosted_group(request, uuid)
    with editing(request, group):
        if undo.is_asked(request):
            return _undo_removal(request, group)
        form = SeasonForm(posted(request), instance=Season(group=group))
        if form.is_valid():
            return _redirect_to_leaderboard(form.save())
    context = {
        "group": group,
        "seasons": group.seasons.all(),
        "form": form,
        "undo": undo.offered(request, request.path),
    }
    return render(request, "standings/seasons.html", context)


def edit_season(request: HttpRequest, uuid: UUID, season: UUID) -> HttpResponse:
    group = hosted_group(request, uuid)
    with editing(request, group):
        # A season that was removed while its page was open can be saved again.
        gone = Season(group=group, uuid=season) if request.POST.get("version") else None
        shown = Season.objects.filter(uuid=season).first() or gone
        if shown is None or shown.group_id != group.pk:
            raise Http404
        form = SeasonForm(posted(request), instance=shown)
        if form.is_valid():
            return _redirect_to_leaderboard(form.save())
    context = {"group": group, "form": form}
    return render(request, "standings/season_form.html", context, status=status_of(form))


@require_POST
def remove_season(request: HttpRequest, uuid: UUID, season: UUID) -> HttpResponse:
    group, back = hosted_group(request, uuid), reverse("seasons", args=[uuid])
    with editing(request, group):
        if going := group.seasons.filter(uuid=season).first():
            notice = _("“%(name)s” is removed. Its games stay.") % {"name": going.name}
            undo.offer(request, back, notice, removing.remove_season(going))
    return redirect(back)


def _undo_removal(request: HttpRequest, group: Group) -> HttpResponse:
    if (removed := undo.removed(request)) and (season := removing.restore_season(group, removed)):
        messages.success(request, _("“%(name)s” is back.") % {"name": season.name})
    return redirect("seasons", group.uuid)
