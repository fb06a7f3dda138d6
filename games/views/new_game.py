from typing import Any
from uuid import UUID, uuid4

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games import access
from games.forms.entries import read_new_id
from games.models import GameSession, Night, Table
from games.models.night import night_date
from games.play import starting
from games.rules.phrases import RuleError
from games.sheets.base import Sheet
from games.sheets.house_rules import HouseRulesForm
from games.sheets.registry import BUILT_IN
from games.sheets.screen import say
from players.access import hosted_group
from players.locks import lock_for
from players.models import Group
from players.responses import go_to, is_htmx, posted

from .seating import SeatingForm, elsewhere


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
    likely = [] if data else with_latecomers(request, _likely_places(sheet, group, table), night)
    seating = SeatingForm(group, data, likely)
    house_rules = _house_rules(sheet, group, data, len(seating.places))
    submitted = bool(data) and data.get("action") == "submit"
    new_id, goes_into = data.get("new_id") if data else uuid4(), _place_names(group, table)
    if submitted and seating.is_valid() and house_rules.is_valid():
        if data.get("goes_into", goes_into[0]) not in goes_into:
            moved = _("Since this page was opened, another night has begun. The game goes there.")
            seating.problem = moved
        elif started := _start(request, sheet, group, table, seating, house_rules, is_host):
            return go_to(request, started.get_absolute_url())
        else:
            new_id = uuid4()
    context = {
        **seating.context(table),
        "group": group,
        "night": night,
        "sheet": sheet,
        "house_rules": house_rules,
        "summary": _summary(sheet, house_rules),
        "new_id": new_id,
        "goes_into": goes_into[0] if submitted or not data else data.get("goes_into", goes_into[0]),
    }
    template = "games/new_game_form.html" if is_htmx(request) else "games/new_game.html"
    return render(request, template, context, status=422 if submitted else 200)


def _place_names(group: Group, table: Table | None) -> list[str]:
    """What a page may call the place of a new game: its table, or a date that had no night yet."""
    return [str(table.uuid), str(table.night.date)] if table else [str(night_date(group))]


def _start(
    request: HttpRequest,
    sheet: Sheet,
    group: Group,
    table: Table | None,
    seating: SeatingForm,
    house_rules: HouseRulesForm,
    is_host: bool,
) -> GameSession | None:
    """The game, or None with the reason in the form."""
    new_id, chosen = read_new_id(request, group), house_rules.cleaned_data
    try:
        with transaction.atomic():
            at = table or starting.open_tonight(group).first_table()
            session = starting.start(
                new_id, at, sheet, seating.places, chosen, keep_house_rules=is_host
            )
    except RuleError as error:
        seating.problem = say(error.phrase, [])
        return None
    if starting.differs(session, seating.places, chosen):
        seating.problem = _(
            "This page has already started a game, with other players or rules. "
            "Start again for a second game, or change the seats in the first one’s menu."
        )
        return None
    return session


def with_latecomers(
    request: HttpRequest, places: list[starting.Place], night: Night | None
) -> list[starting.Place]:
    """`?latecomers` seats those who are waiting, after everybody else."""
    if night is None or "latecomers" not in request.GET:
        return places
    waiting = night.phones.filter(is_latecomer=True).select_related("player")
    seated = {person for place in places for person in place.people}
    late = (phone.player for phone in waiting if phone.player and phone.player not in seated)
    return [*places, *(starting.Place(player, "") for player in late)]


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
    busy |= (
        {p.pk: number for p, number in starting.moved_on(places, table).items()} if table else {}
    )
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
@transaction.atomic
def again(request: HttpRequest, uuid: UUID) -> HttpResponse:
    previous, viewer = access.kept_session(request, uuid)
    lock_for(previous)
    same_night = not viewer.is_host or _stays_in_its_night(request, previous)
    # Tonight's night is not opened for a form that may never be sent.
    night_exists = same_night or starting.find_tonight(previous.group)
    table = starting.table_for_rematch(previous, same_night=same_night) if night_exists else None
    if not previous.logged:
        new_id = read_new_id(request, previous.group)
        if started := previous.group.sessions.filter(uuid=new_id).first():
            return redirect(started)
        named_place = table if "night" in request.POST else None
        if named_place and (started := starting.running_rematch(previous, named_place)):
            messages.info(request, _("Somebody has started this game already."))
            return redirect(started)
        if _can_start_as_it_was(request, previous, table):
            return redirect(starting.start_again(new_id, previous, same_night=same_night))
    return redirect(_form_for_rematch(previous, table))


def _form_for_rematch(previous: GameSession, table: Table | None) -> str:
    game = previous.game
    if previous.logged or game.rules not in BUILT_IN:
        route, place = ("log_game_at_table", [table.uuid]) if table else ("log_game", [])
        return f"{reverse(route, args=[*place, game.uuid])}?like={previous.uuid}"
    if table:
        return reverse("new_game_at_table", args=[table.uuid, game.rules])
    return reverse("new_game", args=[previous.group.uuid, game.rules])


def _stays_in_its_night(request: HttpRequest, previous: GameSession) -> bool:
    """A post that names neither night stays in an earlier one while that is being typed in."""
    if "tonight" in request.POST or "night" in request.POST:
        return "tonight" not in request.POST
    return night_date(previous.group, previous.started_at) == night_date(previous.group)


def _can_start_as_it_was(request: HttpRequest, previous: GameSession, table: Table | None) -> bool:
    places = starting.last_places(previous)
    moved = starting.moved_on(places, table) if table else {}
    for player, number in moved.items():
        news = _("%(name)s has moved to table %(number)s. Check who is playing.")
        messages.info(request, news % {"name": player.name, "number": number})
    if moved or any(person.archived for place in places for person in place.people):
        return False
    if not previous.house_rules.get("deck"):
        return True
    form = BUILT_IN[previous.game.rules].house_rules
    return "deck" not in form(previous.house_rules, previous.head_count, previous.group).errors
