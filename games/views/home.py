from uuid import UUID, uuid4

from django.contrib.auth.decorators import login_not_required
from django.db.models import F, OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games import access
from games.models import GameSession
from games.play.starting import find_tonight
from games.sheets.registry import ANY_GAME, BUILT_IN

RECENT_GAMES = 6
OPEN_ENDED_ROWS = 5


def home(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group, viewer = access.own_group(request, uuid)
    if not viewer.is_host:
        return redirect("leaderboard", uuid)
    latest = GameSession.objects.filter(game=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    own_games = group.games.filter(rules=ANY_GAME.slug).annotate(latest=Subquery(latest))
    tonight = find_tonight(group)
    context = {
        "group": group,
        "playing": group.sessions.playing().with_seats().reverse(),
        "last": GameSession.objects.counted().with_seats().latest_in(group),
        "tonight": tonight,
        "tonight_viewer": tonight and access.night(request, tonight.uuid)[1],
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


@login_not_required
def blank_pad(request: HttpRequest, slug: str) -> HttpResponse:
    sheet = access.sheet_named(slug)
    most = sheet.rules.players[-1]
    rounds = range(1, (sheet.rules.read_options({}, most).rounds or OPEN_ENDED_ROWS) + 1)
    return render(
        request, "games/blank_pad.html", {"sheet": sheet, "seats": range(most), "rounds": rounds}
    )
