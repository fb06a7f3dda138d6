import re
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F
from django.urls import reverse

from players.models import Attempt, Group, Invitation, User
from tests.support.cast import HTMX, PASSWORD, text

NEWCOMER = {"username": "Zoë", "password": PASSWORD}
SET_UP = {**NEWCOMER, "name": "Home", "time_zone": "Asia/Calcutta"}


def test_the_set_up_link_makes_the_owner_once(db, client):
    link, spare = Invitation.objects.for_set_up(), Invitation.objects.for_set_up()
    assert client.post("/setup/guess/", SET_UP).status_code == 404
    assert client.post(link, SET_UP).url == Group.objects.get().get_absolute_url()
    assert client.get("/admin/").status_code == 200
    client.logout()
    for used in (link, spare):
        assert client.post(used, {**SET_UP, "username": "other"}).status_code == 404
    assert User.objects.count() == 1


def test_a_weak_password_keeps_the_form_and_the_link(db, client):
    link = Invitation.objects.for_set_up()
    response = client.post(link, {**SET_UP, "password": "password"})
    assert "too common" in text(response)
    assert 'value="Home"' in response.text
    assert client.post(link, SET_UP).status_code == 302


def invitation(owner, group):
    page = owner.post(reverse("invite", args=[group.uuid]))
    return re.search(r"/invitation/[\w-]+/", page.text)[0]


def test_an_invitation_makes_one_co_host_who_is_no_admin(owner, group, client, stranger):
    link = invitation(owner, group)
    assert owner.get(link).status_code == 302
    assert client.post(link, NEWCOMER, follow=True).request["PATH_INFO"] == group.get_absolute_url()
    assert client.get("/admin/").status_code == 302
    assert client.post(reverse("invite", args=[group.uuid])).status_code == 403
    assert stranger.post(link).status_code == 404


def test_an_account_can_join_a_second_group_and_be_removed(owner, group, stranger):
    stranger.post(invitation(owner, group))
    assert stranger.get(group.get_absolute_url()).status_code == 200
    owner.post(reverse("remove_host", args=[group.uuid, group.memberships.last().uuid]))
    assert stranger.get(group.get_absolute_url()).status_code == 404


def test_an_invitation_expires_and_is_no_set_up_link(owner, group, client):
    link = invitation(owner, group)
    User.objects.update(is_superuser=False)
    assert client.post(link.replace("invitation", "setup"), SET_UP).status_code == 404
    Invitation.objects.update(expires_at=F("expires_at") - timedelta(days=8))
    assert client.post(link, NEWCOMER).status_code == 404


@pytest.mark.parametrize("url", ["/login/", "/admin/login/"])
def test_log_in_is_throttled_for_a_while(owner, cohost, client, url):
    for _ in range(5):
        assert "Too many" not in text(client.post(url, {"username": "owner", "password": "no"}))
    right = {"username": "Owner", "password": PASSWORD}
    assert "Too many wrong tries" in text(client.post(url, right))
    assert client.post("/login/", {**right, "username": "cohost"}).status_code == 302
    client.logout()
    Attempt.objects.update(at=F("at") - timedelta(minutes=11))
    assert client.post(url, right).status_code == 302


def test_recover_prints_a_link_that_works_once(owner, client, capsys):
    call_command("recover")
    link = re.search(r"/recover/\S+", capsys.readouterr().out)[0]
    client.post(
        client.get(link).url, {"new_password1": "new and long", "new_password2": "new and long"}
    )
    assert User.objects.get().check_password("new and long")
    assert "works once" in text(client.get(link))


def test_a_logged_out_sheet_is_sent_to_log_in_and_back(start, client):
    url = start("pictures").url
    response = client.post(url, headers={**HTMX, "HX-Current-URL": f"http://testserver{url}"})
    assert (response.status_code, response["HX-Redirect"]) == (401, f"/login/?next={url}")
