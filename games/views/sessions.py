"""What can be done to a game besides scoring it."""

from uuid import UUID, uuid4

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games import access
from games.models.session import Status
from games.play import record_keeping, reseating, starting
from games.play.journal import Journal
from games.play.starting import Place
from games.rules.phrases import RuleError
from games.rules.rounds import Round
from games.sheets.screen import say
from players.responses import go_to, is_htmx, posted

from .seating import SeatingForm
from .tickets import read_ticket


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
    session, data = access.kept_session(request, uuid)[0], posted(request)
    if session.status != Status.PLAYING:
        return go_to(request, session.get_absolute_url())
    journal = Journal(session)
    seating = SeatingForm(session.group, data, starting.last_places(session))
    teams, newcomers = _choose_teams(journal, seating.places, request.POST)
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
        "teams": teams,
        "newcomers": newcomers,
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
