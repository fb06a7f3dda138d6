"""Who may reach a group. To everybody else it does not exist."""

from collections.abc import Collection
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import IntegerField, QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from config.common.db.prepared import Prepared

from .models import Group, Membership, Player, User

HOSTING = (Membership.Role.OWNER, Membership.Role.HOST)
_role = Prepared(
    lambda group, user: Membership.objects.filter(group=group, user=user).values_list(
        "role", flat=True
    ),
    IntegerField(),
    IntegerField(),
)


def account(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


def groups_of(
    request: HttpRequest, roles: Collection[str] = Membership.Role.values
) -> QuerySet[Group]:
    if not request.user.is_authenticated:
        return Group.objects.none()
    return Group.objects.filter(memberships__user=request.user, memberships__role__in=roles)


def hosted_groups(request: HttpRequest) -> QuerySet[Group]:
    return groups_of(request, HOSTING)


def role_in(request: HttpRequest, group: Group) -> str | None:
    if not request.user.is_authenticated:
        return None
    return _role.first(group.pk, request.user.pk)


def enter(group: Group) -> Group:
    """Activate the group's time zone for the rest of the request."""
    timezone.activate(group.zone)
    return group


def hosted_group(request: HttpRequest, uuid: UUID) -> Group:
    return enter(get_object_or_404(hosted_groups(request), uuid=uuid))


def is_owner(request: HttpRequest, group: Group) -> bool:
    return role_in(request, group) == Membership.Role.OWNER


def owned_group(request: HttpRequest, uuid: UUID) -> Group:
    group = hosted_group(request, uuid)
    if not is_owner(request, group):
        raise PermissionDenied
    return group


def hosted_player(request: HttpRequest, uuid: UUID) -> Player:
    players = Player.objects.filter(group__in=hosted_groups(request)).select_related("group")
    return get_object_or_404(players, uuid=uuid)
