"""What the pages for joining a night show."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from config.common.web import addresses
from games.access import viewer_in
from games.models import Night, Phone
from games.play import joining

from .following import live


def join_path(night: Night) -> str:
    return reverse("join_night", args=[night.join_code, joining.proof(night)])


def how_to_join(request: HttpRequest, night: Night) -> dict[str, Any] | None:
    """What a screen shows to let people in."""
    if not night.joining_open:
        return None
    site = addresses.for_other_devices(request, "")
    return {
        "code": night.join_code,
        "path": join_path(night),
        "unreachable": addresses.reaches_only_this_machine(site),
        "link": addresses.joined(site, join_path(night)),
        "address": site.removeprefix("http://").removeprefix("https://"),
    }


def who_page(night: Night, own: Phone | None = None) -> dict[str, Any]:
    taken = set(night.phones.exclude(pk=own.pk if own else 0).values_list("player", flat=True))
    players = joining.likely_players(night)
    return {
        "night": night,
        "now": own.player if own else None,
        "free": [player for player in players if player.pk not in taken],
        "taken": [player for player in players if player.pk in taken],
    }


def phones_page(request: HttpRequest, night: Night) -> dict[str, Any]:
    phones, viewer = night.phones.filter(expires_at__gt=timezone.now()), viewer_in(request, night)
    return {
        "group": night.group,
        "night": night,
        "viewer": viewer,
        "live": live(request.path, night),
        "how_to_join": how_to_join(request, night),
        "phones": phones.select_related("player", "asks_for", "keeps"),
        "mine": viewer.phone,
        "tables": list(night.tables.all()),
        "players": joining.likely_players(night),
        "playing": night.sessions.playing().last(),
    }
