"""What ends with a membership. These are signal receivers, so they run in the admin too."""

from typing import Any

from django.db.models import Q, QuerySet

from .models import Invitation, Membership, Player, User

Role = Membership.Role


def invitations_ending_with(
    membership: Membership, next_role: str | None = None
) -> QuerySet[Invitation]:
    """The invitations that the member made and could no longer make.

    An old invitation names no maker, so it counts as theirs.
    """
    theirs = Q(made_by=membership.user_id) | Q(made_by=None)
    invitations = Invitation.objects.filter(theirs, group=membership.group_id)
    if membership.role == Role.PLAYER or next_role in (membership.role, Role.OWNER):
        return invitations.none()
    if next_role == Role.HOST:
        return invitations.filter(player=None)
    # Only an owner can have invited a co-host.
    return invitations if membership.role == Role.OWNER else invitations.exclude(player=None)


def linked_players(membership: Membership) -> QuerySet[Player]:
    return Player.objects.filter(group=membership.group_id, user=membership.user_id)


def on_deleted(instance: Membership, **kwargs: Any) -> None:
    invitations_ending_with(instance).delete()
    linked_players(instance).update(user=None)


def on_saving(instance: Membership, raw: bool, **kwargs: Any) -> None:
    if raw or not (stored := Membership.objects.filter(pk=instance.pk).first()):
        return
    if stored.user_id == instance.user_id:
        invitations_ending_with(stored, instance.role).delete()
    else:
        on_deleted(stored)


def on_saving_account(instance: User, raw: bool, **kwargs: Any) -> None:
    """An account that is switched off must not get back in under another name."""
    if raw or instance.is_active:
        return
    for membership in Membership.objects.filter(user=instance.pk, user__is_active=True):
        invitations_ending_with(membership).delete()
