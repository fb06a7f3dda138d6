"""From a posted tap to moves."""

import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from django.db.models import IntegerField
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext

from config.common.db.prepared import Prepared
from games.live import changes
from games.models import Game, GameSession, Seat
from games.rules.engine import OWN_MOVES, State
from games.rules.moves import DECLINE, HOLD, UNDO, Move, Origin
from games.rules.phrases import RuleError, gettext_noop
from games.sheets.base import Tab
from games.sheets.move_forms import ALLOW, PUT_BACK, MoveForm, Occasion, VerdictForm

from . import late_entries
from .journal import Journal, Ticket, writing
from .late_entries import LateEntry
from .starting import next_position

FINISHING = ("close", *OWN_MOVES)
# Later games at the table that share a player with this one. Unrelated games may share a table.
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
    kept: bool = False  # The refused entry waits for the scorekeeper.
    notice: str = ""


def enter(
    session: GameSession,
    ticket: Ticket,
    index: int,
    origin: Origin,
    form_class: type[MoveForm],
    data: QueryDict,
    *,
    correcting: bool = False,
) -> Reply:
    """Make the moves for one entry. If one is refused, those before it are kept."""
    form, kind = None, data.get("kind", "")
    with writing(session) as journal:
        number = late_entries.next_number(journal.moves)
        entry = LateEntry(number, index, kind, form_class, origin, ticket.page, data)
        if ticket.key in journal.keys:
            return _repeat_refusal(journal, entry) if form_class.saves_in_part else Reply(journal)
        try:
            if kind == UNDO and correcting and not can_undo_correction(journal, index):
                raise RuleError("no_correction", gettext_noop("There is no correction to undo."))
            form = _form_for(journal, entry, index)
            if isinstance(form, VerdictForm) and form.is_valid():
                before = journal.state
                _decide(journal, ticket, index, kind, form.numbers)
                notice = _unchanged(before, journal.state, index) if kind == ALLOW else ""
                return Reply(journal, notice=notice)
            for made, values in form.entries() if form.usable() else ():
                journal.add(Move(made, index, values, time.time(), origin), ticket)
        except RuleError as refusal:
            late = refusal.code in late_entries.LATE and bool(form_class.summary)
            return Reply(journal, form, refusal, kept=late and _hold(journal, entry, ticket))
        if not form.errors:
            _drop_replaced(journal, entry)
        if origin == Origin.KEEPER and not journal.state.over:
            _take_up(session)
    return Reply(journal, form)


def _repeat_refusal(journal: Journal, entry: LateEntry) -> Reply:
    """Refuse a resend of a partly saved entry again, since the first answer may have been lost."""
    form, state = None, journal.state
    try:
        form = _form_for(journal, entry, entry.round)
        for kind, values in form.entries():
            state = state.apply(Move(kind, entry.round, values))
    except RuleError as refusal:
        return Reply(journal, form, refusal)
    return Reply(journal, form if form.errors else None)


def can_undo_correction(journal: Journal, index: int) -> bool:
    """On the page for correcting a round, Undo reaches no further than those corrections."""
    last = journal.last_entry
    finished = index < len(journal.state.rounds) - 1
    return bool(last and finished and last.round == index and last.kind not in FINISHING)


def _form_for(journal: Journal, entry: LateEntry, index: int, *, allowed: bool = False) -> MoveForm:
    deal, state = entry.values.get("deal"), journal.state
    bound_to_deal = entry.form.summary or entry.origin != Origin.KEEPER
    if (
        deal
        and bound_to_deal
        and index == entry.round
        and state.round_for(index).detail.deal != deal
    ):
        raise RuleError("dealt_again", gettext_noop("That round has been dealt again."))
    on_phone = journal.played_on_phone(index)
    return entry.form(entry.values, Occasion(journal.session, state, index, on_phone, allowed))


