"""Finds the player or game that one named by a stale page was merged into."""

from collections.abc import Collection
from uuid import UUID

from django.db.models import QuerySet

from games.models import Alias, Game
from players.models import Group, Player


def surviving_players(group: Group, uuids: Collection[UUID]) -> dict[UUID, Player]:
    keys = {Alias.key_for(str(uuid)): uuid for uuid in uuids}
    aliases = Alias.objects.filter(key__in=keys, player__group=group).select_related("player")
    return {keys[alias.key]: alias.player for alias in aliases.order_by("pk") if alias.player}


def surviving_game(games: QuerySet[Game], uuid: UUID) -> Game | None:
    return games.filter(aliases__key=Alias.key_for(str(uuid))).order_by("aliases__pk").last()
