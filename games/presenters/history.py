"""Searching a group's games."""

from django.db.models import Exists, OuterRef, Q
from django.utils.dates import MONTHS, MONTHS_ALT, WEEKDAYS

from config.common.names import name_key
from games.models import Seat
from games.models.session import GameSessionQuerySet
from players.models import Group

MOST_TERMS = 8


def _described_nights(group: Group) -> dict[int, str]:
    """Matched in Python, because SQLite ignores letter case for ASCII only."""
    weekdays = [str(name) for name in WEEKDAYS.values()]
    months = {number: f"{name} {MONTHS_ALT[number]}" for number, name in MONTHS.items()}
    return {
        pk: name_key(f"{day} {weekdays[day.weekday()]} {months[day.month]} {place} {note}")
        for pk, day, place, note in group.nights.order_by().values_list(
            "pk", "date", "place", "note"
        )
    }


def search(group: Group, query: str) -> GameSessionQuerySet:
    """Every word must match the game, a player, the place, the note or the date."""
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
    return sessions
