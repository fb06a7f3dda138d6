from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from games import access
from games.play import entering, journal
from games.play.journal import StaleError
from games.sheets.registry import SHEETS

from .responses import go_to, is_htmx
from .sheet_context import sheet_context
from .tickets import read_ticket


def sheet(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """Shows the sheet, and takes its entries."""
    session = access.hosted_session(request, uuid)
    if session.deleted_at:
        if is_htmx(request):
            return go_to(request, session.get_absolute_url())
        return render(request, "games/deleted.html", {"session": session, "group": session.group})
    if request.method != "POST":
        return _respond(request, entering.Outcome(journal.reading(session)))
    ticket, index = read_ticket(request)
    form_class = SHEETS[session.game.rules].move_form(request.POST.get("kind", ""))
    if form_class is None:
        raise BadRequest
    return _respond(request, entering.enter(session, ticket, index, form_class, request.POST))


@require_POST
def choose_way(request: HttpRequest, uuid: UUID) -> HttpResponse:
    session = access.hosted_session(request, uuid)
    entering.choose_way(session, SHEETS[session.game.rules].way(request.POST.get("way")).slug)
    return _respond(request, entering.Outcome(journal.reading(session)))


def _respond(request: HttpRequest, outcome: entering.Outcome) -> HttpResponse:
    context = sheet_context(request.GET, outcome)
    template = "games/sheet/sheet.html" if is_htmx(request) else "games/sheet/page.html"
    response = render(request, template, context)
    if refusal := context["refusal"]:
        response.status_code = 409 if isinstance(outcome.refusal, StaleError) else 422
        trigger_client_event(response, "refused", {"message": refusal.message})
    return response
