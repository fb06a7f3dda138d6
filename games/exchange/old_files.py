"""A file from before a player was removed for good must not bring the name back."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from django.db.models import Q
from django.utils.translation import gettext as _

from config.common.names import name_key
from games.models import Seat
from players.models import Player

from .former_players import is_former
from .history import Named, Play, free_name
from .mentions import Replacer

if TYPE_CHECKING:
    from .planning import Plan


def keep_forgotten(plan: "Plan") -> None:
    """With an id, a name is the former player in the whole file.

    Without one, it is so only in the plays that are here already. In new plays it is somebody new.
    """
    by_id = {named: row for named, row in plan.players.items() if row.pk in plan.former}
    by_seat = _seated_before(plan)
    for step in plan.steps:
        found = by_seat.get(step.play, {})
        for result in step.play.results:
            for role in ("player", "partner"):
                if former := found.get(getattr(result, role)):
                    setattr(result, role, stand_in := Named(former.name))
                    plan.players[stand_in] = former

    recognised = {named: row for found in by_seat.values() for named, row in found.items()}
    in_use = {named for step in plan.steps for named in step.play.names()}
    for named in recognised:
        if named in in_use:
            message = _(
                "A name in this file belongs to %(former)s in the plays that are here already. "
                "In its new plays it is taken for somebody else."
            )
            plan.history.note(message % {"former": recognised[named].name})
        elif not plan.players[named].pk:
            del plan.players[named]

    for named, former in (recognised | by_id).items():
        if name_key(named.name) == former.name_key:
            continue
        others = [each.name for each in plan.players if each is not named]
        plan.erasers.append(replace := Replacer([named.name], former.name, others))
        namesake = named in in_use and named not in by_id
        _erase((step.play for step in plan.steps if step.replaces or not namesake), replace)
        if plan.history.is_whole_group:
            for season in plan.history.seasons:
                season["name"] = replace(season["name"], 60)
            for evening in plan.history.evenings.values():
                evening.place, evening.note = replace(evening.place, 100), replace(evening.note)


def _seated_before(plan: "Plan") -> dict[Play, dict[Named, Player]]:
    """In each play that is here already, the names whose seats a former player has."""
    theirs = Seat.objects.filter(Q(player__in=plan.former) | Q(partner__in=plan.former))
    seats = Seat.objects.filter(session__in=theirs.values("session")).order_by("session", "index")
    seated: dict[int, list[int]] = defaultdict(list)
    for session, *pair in seats.values_list("session", "player", "partner"):
        seated[session] += filter(None, pair)
    found = {}
    for play, session, sat_there in plan.met:
        if people := seated.get(session):
            here = {named: plan.players[named].pk for named in play.names()}
            strays = (
                named
                for named, pk in here.items()
                if pk not in people and sat_there(named) and not is_former(plan.players[named])
            )
            vacant = (plan.former[pk] for pk in people if pk in plan.former.keys() - here.values())
            found[play] = dict(zip(strays, vacant, strict=False))
    return found


def _erase(plays: Iterable[Play], replace: Replacer) -> None:
    for play in plays:
        evening = play.evening
        evening.place, evening.note = replace(evening.place, 100), replace(evening.note)
        if comment := play.fields.get("comment"):
            play.fields["comment"] = replace(comment)
        teams = dict.fromkeys(result.team for result in play.results)
        taken = set(map(name_key, teams))
        renamed = {old: free_name(new, 40, taken) for old in teams if (new := replace(old)) != old}
        for result in play.results:
            result.role, result.text = replace(result.role, 200), replace(result.text, 200)
            result.team = renamed.get(result.team, result.team)
        if listed := play.fields.get("house_rules", {}).get("teams"):
            play.fields["house_rules"]["teams"] = [renamed.get(str(old), old) for old in listed]
