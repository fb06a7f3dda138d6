from contextlib import suppress
from datetime import date
from uuid import UUID, uuid4

from django import forms
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _

from games import access
from games.models import Game, Seat, Table
from games.models.night import night_date
from games.play import quick_log, record_keeping, starting
from games.sheets.registry import ANY_GAME
from players.forms import DateInput
from players.models import Group
from players.responses import posted

from .nights import validate_played
from .result_form import ResultForm
from .tickets import read_new_id


class WhenForm(forms.Form):
    date = forms.DateField(label=_("Night"), widget=DateInput, validators=[validate_played])


class PlaceInHistoryForm(WhenForm):
    place = forms.IntegerField(
        label=_("Its place among that night’s games"), min_value=1, max_value=999
    )
    excluded = forms.BooleanField(label=_("Keep it, but count it for nothing"), required=False)


def log_game(request: HttpRequest, uuid: UUID) -> HttpResponse:
    return _log(request, access.hosted_game(request, uuid), None)


@access.guests_too
def log_game_at_table(request: HttpRequest, uuid: UUID, game: UUID) -> HttpResponse:
    table, viewer = access.table(request, uuid)
    viewer.must_keep(table.pk)
    return _log(request, get_object_or_404(table.night.group.games, uuid=game), table)


def _likely_seats(request: HttpRequest, group: Group, table: Table | None) -> list[Seat]:
    """Those of the game that the link names, or else of the last one."""
    named = None
    with suppress(ValidationError):
        within = table.night.sessions if table else group.sessions
        named = within.filter(uuid=request.GET["like"]).first() if "like" in request.GET else None
    previous = named or starting.previous_game(group, table)
    return [seat for seat in previous.seating if seat.took_part] if previous else []


def _log(request: HttpRequest, game: Game, table: Table | None) -> HttpResponse:
    group, data = game.group, posted(request)
    seats = [] if data else _likely_seats(request, group, table)
    form = ResultForm(data, game, seats, scores=False)
    when = None if table else WhenForm(data, initial={"date": night_date(group)})
    can_go_live = game.rules == ANY_GAME.slug
    if form.is_valid() and (when is None or when.is_valid()):
        new_id = read_new_id(request, group)
        with transaction.atomic():
            day: date = when.cleaned_data["date"] if when else night_date(group)
            at = table or starting.night_on(group, day).first_table()
            if can_go_live and "live" in request.POST:
                return redirect(quick_log.start_sheet(new_id, at, game, form.lines()))
            return redirect(quick_log.log(new_id, at, game, form.lines()))
    context = {
        "group": group,
        "game": game,
        "table": table,
        "result": form,
        "when": when,
        "can_go_live": can_go_live,
        "new_id": data.get("new_id") if data else uuid4(),
    }
    return render(request, "games/any/log.html", context)


@access.guests_too
def edit_session(request: HttpRequest, uuid: UUID) -> HttpResponse:
    """Scorekeepers correct a logged result; only hosts move a game in history."""
    (session, viewer), data = access.kept_session(request, uuid), posted(request)
    if not (viewer.is_host or session.logged):
        raise Http404
    place = session.night.sessions.kept().filter(position__lt=session.position).count() + 1
    initial = {"date": session.night.date, "place": place, "excluded": session.excluded}
    when = PlaceInHistoryForm(data, initial=initial) if viewer.is_host else None
    session.game.scoring = session.scoring  # for this page only
    form = ResultForm(data, session.game, session.seating, scores=True) if session.logged else None
    if data and all(each.is_valid() for each in (form, when) if each):
        with transaction.atomic():
            if form and form.differs():
                quick_log.correct(session, form.lines())
            if when and when.has_changed():
                values = when.cleaned_data
                record_keeping.set_excluded(session, excluded=values["excluded"])
                record_keeping.move_to(session, values["date"], values["place"])
        return redirect(session)
    context = {
        "group": session.group,
        "game": session.game,
        "session": session,
        "result": form,
        "when": when,
    }
    return render(request, "games/any/log.html", context)
