from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from games import access
from games.live.topics import Topic
from games.models import GameSession
from games.play import entering, journal
from games.play.journal import StaleError
from games.sheets.registry import SHEETS
from players.responses import go_to, is_htmx

from .following import Following, follower, live
from .sheet_context import QUERY, sheet_context
from .tickets import read_entry_numbers, read_ticket


@access.guests_too
def sheet(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """Shows the sheet, and takes its entries."""
    session, viewer = access.session(request, uuid)
    if session.deleted_at:
        return _deleted(request, session, viewer)
    if session.logged:
        return _logged(request, session, viewer)
    following = Following(request, viewer.phone)
    if request.method != "POST":
        reply = entering.Reply(journal.reading(session))
        return following.leave() or _respond(request, reply, viewer, following)
    ticket, index = read_ticket(request)
    kind = request.POST.get("kind", "")
    if kind in entering.VERDICTS:
        viewer.must_keep(session.table_id)
        reply = entering.decide(session, ticket, index, kind, read_entry_numbers(request))
    elif form := SHEETS[session.game.rules].move_form(kind):
        origin = viewer.origin(session, form.origins, request.POST.get("seat"))
        reply = entering.enter(
            session, ticket, index, origin, form, request.POST, correcting="round" in request.GET
        )
    else:
        raise BadRequest
    return _respond(request, reply, viewer, following)


@access.guests_too
@require_POST
def choose_way(request: HttpRequest, uuid: UUID) -> HttpResponse:
    session, viewer = access.kept_session(request, uuid)
    if session.logged:
        raise BadRequest
    way = SHEETS[session.game.rules].way(request.POST.get("way"))
    ticket = read_ticket(request)[0] if "seen" in request.POST else None
    reply = entering.choose_way(session, way, ticket)
    return _respond(request, reply, viewer, Following(request, viewer.phone))


def _logged(request: HttpRequest, session: GameSession, viewer: access.Viewer) -> HttpResponse:
    context = {
        "session": session,
        "group": session.group,
        "viewer": viewer,
        "keeper": viewer.keeps(session.table_id),
        "live": follower(request, viewer.phone),
    }
    return render(request, "games/any/logged.html", context)


def _deleted(request: HttpRequest, session: GameSession, viewer: access.Viewer) -> HttpResponse:
    if not viewer.is_host:
        return go_to(request, session.night.get_absolute_url())
    if is_htmx(request):
        return go_to(request, session.get_absolute_url())
    return render(request, "games/deleted.html", {"session": session, "group": session.group})


def _topic(moves: journal.Journal, viewer: access.Viewer) -> Topic | None:
    """Somebody in the middle of a game is not woken for the rest of the room."""
    session, seat = moves.session, viewer.seat_in(moves.session)
    if moves.state.over or (viewer.phone and seat not in moves.state.rounds[-1].players):
        return None
    if seat is None or viewer.keeps(session.table_id):
        return Topic(0, session.pk)
    return Topic(0, session.pk, seat)


def _respond(
    request: HttpRequest, reply: entering.Reply, viewer: access.Viewer, following: Following
) -> HttpResponse:
    session = reply.journal.session
    query = {name: value for name in QUERY if (value := request.GET.get(name))}
    context = sheet_context(query, reply, viewer)
    url = following.url(session.get_absolute_url(), **query)
    context["live"] = live(url, session.night, reply.journal, _topic(reply.journal, viewer))
    # This answer does not leave for a new game, so it must not pass for the latest news.
    if following.leave():
        context["live"]["pulse"] = -1
    template = "games/sheet/sheet.html" if is_htmx(request) else "games/sheet/page.html"
    response = render(request, template, context)
    if refusal := context["refusal"]:
        response.status_code = 409 if isinstance(reply.refusal, StaleError) else 422
        trigger_client_event(response, "refused", {"message": refusal.message})
    return response
