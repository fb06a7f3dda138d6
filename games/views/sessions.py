"""What can be done to a game besides scoring it."""

from uuid import UUID, uuid4

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games import access
from games.models.session import Status
from games.play import record_keeping, reseating, starting
from games.play.journal import Journal
from games.rules.phrases import RuleError
from games.rules.rounds import Round
from games.sheets.screen import say
from players.responses import go_to, is_htmx, posted

from .seating import SeatingForm
from .tickets import read_ticket


@access.guests_too
def seats(request: HttpRequest, uuid: UUID) -> HttpResponse:
    session, data = access.kept_session(request, uuid)[0], posted(request)
    if session.status != Status.PLAYING:
        return go_to(request, session.get_absolute_url())
    journal = Journal(session)
    seating = SeatingForm(session.group, data, starting.last_places(session))
    submitted = bool(data) and data.get("action") == "submit"
    if submitted and seating.is_valid():
        try:
            reseating.reseat(session, seating.places, read_ticket(request)[0])
            return go_to(request, session.get_absolute_url())
        except RuleError as error:
            seating.problem = say(error.phrase, [])
    open_round = journal.state.rounds[-1]
    fresh = journal.sheet.rules.new_round(open_round.players, journal.state.options)
    context = {
        **seating.context(session.table),
        "session": session,
        "group": session.group,
        "sheet": journal.sheet,
        "round_begun": not journal.sheet.rules.reseat and open_round != Round(fresh),
        "seen": data["seen"] if data and "seen" in data and not submitted else journal.version,
        "key": uuid4().hex,
    }
    template = "games/seats_form.html" if is_htmx(request) else "games/seats.html"
    return render(request, template, context, status=422 if submitted else 200)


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
        "rounds": range(1, state.options.rounds + 1),
    }
    return render(request, journal.sheet.template("print"), context)
