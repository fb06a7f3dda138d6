from uuid import UUID, uuid4

from django.contrib.auth.decorators import login_not_required
from django.db.models import F, Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from games import access
from games.play.starting import find_tonight
from games.sheets.registry import ANY_GAME, BUILT_IN
from players.models import Group

RECENT_GAMES = 6


def home(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = get_object_or_404(Group, uuid=uuid)
    if not access.member(request, group).is_host:
        return redirect("leaderboard", uuid)
    own_games = group.games.filter(rules=ANY_GAME.slug).annotate(latest=Max("sessions__pk"))
    tonight = find_tonight(group)
    context = {
        "group": group,
        "playing": group.sessions.playing().with_seats().reverse(),
        "last": group.sessions.counted().with_seats().last(),
        "tonight": tonight,
        "several_tables": tonight is not None and tonight.tables.count() > 1,
        "own_games": own_games.order_by(F("latest").desc(nulls_first=True))[:RECENT_GAMES],
        "sheets": BUILT_IN.values(),
        "new_id": uuid4(),
    }
    return render(request, "games/home.html", context)


@login_not_required
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    sheet = access.sheet_named(slug)
    return render(request, sheet.template("rules"), {"sheet": sheet})
