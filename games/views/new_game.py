from typing import Any
from uuid import UUID, uuid4

from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from games import access
from games.models import Table
from games.models.night import night_date
from games.play import starting
from games.rules.phrases import RuleError
from games.sheets.base import Sheet
from games.sheets.house_rules import HouseRulesForm
from games.sheets.registry import BUILT_IN
from games.sheets.screen import say
from players.access import hosted_group
from players.models import Group
from players.responses import go_to, is_htmx, posted

from .seating import SeatingForm, elsewhere
from .tickets import read_new_id


def new_game(request: HttpRequest, uuid: UUID, slug: str) -> HttpResponse:
    group = hosted_group(request, uuid)
    tonight = starting.find_tonight(group)
    table = tonight.tables.first() if tonight else None
    return _set_up(request, access.sheet_named(slug), group, table, is_host=True)


@access.guests_too
def new_game_at_table(request: HttpRequest, uuid: UUID, slug: str) -> HttpResponse:
    table, viewer = access.table(request, uuid)
    viewer.must_keep(table.pk)
    sheet = access.sheet_named(slug)
    return _set_up(request, sheet, table.night.group, table, is_host=viewer.is_host)


def _set_up(
    request: HttpRequest, sheet: Sheet, group: Group, table: Table | None, *, is_host: bool
) -> HttpResponse:
    data, night = posted(request), table.night if table else None
    seating = SeatingForm(group, data, [] if data else _likely_places(sheet, group, table))
    house_rules = _house_rules(sheet, group, data, len(seating.places))
    submitted = bool(data) and data.get("action") == "submit"
    if submitted and seating.is_valid() and house_rules.is_valid():
        new_id, chosen = read_new_id(request, group), house_rules.cleaned_data
        try:
            with transaction.atomic():
                place = table or starting.open_tonight(group).first_table()
                session = starting.start(
                    new_id, place, sheet, seating.places, chosen, keep_house_rules=is_host
                )
            return go_to(request, session.get_absolute_url())
        except RuleError as error:
            seating.problem = say(error.phrase, [])
    context = {
        **seating.context(table),
        "group": group,
        "night": night,
        "sheet": sheet,
        "house_rules": house_rules,
        "summary": _summary(sheet, house_rules),
        "new_id": data.get("new_id") if data else uuid4(),
    }
    template = "games/new_game_form.html" if is_htmx(request) else "games/new_game.html"
    return render(request, template, context, status=422 if submitted else 200)


def _likely_places(sheet: Sheet, group: Group, table: Table | None) -> list[starting.Place]:
    """This table's last players; or those who have joined; or the group's last players."""
    previous = table.sessions.kept().last() if table else None
    busy = elsewhere(table)
    if table and not previous:
        joined = group.players.filter(phones__night=table.night).exclude(pk__in=busy)
        if joined or table.number > 1:
            fits = len(joined) <= sheet.rules.players[-1]
            return [starting.Place(player, "") for player in joined.order_by("phones") if fits]
    previous = previous or starting.previous_game(group)
    places = starting.last_places(previous) if previous else []
    return [
        place for place in places if all(p.pk not in busy and not p.archived for p in place.people)
    ]


def _house_rules(sheet: Sheet, group: Group, data: QueryDict | None, seated: int) -> HouseRulesForm:
    """What was typed or, at first and for another head count, what the group has kept."""
    form, allowed = sheet.house_rules, sheet.rules.players
    head_count = min(max(seated, allowed[0]), allowed[-1])
    kept = form.recall(sheet.rules, starting.shelved(group, sheet).house_rules, head_count)
    if not data:
        # What the group has kept may have gone, like a retired deck.
        defaults, gone = (
            form.recall(sheet.rules, {}, head_count),
            form(kept, head_count, group).errors,
        )
        return form(kept | {name: defaults.get(name) for name in gone}, head_count, group)
    values: dict[str, Any] = data.dict()
    if data.get("head_count") != str(head_count):
        values |= {name: kept[name] for name in form.by_head_count}
    if preset := form.presets.get(data.get("action", "").removeprefix("preset:")):
        values |= preset.house_rules
    return form(values, head_count, group)


def _summary(sheet: Sheet, form: HouseRulesForm) -> list[str]:
    if not form.is_valid():
        return []
    return form.describe(sheet.rules.read_options(form.cleaned_data, form.head_count))


@access.guests_too
@require_POST
def again(request: HttpRequest, uuid: UUID) -> HttpResponse:
    previous, viewer = access.kept_session(request, uuid)
    somebody_left = any(person.archived for seat in previous.seating for person in seat.people)
    if previous.logged or (somebody_left and previous.game.rules not in BUILT_IN):
        return redirect(f"{reverse('log_game', args=[previous.game.uuid])}?like={previous.uuid}")
    if somebody_left and viewer.is_host:
        return redirect("new_game", previous.group.uuid, previous.game.rules)
    if previous.house_rules.get("without_box") and previous.table:
        form = BUILT_IN[previous.game.rules].house_rules
        if "deck" in form(previous.house_rules, previous.head_count, previous.group).errors:
            return redirect("new_game_at_table", previous.table.uuid, previous.game.rules)
    new_id = read_new_id(request, previous.group)
    # Somebody who is typing in an earlier night stays in that night, until they go home.
    typing_in = night_date(previous.group, previous.started_at) == night_date(previous.group)
    same_night = not viewer.is_host or (typing_in and "tonight" not in request.POST)
    return redirect(starting.start_again(new_id, previous, same_night=same_night))
