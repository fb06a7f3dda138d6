"""Changing the seats of a game that has begun."""

import time
from collections.abc import Sequence
from itertools import count
from typing import Any

from games.live import changes
from games.models import GameSession, Seat
from games.rules.moves import Move, Origin
from games.rules.phrases import RuleError, gettext_noop
from players.models import Player

from . import handovers
from .journal import Journal, StaleError, Ticket, writing
from .starting import Place
from .tables import take_seats


def _seats_for(session: GameSession, places: Sequence[Place]) -> list[Seat]:
    """For each place: the player's own seat, one shared with somebody who left, or a new one."""
    seats, leading = list(session.seats.all()), {place.player.pk for place in places}
    held = {seat.partner_id: seat for seat in seats if seat.player_id not in leading}
    held |= {seat.player_id: seat for seat in seats}
    new = (Seat(session=session, index=index) for index in count(len(seats)))
    return [held.get(place.player.pk) or next(new) for place in places]


def reseat(
    session: GameSession,
    places: Sequence[Place],
    ticket: Ticket,
    *,
    from_next: bool | None = False,
    by: Player | None = None,
) -> None:
    """Change colours and partners for the whole game, and the line-up from a round on.

    With `from_next`, a round that has begun goes on as it is. None means that the page offered no
    choice, so a change is refused if there have been entries since. `by` is who is asking.
    """
    with writing(session) as journal:
        former = {seat.index: seat.player_ids for seat in session.seating}
        seated = {pk for index in journal.state.line_up for pk in former[index]}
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
        if (index := journal.state.current) is None:
            raise RuleError("game_over", gettext_noop("The game is already over."))
        if ticket.key not in journal.keys:
            before = journal.state.rounds[-1]
            if from_next is not False and journal.round_has_begun():
                data["from_next"] = True
                changed = tuple(data["players"]) != journal.state.line_up
                if from_next is None and changed and ticket.seen < journal.version:
                    raise StaleError
            restarts = "from_next" not in data and tuple(data["players"]) != before.players
            if restarts and (entry := journal.sheet.before_restart(session, journal.state)):
                journal.add(Move(entry[0], index, entry[1], time.time(), Origin.SITE))
            journal.add(Move("lineup", index, data, time.time()), ticket)
            if restarts:
                session.drafts.filter(round=index).delete()
        _note_new_partners(journal, former, by)
        take_seats(session, {person.pk for place in places for person in place.people} - seated)
        changes.refresh_screens(session.night_id, set(people).union(*former.values()))


def _note_new_partners(journal: Journal, former: dict[int, set[int]], by: Player | None) -> None:
    """Tell the table, because a new partner's phone shows the seat's secrets."""
    for seat in journal.session.seating:
        newcomers = seat.player_ids - former.get(seat.index, set())
        if newcomers and journal.holds_secret(seat.index):
            if by and by.pk in newcomers:
                raise RuleError(
                    "secret_seat",
                    gettext_noop("That seat holds a secret. You can share it from the next round."),
                )
            handovers.tell_table(journal, seat.index, has_phone=True)
