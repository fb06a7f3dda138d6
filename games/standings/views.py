from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.views.responses import is_htmx
from players.access import hosted_group

from .leaderboard import board


def leaderboard(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = hosted_group(request, uuid)
    games = {str(game.uuid): game for game in group.games.all()}
    game = games.get(request.GET.get("game", ""))
    if request.GET.get("game") and game is None:
        raise Http404
    sessions = game.sessions.all() if game else group.sessions.all()
    context = {
        "group": group,
        "games": games.values(),
        "game": game,
        "board": board(sessions, one_game=game is not None),
    }
    template = "standings/boards.html" if is_htmx(request) else "standings/leaderboard.html"
    return render(request, template, context)
