"""What the pages about a group's people show."""

from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _

from config.common.names import by_name
from config.common.web import undo

from .access import is_owner
from .memberships import invitations_ending_with, linked_players
from .models import Group, Invitation, Membership


def settings_page(request: HttpRequest, group: Group) -> dict[str, Any]:
    invitations = Invitation.objects.open()
    return {
        "group": group,
        "is_owner": is_owner(request, group),
        "members": [
            (each, linked_players(each), invitations_ending_with(each) & invitations)
            for each in group.memberships.select_related("user")
        ],
        "invitations": invitations.filter(group=group).select_related("player"),
        "undo": undo.offered(request, request.path),
    }


def roster_page(request: HttpRequest, group: Group) -> dict[str, Any]:
    players = sorted(by_name(group.players.all()), key=lambda p: (p.archived, p.one_off))
    return {"group": group, "players": players, "undo": undo.offered(request, request.path)}


def removal_notice(membership: Membership) -> str:
    if membership.role == Membership.Role.PLAYER:
        notice = _(
            "%(account)s can no longer see the group. The player and their games stay. "
            "To link an account again, edit the player."
        )
    else:
        notice = _("%(account)s is no longer a co-host, and their invitations have ended.")
    return notice % {"account": membership.user}
