from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games import access
from games.models import Night
from games.play import starting
from games.rules.phrases import RuleError
from games.sheets.base import Sheet
from games.sheets.house_rules import HouseRulesForm
from games.sheets.screen import say
from players.access import hosted_group
from players.models import Group
from players.views.accounts import posted

from .responses import go_to, is_htmx
from .seating import SeatingForm
from .tickets import read_new_id


def new_game(request: HttpRequest, uuid: UUID, slug: str) -> HttpResponse:
    return _set_up(request, access.sheet_named(slug), hosted_group(request, uuid), None)


def new_game_in_night(request: HttpRequest, uuid: UUID, slug: str) -> HttpResponse:
    night = access.hosted_night(request, uuid)
    return _set_up(request, access.sheet_named(slug), night.group, night)


def _set_up(request: HttpRequest, sheet: Sheet, group: Group, night: Night | None) -> HttpResponse:
    data = posted(request)
    seating = SeatingForm(group, data, [] if data else _last_players(group, night))
    house_rules = _house_rules(sheet, group, data, len(seating.places))
    submitted = bool(data) and data.get("action") == "submit"
    if submitted and seating.is_valid() and house_rules.is_valid():
        new_id = read_new_id(request, group)
        try:
            with transaction.atomic():
                table = (night or starting.open_tonight(group)).first_table()
                chosen = house_rules.cleaned_data
                session = starting.start(new_id, table, sheet, seating.places, chosen)
            return go_to(request, session.get_absolute_url())
        except RuleError as error:
            seating.problem = say(error.phrase, [])
    context = {
        **seating.context(),
        "group": group,
        "night": night,
        "sheet": sheet,
        "house_rules": house_rules,
        "summary": _summary(sheet, house_rules),
        "new_id": data.get("new_id") if data else uuid4(),
    }
    template = "games/new_game_form.html" if is_htmx(request) else "games/new_game.html"
    return render(request, template, context, status=422 if submitted else 200)


def _last_players(group: Group, night: Night | None) -> list[starting.Place]:
    sessions = group.sessions.kept()
    previous = sessions.filter(night=night).last() or sessions.last()
    return starting.last_places(previous) if previous else []


def _house_rules(sheet: Sheet, group: Group, data: QueryDict | None, seated: int) -> HouseRulesForm:
    """What was typed or, at first and for another head count, what the group has kept."""
    form, allowed = sheet.house_rules, sheet.rules.players
    head_count = min(max(seated, allowed[0]), allowed[-1])
    kept = form.recall(sheet.rules, starting.shelved(group, sheet).house_rules, head_count)
    if not data:
        return form(kept, head_count)
    values: dict[str, Any] = data.dict()
    if data.get("head_count") != str(head_count):
        values |= {name: kept[name] for name in form.by_head_count}
    if preset := form.presets.get(data.get("action", "").removeprefix("preset:")):
        values |= preset.house_rules
    return form(values, head_count)


def _summary(sheet: Sheet, form: HouseRulesForm) -> list[str]:
    if not form.is_valid():
        return []
    return form.describe(sheet.rules.read_options(form.cleaned_data, form.head_count))


@require_POST
def again(request: HttpRequest, uuid: UUID) -> HttpResponse:
    previous = access.hosted_session(request, uuid)
    return redirect(starting.start_again(read_new_id(request, previous.group), previous))
