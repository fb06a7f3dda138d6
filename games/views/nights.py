from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from config.common.web.versions import status_of
from games import access
from games.forms.nights import NightForm
from games.forms.nights import validate_played as validate_played
from games.models import GameSession, Night, Seat
from games.play import record_keeping
from games.presenters.following import Following, live
from games.presenters.joining import way_in
from games.sheets.registry import ANY_GAME, BUILT_IN
from players.access import hosted_group
from players.editing import editing
from players.names import by_name
from players.responses import is_htmx, posted

from .log_target import posted_group

NIGHTS_PER_PAGE = 20


def nights(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group, viewer = access.own_group(request, uuid)
    winners = Seat.objects.filter(is_winner=True).select_related("player", "partner")
    played = (
        GameSession.objects.kept()
        .select_related("game")
        .prefetch_related(Prefetch("seats", winners))
    )
    sessions = Prefetch("sessions", played, to_attr="games")
    pages = Paginator(group.nights.prefetch_related(sessions), NIGHTS_PER_PAGE)
    context = {"group": group, "viewer": viewer, "page": pages.get_page(request.GET.get("page"))}
    return render(request, "games/nights.html", context)


@access.guests_too
def night(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """A night's games and, while it runs, the overview of the room."""
    shown, viewer = access.night(request, uuid)
    following = Following(request, viewer.phone)
    if leaving := following.leave():
        return leaving
    sessions = list(shown.sessions.with_seats())
    kept = [session for session in sessions if not session.deleted_at]
    keepers = list(shown.phones.exclude(keeps=None).select_related("player"))
    tables = [
        {
            "table": table,
            "sessions": [session for session in reversed(kept) if session.table_id == table.pk],
            "keepers": [phone for phone in keepers if phone.keeps_id == table.pk],
            "can_start": viewer.keeps(table.pk),
            "unused": all(session.table_id != table.pk for session in sessions),
        }
        for table in shown.tables.all() or [shown.first_table()]
    ]
    context = {
        "group": shown.group,
        "night": shown,
        "viewer": viewer,
        "live": live(following.url(request.path), shown),
        "my_game": next((each for each in kept if each.uuid.hex == following.mark), None),
        "way_in": way_in(request, shown),
        "tables": tables,
        "deleted": [session for session in sessions if session.deleted_at and viewer.is_host],
        "is_empty": not sessions,
        "own_games": by_name(shown.group.games.filter(rules=ANY_GAME.slug)),
        "sheets": BUILT_IN.values(),
    }
    template = "games/night_live.html" if is_htmx(request) else "games/night.html"
    return render(request, template, context)


def add_night(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = hosted_group(request, uuid)
    with editing(request, group):
        form = NightForm(posted(request), instance=Night(group=group))
        if form.is_valid():
            return redirect(record_keeping.add_night(group, **form.values()))
    context = {"group": group, "form": form}
    return render(request, "games/night_form.html", context, status=status_of(form))


def edit_night(request: HttpRequest, uuid: UUID) -> HttpResponse:
    try:
        edited = access.hosted_night(request, uuid)
    except Http404:
        # The form sees that it showed a night, and offers to add that night again.
        return add_night(request, posted_group(request)[0].uuid)
    with editing(request, edited):
        form = NightForm(posted(request), instance=edited)
        if form.is_valid():
            record_keeping.save_night(edited, form.changed_columns)
            return redirect(edited)
    context = {"group": edited.group, "night": edited, "form": form}
    return render(request, "games/night_form.html", context, status=status_of(form))


@require_POST
def remove_empty_night(request: HttpRequest, uuid: UUID) -> HttpResponse:
    removed = access.hosted_night(request, uuid)
    if record_keeping.remove_if_empty(removed):
        return redirect("nights", removed.group.uuid)
    if not removed.sessions.exists():
        messages.info(
            request, _("It stays, because undoing an import would bring a game back here.")
        )
    return redirect(removed)
