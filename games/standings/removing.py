"""Removing a season, with a record from which it can be brought back."""

from typing import Any

from players.models import Group

from .models import Season

SEASON_FIELDS = ("uuid", "name", "first_day", "last_day", "least_games")


def remove_season(season: Season) -> dict[str, Any]:
    season.delete()
    return {name: str(getattr(season, name)) for name in SEASON_FIELDS}


def restore_season(group: Group, removed: dict[str, Any]) -> Season | None:
    """Return None if it is back already. If its name was taken meanwhile, it gets a number."""
    if group.seasons.filter(uuid=removed["uuid"]).exists():
        return None
    if group.seasons.filter(name=removed["name"]).exists():
        removed = {**removed, "name": f"{removed['name'][:55]} (2)"}
    return group.seasons.create(**removed)
