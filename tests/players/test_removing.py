"""Removing a host, an account or a player: what ends with them, and the way back."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from players.models import Invitation, User
from tests.conftest import member
from tests.support.cast import PASSWORD, text
from tests.support.html_forms import form_in


def invite(client, player):
    page = client.post(reverse("invite_player", args=[player.uuid]))
    return re.search(r"/invitation/[\w-]+/", page.text)[0]


def works(link):
    return Client().get(link).status_code == 200


def undo(client, page):
    action, token = re.search(
        r'id="undo" method="post" action="(.*?)".*?name="undo" value="(.*?)"', page.text, re.S
    ).groups()
    return client.post(action, {"undo": token}, follow=True)


def remove(owner, group, user):
    membership = group.memberships.get(user=user)
    return owner.post(reverse("remove_host", args=[group.uuid, membership.uuid]), follow=True)


def in_admin(**changes):
    def change(owner, group, user):
        page = form_in(owner.get(reverse("admin:players_group_change", args=[group.pk])))
        values = {f"memberships-1-{name}": value for name, value in changes.items()}
        assert page.send(owner, values).status_code == 302

    return change


def replace_account(owner, group, user):
    in_admin(user=User.objects.create_user("other").pk)(owner, group, user)


def switch_off(owner, group, user):
    page = form_in(owner.get(reverse("admin:players_user_change", args=[user.pk])))
    assert page.send(owner, is_active=None).status_code == 302


def delete_account(owner, group, user):
    url = reverse("admin:players_user_delete", args=[user.pk])
    assert owner.post(url, {"post": "yes"}).status_code == 302


@pytest.mark.parametrize(
    "way",
    [
        *(remove, replace_account, switch_off, delete_account),
        *(in_admin(DELETE="on"), in_admin(role="player")),
    ],
)
def test_a_co_hosts_invitations_end_with_them(way, owner, cohost, group):
    red = group.player_named("Red")
    theirs, owners = invite(cohost, red), invite(owner, red)
    # The release did not record who made one. Only an owner could invite a co-host.
    unknown, for_a_host = (
        f"/invitation/{Invitation.objects.issue(group, p)}/" for p in (red, None)
    )
    assert all(map(works, (theirs, owners, unknown, for_a_host)))
    way(owner, group, cohost.user)
    assert [*map(works, (theirs, owners, unknown, for_a_host))] == [False, True, False, True]


def test_an_owner_who_becomes_a_co_host_loses_only_invitations_for_co_hosts(owner, group):
    for_a_player = invite(owner, group.player_named("Red"))
    owner.post(reverse("invite", args=[group.uuid]))
    membership = group.memberships.get()
    membership.role = "host"
    membership.save()
    assert (works(for_a_player), group.invitations.count()) == (True, 1)


def test_a_removed_co_host_can_be_brought_back_without_the_invitations(owner, cohost, group):
    link = invite(cohost, group.player_named("Red"))
    assert "ends 1 open invitation" in text(owner.get(reverse("group_settings", args=[group.uuid])))
    undo(owner, remove(owner, group, cohost.user))
    assert (group.memberships.get(user=cohost.user).role, works(link)) == ("host", False)


@pytest.fixture
def linked(owner, group):
    client = Client()
    client.post(invite(owner, group.player_named("Red")), {"username": "red", "password": PASSWORD})
    client.user = User.objects.get(username="red")
    return client


def test_a_players_account_can_be_removed_and_linked_again(owner, group, linked):
    red = group.player_named("Red")
    assert "edit the player" in text(remove(owner, group, linked.user))
    assert "Invite to link an account" in text(owner.get(reverse("edit_player", args=[red.uuid])))
    assert group.player_named("Red").user is None
    assert "Ask a host for a new invitation" in text(linked.get("/", follow=True))
    assert linked.post(invite(owner, red), follow=True).status_code == 200
    undo(owner, remove(owner, group, linked.user))
    assert group.player_named("Red").user == linked.user
    assert group.memberships.get(user=linked.user).role == "player"


def test_a_link_that_the_release_left_dangling_is_no_dead_end(owner, group, stranger):
    red = group.player_named("Red")
    group.players.update(user=stranger.user)
    page = text(owner.get(reverse("edit_player", args=[red.uuid])))
    assert ("Invite to link an account" in page, "Linked to" in page) == (True, False)


def test_deleting_a_player_in_the_admin_shuts_their_account_out(owner, group, linked):
    url = reverse("admin:players_player_delete", args=[group.player_named("Red").pk])
    owner.post(url, {"post": "yes"})
    assert linked.get(group.get_absolute_url()).status_code == 404


def test_a_removed_player_comes_back_whole_and_once(cohost, group, linked):
    red = group.player_named("Red")
    red.aliases.create(key="old name")
    page = cohost.post(reverse("remove_player", args=[red.uuid]), follow=True)
    assert ("“Red” is removed" in text(page), group.players.count()) == (True, 0)
    for _double_tap in "12":
        undo(cohost, page)
    back = group.players.get(uuid=red.uuid, colour=red.colour, user=linked.user)
    assert back.aliases.get().key == "old name"
    assert linked.get(group.get_absolute_url(), follow=True).status_code == 200


def test_an_undo_works_only_where_it_was_offered_and_for_whoever_may(owner, cohost, group):
    other = member("other", group, "host")
    page = remove(owner, group, other.user)
    assert (undo(cohost, page).status_code, undo(other, page).status_code) == (403, 404)
    token = re.search(r'name="undo" value="(.*?)"', page.text)[1]
    for value in (token, "nonsense"):
        page = owner.post(reverse("roster", args=[group.uuid]), {"undo": value}, follow=True)
        assert "too late" in text(page)
    assert group.memberships.count() == 2


def test_two_hosts_edit_a_player_and_both_changes_stay(owner, cohost, group):
    page = form_in(owner.get(reverse("edit_player", args=[group.player_named("Red").uuid])))
    page.send(owner, name="Ruby")
    back = page.send(cohost, one_off="on")
    assert (back.status_code, "“Ruby”" in text(back)) == (409, True)
    form_in(back).send(cohost)
    assert group.players.values_list("name", "one_off").get() == ("Ruby", True)


def test_an_old_settings_page_does_not_rename_the_group_back(owner, group):
    page = form_in(owner.get(reverse("group_settings", args=[group.uuid])))
    page.send(owner, name="Saturday club")
    form_in(page.send(owner, time_zone="UTC")).send(owner)
    group.refresh_from_db()
    assert (group.name, group.time_zone) == ("Saturday club", "UTC")


def test_an_old_admin_page_does_not_bring_a_removed_co_host_back(owner, cohost, group):
    page = form_in(owner.get(reverse("admin:players_group_change", args=[group.pk])))
    remove(owner, group, cohost.user)
    assert (page.send(owner, name="Club").status_code, group.memberships.count()) == (409, 1)