def _hold(journal: Journal, entry: LateEntry, ticket: Ticket) -> bool:
    try:
        journal.add(Move(HOLD, entry.round, entry.as_note(), time.time(), Origin.SITE), ticket)
    except RuleError:  # The sheet is full.
        return False
    return True


def _drop_replaced(journal: Journal, entry: LateEntry) -> None:
    """Decline the waiting entries that their author has now entered again."""
    replaced = [
        each.number
        for each in journal.waiting
        if each.subject == entry.subject and not each.finishes
    ]
    with suppress(RuleError):
        if replaced:
            journal.add(Move(DECLINE, entry.round, {"entries": replaced}, time.time(), Origin.SITE))


def _decide(
    journal: Journal, ticket: Ticket, index: int, verdict: str, numbers: Collection[int]
) -> None:
    chosen = [entry for entry in journal.waiting if entry.number in numbers]
    if verdict == PUT_BACK:
        _put_back(journal, ticket, numbers)
    elif verdict == ALLOW:
        for entry in chosen:
            _allow(journal, ticket, entry, index)
    elif chosen:
        data = {"entries": [entry.number for entry in chosen]}
        journal.add(Move(DECLINE, chosen[0].round, data, time.time()), ticket)


def _unchanged(before: State, after: State, index: int) -> str:
    """A late entry cannot outweigh plain points, nor be ticked or voted on in a finished round."""
    was, now = before.rounds[index], after.rounds[index]
    if was.scores != now.scores or not (now.closed or now.points is not None):
        return ""
    news = gettext(
        "It is on record, but changes no score in round %(number)s. Correct that if it should."
    )
    return news % {"number": index + 1}


def _allow(journal: Journal, ticket: Ticket, entry: LateEntry, index: int) -> None:
    """Let a late entry count. A scorekeeper's own may go into another round."""
    index = index if entry.origin == Origin.KEEPER else entry.round
    form = _form_for(journal, entry, index, allowed=True)
    if not form.usable():
        raise RuleError("unusable", gettext_noop("That entry cannot be used. Leave it out."))
    for kind, values in form.entries():
        data = {**values, "allows": entry.number}
        journal.add(Move(kind, index, data, time.time(), entry.origin), ticket)


def _put_back(journal: Journal, ticket: Ticket, numbers: Collection[int]) -> None:
    ticket = replace(ticket, seen=journal.version)
    for number, move in late_entries.taken_back(journal.moves).items():
        if number in numbers:
            data = {**move.data, "restores": number}
            journal.add(replace(move, data=data, at=time.time()), ticket)


def _take_up(session: GameSession) -> None:
    """Make a resumed game its table's latest, so that its phones and screen return to it."""
    if _later_games.first(session.pk, session.table_id, session.position):
        session.position = next_position(session.night)
        session.save(update_fields=["position"])
        for seat in session.seating:
            seat.seated_at = seat.seated_at and timezone.now()
        Seat.objects.bulk_update(session.seating, ["seated_at"])
        changes.refresh_screens(session.night_id)


def choose_tab(session: GameSession, tab: Tab, ticket: Ticket | None = None) -> Reply:
    notice = ""
    with writing(session) as journal:
        # Points typed earlier would overrule whatever the phones are about to enter.
        if tab.secret and (index := journal.state.current) is not None:
            if journal.state.rounds[index].points:
                notice = gettext("The points typed for this round are gone. Undo brings them back.")
            blanks = [[seat, None] for seat in journal.state.rounds[index].players]
            try:
                journal.add(Move("points", index, {"points": blanks}, time.time()), ticket)
            except RuleError as refusal:
                return Reply(journal, refusal=refusal)
        session.tab = tab.slug
        session.save(update_fields=["tab"])
        Game.objects.filter(pk=session.game_id).update(tab=tab.slug)
        changes.refresh_session_screens(session.pk)
        session.screen_version += 1
    return Reply(journal, notice=notice)
