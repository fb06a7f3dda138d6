"""Changing the seats of a game that has begun."""

import time
from collections.abc import Sequence

from games.live import changes
from games.models import GameSession, Seat
from games.rules.moves import Move
from games.rules.phrases import RuleError, gettext_noop

from .journal import Ticket, writing
from .starting import Place


def reseat(session: GameSession, places: Sequence[Place], ticket: Ticket) -> None:
    """Colours change for the whole game, and the line-up from the open round on."""
    with writing(session) as journal:
        seats = {seat.player_id: seat for seat in session.seats.all()}
        for place in places:
            if place.player.pk not in seats:
                new = Seat(session=session, index=session.seats.count(), player=place.player)
                seats[place.player.pk] = new
            seat = seats[place.player.pk]
            seat.colour, seat.partner = place.colour, place.partner
            seat.save()
        people = [pk for seat in seats.values() for pk in seat.player_ids]
        if len(set(people)) < len(people):
            raise RuleError("seated_twice", gettext_noop("Nobody can have two seats in one game."))
        vars(session).pop("seating", None)
        before = journal.version
        if (index := journal.state.current) is not None and ticket.key not in journal.keys:
            players = [seats[place.player.pk].index for place in places]
            journal.add(Move("lineup", index, {"players": players}, time.time()), ticket)
            if journal.version > before:
                session.drafts.filter(round=index).delete()
        changes.stir(session.night_id, people)
