from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from config.common.web.responses import is_htmx
from games import access
from games.models import GameSession
from games.presenters.history import search

GAMES_PER_PAGE = 20


def history(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group, viewer = access.own_group(request, uuid)
    query = request.GET.get("q", "")[:200]
    # Sorting ids alone is much quicker than sorting whole rows.
    found = list(search(group, query).reverse().values_list("pk", flat=True))
    page = Paginator(found, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    shown = GameSession.objects.filter(pk__in=page).with_seats().reverse()
    context = {"group": group, "viewer": viewer, "query": query, "page": page, "shown": shown}
    return render(
        request, "games/history_found.html" if is_htmx(request) else "games/history.html", context
    )
