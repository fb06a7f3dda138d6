from uuid import UUID

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.dates import MONTHS, MONTHS_ALT, WEEKDAYS

from games import access
from games.models import GameSession, Seat
from players.models import Group
from players.names import name_key
from players.responses import is_htmx

GAMES_PER_PAGE = 20
MOST_TERMS = 8


def _described_nights(group: Group) -> dict[int, str]:
    """Matched in Python, because SQLite ignores letter case for ASCII only."""
    weekdays = [str(name) for name in WEEKDAYS.values()]
    months = {number: f"{name} {MONTHS_ALT[number]}" for number, name in MONTHS.items()}
    return {
        pk: f"{day} {weekdays[day.weekday()]} {months[day.month]} {place} {note}".lower()
        for pk, day, place, note in group.nights.order_by().values_list(
            "pk", "date", "place", "note"
        )
    }


def history(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """Every word must match the game, a player, the place, the note or the date."""
    group, viewer = access.own_group(request, uuid)
    query = request.GET.get("q", "")[:200]
    sessions = group.sessions.kept()
    terms = name_key(query).split()[:MOST_TERMS]
    nights = _described_nights(group) if terms else {}
    for term in terms:
        players = list(group.players.filter(name_key__contains=term).values_list("pk", flat=True))
        seats = Seat.objects.filter(Q(player__in=players) | Q(partner__in=players))
        sessions = sessions.filter(
            Q(game__in=group.games.filter(name_key__contains=term))
            | Q(night__in=[pk for pk, about in nights.items() if term in about])
            | Exists(seats.filter(session=OuterRef("pk")))
        )
    # Sorting ids alone is much quicker than sorting whole rows.
    found = list(sessions.reverse().values_list("pk", flat=True))
    page = Paginator(found, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    shown = GameSession.objects.filter(pk__in=page).with_seats().reverse()
    context = {"group": group, "viewer": viewer, "query": query, "page": page, "shown": shown}
    return render(
        request, "games/history_found.html" if is_htmx(request) else "games/history.html", context
    )
