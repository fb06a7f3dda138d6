"""The ways in: the set-up link, an invitation, logging in, and a forgotten password."""

from django.contrib.auth import login
from django.contrib.auth import views as auth_views
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy

from config.common.names import name_key
from config.common.web.responses import posted
from players import access
from players.forms import AccountForm, GroupForm, LoginForm
from players.models import Group, Invitation, Membership, User, digest


@login_not_required
def front(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        if User.objects.owners().exists():
            return redirect("login")
        return render(request, "players/no_owner.html", {"has_accounts": User.objects.exists()})
    groups = access.groups_of(request)
    return redirect(groups[0] if len(groups) == 1 else "groups")


def _used_up(request: HttpRequest) -> HttpResponse:
    return render(request, "players/link_used.html", status=404)


@login_not_required
@transaction.atomic
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    links = Invitation.objects.open().select_for_update().filter(group=None)
    if not links.filter(digest=digest(token)) or User.objects.owners().exists():
        return redirect("front") if request.user.is_authenticated else _used_up(request)
    account, group = AccountForm(posted(request)), GroupForm(posted(request))
    if not all([account.is_valid(), group.is_valid()]):
        return render(request, "players/set_up.html", {"account": account, "form": group})
    account.instance.is_staff = account.instance.is_superuser = True
    owner = account.save()
    # A command may have imported a group before there was anybody to own it.
    unowned = list(Group.objects.filter(memberships=None))
    same = (each for each in unowned if name_key(each.name) == name_key(group.instance.name))
    first = next(same, group.instance)
    first.time_zone = group.instance.time_zone
    first.save()
    for each in {first, *unowned}:
        each.memberships.create(user=owner, role=Membership.Role.OWNER)
    Invitation.objects.filter(group=None).delete()
    login(request, owner)
    return redirect(first)


@login_not_required
@transaction.atomic
def accept_invitation(request: HttpRequest, token: str) -> HttpResponse:
    invitation = Invitation.objects.open().select_for_update().filter(digest=digest(token)).first()
    if invitation is None or invitation.group is None:
        return _used_up(request)
    group = invitation.group
    if invitation.player is None and group in access.hosted_groups(request):
        return redirect(group)  # An owner who tries the link does not use it up.
    form = None if request.user.is_authenticated else AccountForm(posted(request))
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "players/invitation.html", {"invitation": invitation, "form": form})
    if form:
        login(request, form.save())
    user = access.account(request)
    if invitation.player:
        group.memberships.get_or_create(user=user, defaults={"role": Membership.Role.PLAYER})
        group.players.filter(pk=invitation.player.pk).update(user=user)
        group.drop_unlinked_accounts()
    else:
        group.memberships.update_or_create(user=user, defaults={"role": Membership.Role.HOST})
    invitation.delete()
    return redirect(group)


log_in = auth_views.LoginView.as_view(
    template_name="players/login.html", form_class=LoginForm, redirect_authenticated_user=True
)
change_password = auth_views.PasswordChangeView.as_view(
    template_name="players/password.html", success_url=reverse_lazy("front")
)
recover = auth_views.PasswordResetConfirmView.as_view(
    template_name="players/password.html", post_reset_login=True, success_url=reverse_lazy("front")
)
