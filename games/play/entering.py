"""From a posted tap to moves."""

import time
from dataclasses import dataclass

from django.db.models import IntegerField
from django.http import QueryDict
from django.utils import timezone

from games.live import changes
from games.models import Game, GameSession, Seat
from games.rules.moves import Move, Origin
from games.rules.phrases import RuleError
from games.sheets.base import Way
from games.sheets.move_forms import MoveForm, Occasion
from players.prepared import Prepared

from .journal import Journal, Ticket, writing
from .starting import next_position

# With some of the same players: two separate games may well share a table.
_later_games = Prepared(
    lambda session, table, position: (
        Seat.objects.filter(
            session__in=GameSession.objects.kept()
            .filter(table=table, position__gt=position, logged=False)
            .order_by()
        )
        .held_by(Seat.objects.filter(session=session, seated_at__isnull=False).values("player"))
        .order_by()
        .values_list("pk", flat=True)[:1]
    ),
    IntegerField(),
    IntegerField(),
    IntegerField(),
)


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
        if origin == Origin.KEEPER and not journal.state.over:
            _take_up(session)
    return Reply(journal, form)


def _take_up(session: GameSession) -> None:
    """A game that was put aside becomes its table's latest, and so its phones and screen return."""
    if _later_games.first(session.pk, session.table_id, session.position):
        session.position = next_position(session.night)
        session.save(update_fields=["position"])
        for seat in session.seating:
            seat.seated_at = seat.seated_at and timezone.now()
        Seat.objects.bulk_update(session.seating, ["seated_at"])
        changes.stir(session.night_id)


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
