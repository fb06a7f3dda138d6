from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games import access
from games.play import joining, journal
from games.play.entering import Reply
from players.responses import is_htmx

from .following import live
from .join import way_in
from .sheet_context import sheet_context

NOBODY = access.Viewer(is_host=False)


@access.guests_too
def table_screen(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """Whoever opens it, it shows only what the whole room may see."""
    table, _ = access.table(request, uuid)
    night, session = table.night, table.sessions.kept().select_related("game").last()
    context: dict[str, Any] = {"index": None, "live": live(request.path, night)}
    if session and session.logged:
        context["session"] = session
    elif session:
        session.night = night
        moves = journal.reading(session)
        context = sheet_context({}, Reply(moves), NOBODY)
        context["live"] = live(request.path, night, moves)
    room = {
        "group": night.group,
        "night": night,
        "table": table,
        "tables": list(night.tables.all()),
        "way_in": way_in(request, night),
        "joined": night.phones.exclude(player=None).select_related("player"),
    }
    template = "games/phones/screen_live.html" if is_htmx(request) else "games/phones/screen.html"
    return render(request, template, {**context, **room})


@require_POST
def add_table(request: HttpRequest, uuid: UUID, number: int) -> HttpResponse:
    night = access.hosted_night(request, uuid)
    joining.add_table(night, number)
    return redirect(night)


@require_POST
def remove_table(request: HttpRequest, uuid: UUID) -> HttpResponse:
    table = access.hosted_table(request, uuid)
    joining.remove_table(table)
    return redirect(table.night)
