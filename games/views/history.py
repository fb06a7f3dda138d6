from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games import access
from games.models import Seat
from players.models import Group
from players.names import name_key
from players.responses import is_htmx

GAMES_PER_PAGE = 20
MOST_TERMS = 8


def history(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """Every word must match the game, a player, the place, the note or the date."""
    group = get_object_or_404(Group, uuid=uuid)
    viewer, query = access.member(request, group), request.GET.get("q", "")[:200]
    sessions = group.sessions.kept()
    terms = name_key(query).split()[:MOST_TERMS]
    # Matched here, because SQLite ignores letter case for ASCII only.
    nights = {
        night.pk: f"{night.date} {night} {night.place} {night.note}".lower()
        for night in (group.nights.all() if terms else ())
    }
    for term in terms:
        people = Q(player__name_key__contains=term) | Q(partner__name_key__contains=term)
        sessions = sessions.filter(
            Q(game__name_key__contains=term)
            | Q(pk__in=Seat.objects.filter(people, session__group=group).values("session"))
            | Q(night__in=[pk for pk, about in nights.items() if term in about])
        )
    page = Paginator(sessions.with_seats().reverse(), GAMES_PER_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"group": group, "viewer": viewer, "query": query, "page": page}
    return render(
        request, "games/history_found.html" if is_htmx(request) else "games/history.html", context
    )
