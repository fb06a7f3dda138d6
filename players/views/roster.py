from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.db.models import RestrictedError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from players import access
from players.forms import NewPlayerForm, PlayerForm
from players.models import Player
from players.names import by_name
from players.responses import posted


def roster(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = access.hosted_group(request, uuid)
    form = NewPlayerForm(posted(request), instance=Player(group=group))
    if form.is_valid():
        group.player_named(form.cleaned_data["name"])
        return redirect("roster", uuid)
    context = {
        "group": group,
        "players": sorted(by_name(group.players.all()), key=lambda p: (p.archived, p.one_off)),
        "form": form,
    }
    return render(request, "players/roster.html", context)


@transaction.atomic
def edit_player(request: HttpRequest, uuid: UUID) -> HttpResponse:
    player = access.hosted_player(request, uuid)
    form = PlayerForm(posted(request), instance=player)
    if form.is_valid():
        form.save()
        return redirect("roster", player.group.uuid)
    return render(request, "players/player.html", {"group": player.group, "form": form})


@require_POST
def remove_player(request: HttpRequest, uuid: UUID) -> HttpResponse:
    player = access.hosted_player(request, uuid)
    try:
        player.delete()
        player.group.drop_unlinked_accounts()
    except RestrictedError:
        messages.error(request, _("%(name)s has played, and so stays.") % {"name": player.name})
    return redirect("roster", player.group.uuid)
