from datetime import date

import pytest
from django.test import Client
from django.urls import reverse

from tests.players.test_removing import undo
from tests.support.cast import text
from tests.support.html_forms import form_in

SPRING = {"name": "Spring", "first_day": "2024-03-01", "last_day": "2024-05-31", "least_games": 3}


@pytest.fixture
def season(group):
    return group.seasons.create(**SPRING)


def url(name, season):
    return reverse(name, args=[season.group.uuid, *([] if name == "seasons" else [season.uuid])])


def test_the_page_does_not_overwrite_a_namesake_but_a_program_does(owner, group, season):
    page, changed = form_in(owner.get(url("seasons", season))), {**SPRING, "least_games": 9}
    assert page.send(owner, SPRING).status_code == 302  # a double tap
    back = page.send(owner, changed)
    assert ("A season has that name" in text(back), form_in(back)["least_games"]) == (True, "9")
    assert group.seasons.get().least_games == 3
    assert owner.post(page.url, changed).url.endswith(str(season.uuid))
    assert group.seasons.get().least_games == 9


def test_two_hosts_edit_a_season_and_both_changes_stay(owner, cohost, group, season):
    page = form_in(owner.get(url("edit_season", season)))
    page.send(owner, name="Lent")
    back = page.send(cohost, least_games=9)
    assert back.status_code == 409
    form_in(back).send(cohost)
    assert group.seasons.values_list("name", "least_games").get() == ("Lent", 9)


def test_an_edit_outlasts_the_seasons_removal(owner, group, season):
    page = form_in(owner.get(url("edit_season", season)))
    owner.post(url("remove_season", season))
    back = page.send(owner, least_games=9)
    assert ("removed meanwhile" in text(back), group.seasons.count()) == (True, 0)
    form_in(back).send(owner)
    assert group.seasons.get(uuid=season.uuid).least_games == 9


def test_another_groups_season_cannot_be_edited(stranger, season):
    own = stranger.user.memberships.get().group
    address = reverse("edit_season", args=[own.uuid, season.uuid])
    assert stranger.post(address, {**SPRING, "version": "1"}).status_code == 404


def test_removing_a_season_says_what_goes_and_one_tap_brings_it_back(owner, group, season, log):
    for month in (3, 4, 6):
        log(date(2024, month, 1), Red=1, Blue=2)
    fields = group.seasons.values("uuid", *SPRING)
    before = list(fields.all())
    assert "Its 2 games stay" in text(owner.get(url("seasons", season)))
    page = owner.post(url("remove_season", season), follow=True)
    assert ("“Spring” is removed" in text(page), group.seasons.count()) == (True, 0)
    for _double_tap in "12":
        undo(owner, page)
    assert list(fields.all()) == before


@pytest.mark.parametrize("route", ["share_leaderboard", "share_recap"])
def test_a_revoked_link_can_be_brought_back(route, owner, group, tonight):
    address = reverse(route, args=[(tonight if route == "share_recap" else group).uuid])
    owner.post(address)
    link = group.share_links.get().get_absolute_url()
    page = owner.post(address, {"revoke": ""}, follow=True)
    assert Client().get(link).status_code == 404
    undo(owner, page)
    assert Client().get(link).status_code == 200
