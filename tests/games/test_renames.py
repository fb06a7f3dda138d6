from datetime import date

import pytest
from django.urls import reverse

from games.live.topics import Topic, look
from games.play import record_keeping
from tests.support.html_forms import form_in


@pytest.fixture
def versions(start, group):
    """What the screens of an old night hear: its overview, and a player in mid-game."""
    old, *_newer = (group.nights.create(date=date(2024, 1, day)) for day in range(1, 6))
    session = start("pictures", table=old.first_table()).session
    topics = [Topic(old.pk), Topic(0, session.pk, 0)]
    return lambda: [version for version, _ink in look(topics).values()]


def all_woken(before, after):
    return all(new > old for old, new in zip(before, after, strict=True))


@pytest.mark.parametrize(
    ("route", "subject", "change"),
    [
        ("edit_player", "player", {"name": "Ruby"}),
        ("edit_player", "player", {"colour": "grey"}),
        ("group_settings", "group", {"name": "Sunday club"}),
        ("admin:players_player_change", "player", {"name": "Ruby"}),
        ("admin:games_game_change", "game", {"name": "Photos"}),
    ],
)
def test_a_rename_wakes_the_screens_of_any_night(versions, owner, group, route, subject, change):
    row = {"player": group.players.first(), "game": group.games.get(), "group": group}[subject]
    url = reverse(route, args=[row.pk if "admin" in route else row.uuid])
    before = versions()
    assert form_in(owner.get(url), "name").send(owner, change).status_code == 302
    assert all_woken(before, versions())


def test_a_merge_wakes_them(versions, group):
    games = [group.games.create(name=name, rules="any") for name in "AB"]
    players = [group.player_named(name) for name in "AB"]
    for merge, rows in (record_keeping.merge_games, games), (record_keeping.merge_players, players):
        before = versions()
        merge(*rows)
        assert all_woken(before, versions())


def test_starting_a_game_does_not(versions, start):
    before = versions()
    start("pictures", ["Ann", "Bo", "Cy"], rounds=2)
    assert versions() == before


def test_a_merge_does_not_undo_a_rename(group):
    duplicate, into = group.player_named("Anne"), group.player_named("Ann")
    group.players.filter(pk=into.pk).update(name="Annie")
    record_keeping.merge_players(duplicate, into)
    assert group.players.get().name == "Annie"
