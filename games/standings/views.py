from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games import access
from games.views.following import follower
from players.responses import is_htmx

from .leaderboard import board


@access.guests_too
def leaderboard(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group, viewer = access.group(request, uuid)
    games = {str(game.uuid): game for game in group.games.all()}
    game = games.get(request.GET.get("game", ""))
    if request.GET.get("game") and game is None:
        raise Http404
    sessions = game.sessions.all() if game else group.sessions.all()
    context = {
        "group": group,
        "viewer": viewer,
        "live": follower(request, viewer.phone) if viewer.phone else None,
        "games": games.values(),
        "game": game,
        "board": board(sessions, one_game=game is not None),
    }
    template = "standings/boards.html" if is_htmx(request) else "standings/leaderboard.html"
    return render(request, template, context)
