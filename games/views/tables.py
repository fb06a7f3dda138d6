from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from config.common.web.responses import is_htmx
from games import access
from games.play import joining
from games.presenters.sheet import table_screen_page


@access.guests_too
def table_screen(request: HttpRequest, uuid: UUID) -> HttpResponse:
    table, _viewer = access.table(request, uuid)
    template = "games/phones/screen_live.html" if is_htmx(request) else "games/phones/screen.html"
    return render(request, template, table_screen_page(request, table))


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
