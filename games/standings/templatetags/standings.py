"""Lets the pages of `games` show standings without importing them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from django import template

from games.models import Night, Seat
from games.rules.engine import State
from games.sheets.base import Sheet

from .. import charts
from ..boards import Scope, Standings

register = template.Library()


@register.inclusion_tag("standings/night.html")
def night_standings(night: Night, *, linked: bool = True) -> dict[str, Any]:
    board = Standings(night.group, Scope(night=night)).board()
    return {"board": board, "night": night, "linked": linked}


@register.inclusion_tag("standings/race.html")
def race(sheet: Sheet, state: State, seats: Sequence[Seat]) -> dict[str, Any]:
    stages = sheet.stages(state)
    series = [
        (seat, [0, *accumulate(stage.get(seat.index, 0) for stage in stages)]) for seat in seats
    ]
    return {"series": series, "chart": charts.lines(series) if len(stages) > 1 else None}
