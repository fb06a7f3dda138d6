"""From a posted tap to moves."""

import time
from dataclasses import dataclass

from django.http import QueryDict

from games.models import Game, GameSession
from games.rules.moves import Move
from games.rules.phrases import RuleError
from games.sheets.move_forms import MoveForm

from .journal import Journal, Ticket, writing


@dataclass(frozen=True)
class Outcome:
    journal: Journal
    form: MoveForm | None = None
    refusal: RuleError | None = None


def enter(
    session: GameSession, ticket: Ticket, index: int, form_class: type[MoveForm], data: QueryDict
) -> Outcome:
    """The moves before a refused one are kept."""
    form = None
    with writing(session) as journal:
        if ticket.key in journal.keys:
            return Outcome(journal)
        try:
            form = form_class(data, journal.state, index)
            for kind, values in form.entries() if form.usable() else ():
                journal.add(Move(kind, index, values, time.time(), form.origin), ticket)
        except RuleError as refusal:
            return Outcome(journal, form, refusal)
    return Outcome(journal, form)


def choose_way(session: GameSession, way: str) -> None:
    session.way = way
    session.save(update_fields=["way"])
    Game.objects.filter(pk=session.game_id).update(way=way)
