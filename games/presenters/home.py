from typing import Any
from uuid import uuid4

from django.db.models import F, OuterRef, Subquery
from django.http import HttpRequest

from games.access import viewer_in
from games.models import GameSession
from games.play.starting import find_tonight
from games.sheets.registry import ANY_GAME, BUILT_IN
from players.models import Group

RECENT_GAMES = 6


def home_page(request: HttpRequest, group: Group) -> dict[str, Any]:
    latest = GameSession.objects.filter(game=OuterRef("pk")).order_by("-pk").values("pk")[:1]
    own_games = group.games.filter(rules=ANY_GAME.slug).annotate(latest=Subquery(latest))
    tonight = find_tonight(group)
    return {
        "group": group,
        "playing": group.sessions.playing().with_seats().reverse(),
        "last": GameSession.objects.counted().with_seats().latest_in(group),
        "tonight": tonight,
        "tonight_viewer": tonight and viewer_in(request, tonight),
        "several_tables": tonight is not None and tonight.tables.count() > 1,
        "own_games": own_games.order_by(F("latest").desc(nulls_first=True))[:RECENT_GAMES],
        "sheets": BUILT_IN.values(),
        "new_id": uuid4(),
    }
