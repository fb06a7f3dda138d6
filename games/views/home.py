from uuid import UUID, uuid4

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games import access
from games.play.starting import find_tonight
from games.sheets.registry import SHEETS
from players.access import hosted_group


def home(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = hosted_group(request, uuid)
    tonight = find_tonight(group)
    context = {
        "group": group,
        "playing": group.sessions.playing().with_seats().reverse(),
        "last": group.sessions.counted().with_seats().last(),
        "tonight": tonight,
        "several_tables": tonight is not None and tonight.tables.count() > 1,
        "sheets": SHEETS.values(),
        "new_id": uuid4(),
    }
    return render(request, "games/home.html", context)


@login_not_required
def rules(request: HttpRequest, slug: str) -> HttpResponse:
    sheet = access.sheet_named(slug)
    return render(request, sheet.template("rules"), {"sheet": sheet})
