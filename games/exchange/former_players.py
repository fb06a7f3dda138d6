"""Players who were removed for good, and how to recognise one in a file."""

import re
from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _

from players.models import Player, digest

SEAL = "~"


@cache
def _former_name() -> re.Pattern[str]:
    spellings = []
    for language, _label in settings.LANGUAGES:
        with translation.override(language):
            spellings.append(re.escape(_("Former player %(mark)s") % {"mark": "MARK"}))
    return re.compile("|".join(spellings).replace("MARK", "[0-9a-f]{6}"))


def is_former(player: object) -> bool:
    """Only the name marks a former player, so every export carries the mark."""
    return isinstance(player, Player) and bool(_former_name().fullmatch(player.name))


def former_players(group_id: int) -> dict[int, Player]:
    players = Player.objects.filter(group=group_id, name__regex="[0-9a-f]{6}")
    return {player.pk: player for player in players if is_former(player)}


def sealed(alias_key: str) -> str:
    """Hash an alias key again, so that it matches only a file's ids and never its names.

    An alias does not record whether it was made from an id or from a name.
    """
    return alias_key if alias_key.startswith(SEAL) else SEAL + digest(alias_key)[1:]
