"""A seat that holds a secret changes phones only with consent, and the table is told."""

import time
from collections.abc import Iterator

from games.models import Night, Phone, Seat
from games.rules.moves import SEAT_MOVED, Move, Origin
from players.models import Player

from .journal import Journal, writing


def _running_seats(night: Night, player: Player) -> list[Seat]:
    seats = Seat.objects.held_by([player.pk]).filter(session__in=night.sessions.playing())
    return list(seats.exclude(seated_at=None).select_related("session__game"))


def seats_with_secrets(night: Night, player: Player) -> Iterator[Seat]:
    for seat in _running_seats(night, player):
        if Journal(seat.session).holds_secret(seat.index):
            yield seat


def is_playing(night: Night, player: Player) -> bool:
    return bool(_running_seats(night, player))


def tell_table(journal: Journal, seat: int, *, has_phone: bool) -> None:
    data = {"seat": seat, "has_phone": has_phone}
    journal.add(Move(SEAT_MOVED, len(journal.state.rounds) - 1, data, time.time(), Origin.SITE))


def note_change(night: Night, player: Player | None, *, has_phone: bool) -> None:
    """Call it under the lock, whenever a player gains, loses or changes a phone."""
    for seat in list(seats_with_secrets(night, player)) if player else ():
        with writing(seat.session) as journal:
            tell_table(journal, seat.index, has_phone=has_phone)


def witnesses(night: Night, player: Player) -> list[Phone]:
    """The phones that can consent when a scorekeeper asks for this player's seat."""
    games = [seat.session for seat in seats_with_secrets(night, player)]
    seats = Seat.objects.filter(session__in=games).exclude(seated_at=None)
    return list(night.phones.filter(player__in={pk for seat in seats for pk in seat.player_ids}))


def may_answer(asking: Phone, phone: Phone | None, *, is_host: bool) -> bool:
    """Whether this viewer may decide a request for a name. Nobody may agree to their own."""
    if (player := asking.asks_for) is None:
        return False
    if asking.asks_as_keeper and (others := witnesses(asking.night, player)):
        return phone != asking and phone in others
    if is_host or phone is None or phone == asking:
        return is_host
    tables = {seat.session.table_id for seat in _running_seats(asking.night, player)}
    return phone.player_id == player.pk or phone.keeps_id in tables - {None}
