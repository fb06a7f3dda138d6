from uuid import UUID

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from config.common.db.locks import lock
from config.common.names import by_name
from config.common.web import addresses, undo
from config.common.web.responses import posted
from config.common.web.versions import status_of
from players import access, removing
from players.editing import editing
from players.forms import GroupForm, GroupSettingsForm
from players.memberships import invitations_ending_with, linked_players
from players.models import Group, Invitation, Membership, Player


def groups(request: HttpRequest) -> HttpResponse:
    mine = access.hosted_groups(request)
    # An account that hosts nothing, such as a content editor's, cannot make itself a host.
    form = GroupForm(posted(request)) if mine or access.account(request).is_superuser else None
    if form is None or not form.is_valid():
        return render(
            request,
            "players/groups.html",
            {"groups": by_name(access.groups_of(request)), "form": form},
        )
    with transaction.atomic():
        # The same name again is a double tap.
        group = mine.filter(name=form.instance.name).first()
        if group is None:
            group = form.save()
            group.memberships.create(user=access.account(request), role=Membership.Role.OWNER)
    return redirect(group)


def group_settings(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = access.hosted_group(request, uuid)
    editable = access.owned_group(request, uuid) if request.method == "POST" else group
    if undo.is_asked(request):
        return _bring_back(request, editable)
    with editing(request, editable):
        form = GroupSettingsForm(posted(request), instance=editable)
        if form.is_valid():
            form.save()
            messages.success(request, _("Saved."))
            return redirect("group_settings", uuid)
    context = {
        "group": group,
        "form": form,
        "is_owner": access.is_owner(request, group),
        "members": [
            (each, linked_players(each), invitations_ending_with(each) & Invitation.objects.open())
            for each in group.memberships.select_related("user")
        ],
        "invitations": Invitation.objects.open().filter(group=group).select_related("player"),
        "undo": undo.offered(request, request.path),
    }
    return render(request, "players/settings.html", context, status=status_of(form))


def _bring_back(request: HttpRequest, group: Group) -> HttpResponse:
    if (removed := undo.removed(request)) and not removing.restore_member(group, removed):
        messages.error(request, _("It is too late to undo that."))
    return redirect("group_settings", group.uuid)


@require_POST
def invite(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = access.owned_group(request, uuid)
    return _invitation(request, group, None)


@require_POST
def invite_player(request: HttpRequest, uuid: UUID) -> HttpResponse:
    player = access.hosted_player(request, uuid)
    return _invitation(request, player.group, player)


def _invitation(request: HttpRequest, group: Group, player: Player | None) -> HttpResponse:
    with transaction.atomic():
        lock(group.pk)
        access.hosted_group(request, group.uuid)  # The host may have been removed while waiting.
        token = Invitation.objects.issue(group, player, access.account(request))
    link = addresses.for_other_devices(request, reverse("accept_invitation", args=[token]))
    return render(request, "players/invite.html", {"group": group, "link": link})


@require_POST
def withdraw_invitation(request: HttpRequest, uuid: UUID, invitation: UUID) -> HttpResponse:
    access.owned_group(request, uuid).invitations.filter(uuid=invitation).delete()
    messages.success(request, _("That link no longer works."))
    return redirect("group_settings", uuid)


@require_POST
def remove_host(request: HttpRequest, uuid: UUID, membership: UUID) -> HttpResponse:
    hosts = access.owned_group(request, uuid).memberships.exclude(role=Membership.Role.OWNER)
    settings = reverse("group_settings", args=[uuid])
    if leaving := hosts.filter(uuid=membership).first():
        if leaving.role == Membership.Role.PLAYER:
            notice = _(
                "%(account)s can no longer see the group. The player and their games stay. "
                "To link an account again, edit the player."
            )
        else:
            notice = _("%(account)s is no longer a co-host, and their invitations have ended.")
        removed = removing.remove_member(leaving)
        undo.offer(request, settings, notice % {"account": leaving.user}, removed)
    return redirect(settings)
