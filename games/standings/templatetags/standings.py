"""Lets the pages of `games` show standings without importing them."""

from typing import Any

from django import template

from games.models import Night
from games.standings.leaderboard import board

register = template.Library()


@register.inclusion_tag("standings/night.html")
def night_standings(night: Night) -> dict[str, Any]:
    return {"board": board(night.sessions.all(), one_game=False)}
