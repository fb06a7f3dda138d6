from http import HTTPStatus
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.access import hosted_game

from .. import placing_again


def place_again(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """The offer after a game's scoring has changed. Its form carries the scoring that it showed."""
    game = hosted_game(request, uuid)
    if request.POST.get("scoring") == game.scoring:
        if count := placing_again.place_again(game):
            messages.success(request, _("Plays placed again: %(count)s.") % {"count": count})
        return redirect("game", game.uuid)
    is_stale = "scoring" in request.POST
    context = {"group": game.group, "game": game, "is_stale": is_stale}
    status = HTTPStatus.CONFLICT if is_stale else HTTPStatus.OK
    context |= placing_again.counts(game)
    return render(request, "exchange/place_again.html", context, status=status)
