"""What can be done to a game besides scoring it."""

from uuid import UUID, uuid4

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import access
from games.forms.entries import read_ticket
from games.forms.seats import NOW, SeatChangeForm
from games.models.session import Status
from games.play import record_keeping, reseating, starting
from games.play.journal import Journal
from games.play.starting import Place
from games.rules.phrases import RuleError
from games.sheets.screen import say
from players.editing import editing
from players.responses import go_to, is_htmx, posted

from .new_game import with_latecomers
from .seating import SeatingForm


def _choose_teams(
    journal: Journal, places: list[Place], data: QueryDict
) -> tuple[list[str], list[Place]]:
    """The game's teams, and the newcomers who can join one."""
    playing = [journal.session.seating[index] for index in journal.state.result().ranks]
    teams = sorted({seat.team for seat in playing if seat.team})
    known = {person for seat in playing for person in seat.people}
    newcomers = [place for place in places if teams and place.player not in known]
    for place in newcomers:
        chosen = data.get(f"team-{place.player.uuid}", "")
        place.team = chosen if chosen in teams else ""
    return teams, newcomers


@access.guests_too
def seats(request: HttpRequest, uuid: UUID) -> HttpResponse:
    (session, viewer), data = access.kept_session(request, uuid), posted(request)
    submitted = bool(data) and data.get("action") == "submit"
    with editing(request, session):
        if session.status != Status.PLAYING:
            if data:
                messages.info(request, _("That game is over, so its seats stay as they were."))
            return go_to(request, session.get_absolute_url())
        journal, stored = Journal(session), starting.last_places(session)
        seating = SeatingForm(session.group, data, with_latecomers(request, stored, session.night))
        change = SeatChangeForm(data, stored, seating.places)
        teams, newcomers = _choose_teams(journal, seating.places, request.POST)
        if submitted and seating.is_valid() and change.is_valid():
            ticket, by = read_ticket(request)[0], viewer.phone.player if viewer.phone else None
            try:
                reseating.reseat(session, seating.places, ticket, from_next=change.from_next, by=by)
                return go_to(request, session.get_absolute_url())
            except RuleError as error:
                seating.problem = say(error.phrase, [])
    # Until Save is refused, the page goes on standing for what it showed when it was opened.
    shown = data if data and not submitted else {}
    context = {
        **seating.context(session.table),
        "session": session,
        "group": session.group,
        "sheet": journal.sheet,
        "teams": teams,
        "newcomers": newcomers,
        "round_begun": journal.round_has_begun(),
        "number": len(journal.state.rounds),
        "is_last_round": journal.state.in_last_round,
        "starts_afresh": change["when"].data == NOW,
        "changed_meanwhile": change.non_field_errors() if submitted else (),
        "version": shown.get("version") or change.stored_version(),
        "seen": shown.get("seen") or journal.version,
        "key": uuid4().hex,
    }
    template = "games/seats_form.html" if is_htmx(request) else "games/seats.html"
    status = 200 if not submitted else 409 if change.is_stale else 422
    return render(request, template, context, status=status)


@require_POST
def delete(request: HttpRequest, uuid: UUID) -> HttpResponse:
    session = access.hosted_session(request, uuid)
    record_keeping.set_deleted(session, deleted=True)
    return redirect(session)


@require_POST
def restore(request: HttpRequest, uuid: UUID) -> HttpResponse:
    session = access.hosted_session(request, uuid)
    record_keeping.set_deleted(session, deleted=False)
    return redirect(session)


@access.guests_too
def printable(request: HttpRequest, uuid: UUID) -> HttpResponse:
    session = access.kept_session(request, uuid)[0]
    if session.logged or not (journal := Journal(session)).sheet.printable:
        raise Http404
    state = journal.state.view(None)
    play = state.rounds[-1].play
    context = {
        "session": session,
        "group": session.group,
        "play": play,
        "players": [session.seating[index] for index in play.players],
        "rounds": range(1, (state.options.rounds or 1) + 1),
    }
    return render(request, journal.sheet.template("print"), context)
