"""From a posted tap to moves."""

import time
from dataclasses import dataclass

from django.http import QueryDict

from games.live import changes
from games.models import Game, GameSession
from games.rules.moves import Move, Origin
from games.rules.phrases import RuleError
from games.sheets.base import Way
from games.sheets.move_forms import MoveForm, Occasion

from .journal import Journal, Ticket, writing


@dataclass(frozen=True)
class Reply:
    journal: Journal
    form: MoveForm | None = None
    refusal: RuleError | None = None


def enter(
    session: GameSession,
    ticket: Ticket,
    index: int,
    origin: Origin,
    form_class: type[MoveForm],
    data: QueryDict,
) -> Reply:
    """The moves before a refused one are kept."""
    form = None
    with writing(session) as journal:
        if ticket.key in journal.keys:
            return Reply(journal)
        occasion = Occasion(session, journal.state, index, journal.played_on_phone(index))
        try:
            form = form_class(data, occasion)
            for kind, values in form.entries() if form.usable() else ():
                journal.add(Move(kind, index, values, time.time(), origin), ticket)
        except RuleError as refusal:
            return Reply(journal, form, refusal)
    return Reply(journal, form)


def choose_way(session: GameSession, way: Way) -> None:
    with writing(session) as journal:
        session.way = way.slug
        session.save(update_fields=["way"])
        Game.objects.filter(pk=session.game_id).update(way=way.slug)
        changes.stir_session(session.pk)
        # Points typed earlier would overrule whatever the phones are about to enter.
        if way.secret and (index := journal.state.current) is not None:
            blanks = [[seat, None] for seat in journal.state.rounds[index].players]
            journal.add(Move("points", index, {"points": blanks}, time.time()))
