"""Changing the seats of a game that has begun."""

import time
from collections.abc import Sequence
from itertools import count
from typing import Any

from games.live import changes
from games.models import GameSession, Seat
from games.rules.moves import Move
from games.rules.phrases import RuleError, gettext_noop

from .journal import Ticket, writing
from .starting import Place


def _seats_for(session: GameSession, places: Sequence[Place]) -> list[Seat]:
    """Their own; or the one that they shared with somebody who has gone; or a new one."""
    seats, leading = list(session.seats.all()), {place.player.pk for place in places}
    held = {seat.partner_id: seat for seat in seats if seat.player_id not in leading}
    held |= {seat.player_id: seat for seat in seats}
    new = (Seat(session=session, index=index) for index in count(len(seats)))
    return [held.get(place.player.pk) or next(new) for place in places]


def reseat(session: GameSession, places: Sequence[Place], ticket: Ticket) -> None:
    """Colours and partners change for the whole game, and the line-up from the open round on."""
    with writing(session) as journal:
        former = [pk for seat in session.seating for pk in seat.player_ids]
        seats, result = _seats_for(session, places), journal.state.result()
        data: dict[str, Any] = {"players": [seat.index for seat in seats]}
        for seat, place in zip(seats, places, strict=True):
            if seat.index in result.totals and set(seat.people) != set(place.people):
                data["partners"] = True
            if place.team and seat.index not in result.ranks:
                seat.team = place.team
                data.setdefault("teams", []).append([seat.index, place.team])
            seat.player, seat.partner, seat.colour = place.player, place.partner, place.colour
            seat.save()
        del session.seating
        people = [pk for seat in session.seating for pk in seat.player_ids]
        if len(set(people)) < len(people):
            raise RuleError("seated_twice", gettext_noop("Nobody can have two seats in one game."))
        before = journal.state.rounds[-1]
        if (index := journal.state.current) is not None and ticket.key not in journal.keys:
            journal.add(Move("lineup", index, data, time.time()), ticket)
            if journal.state.rounds[-1] is not before:
                session.drafts.filter(round=index).delete()
        changes.stir(session.night_id, {*former, *people})
