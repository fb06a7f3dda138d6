"""What must hold for every page."""

from uuid import uuid4

import pytest
from django.test import Client
from django.urls import URLPattern, get_resolver, reverse

from games.exchange import jobs
from players.models import Invitation
from tests.cast import text

HOSTILE = "<script>alert('&')</script>"


def routes(patterns=None):
    for entry in patterns or get_resolver().url_patterns:
        if isinstance(entry, URLPattern):
            yield entry
        elif entry.namespace != "admin":
            yield from routes(entry.url_patterns)


@pytest.fixture
def private_urls(start, group, guest):
    """Every address that names something of the group's."""
    group.name = HOSTILE
    group.save()
    start("pictures", [HOSTILE, "Blue", "Green"], rounds=1).points(2, 1, 1)
    session = start("pixmix", [HOSTILE, "Blue"]).session
    group.nights.update(place=HOSTILE, note=HOSTILE)
    Invitation.objects.issue(group)
    subjects = {
        "groups": group,
        "nights": session.night,
        "tables": session.table,
        "games": session,
        "shelf": group.games.get(rules="pictures"),
        "phones": guest(HOSTILE).phone,
        "players": session.seating[0].player,
        "artworks": session.artworks.create(deal="d", seat=0),
        "imports": jobs.receive(
            group, HOSTILE, f"date,game,player,score\n2024-03-13,{HOSTILE},{HOSTILE},1".encode()
        ),
    }
    jobs.work(subjects["imports"])
    urls = []
    for route in routes():
        if "uuid" in (names := route.pattern.converters):
            values = {
                name: {
                    "slug": "pictures",
                    "number": 2,
                    "deal": "d",
                    "name": "A1",
                    "format": "csv",
                    "game": session.game.uuid,
                }.get(name, group.uuid)
                for name in names
            }
            values["uuid"] = subjects[str(route.pattern).split("/")[0]].uuid
            urls.append(reverse(route.name, kwargs=values))
    assert len(urls) > 20
    return urls


def test_another_groups_addresses_give_404(private_urls, stranger):
    for url in private_urls:
        assert stranger.post(url).status_code in (404, 405), url
        assert stranger.get(url).status_code in (404, 405), url
        assert 404 in (stranger.get(url).status_code, stranger.post(url).status_code), url


def test_a_visitor_is_asked_to_log_in(private_urls, client):
    for url in private_urls:
        response = client.get(url)
        assert response.status_code == 405 or response.url.startswith("/login/"), url


def test_every_page_renders_and_keeps_names_as_text(private_urls, owner):
    for url in [*private_urls, "/groups/", "/rules/pictures/", "/rules/pixmix/", "/password/"]:
        response = owner.get(url, follow=True)
        assert response.status_code in (200, 405) or "/d/pictures/" in url, url
        assert response.streaming or "<script>alert" not in response.text, url


def test_a_refused_origin_is_named_with_the_setting_to_change(db):
    client = Client(enforce_csrf_checks=True)
    response = client.post("/login/", headers={"Origin": "https://games.example:8443"})
    assert response.status_code == 403
    assert "https://games.example:8443" in text(response)
    assert "TABLETALLY_URL" in text(response)


def test_a_crash_gets_our_page(start, owner, group):
    url = start("pictures").url
    group.games.update(rules="gone")
    owner.raise_request_exception = False
    response = owner.get(url)
    assert (response.status_code, "Reload the page" in text(response)) == (500, True)


def test_health_costs_one_query(db, client, django_assert_num_queries):
    with django_assert_num_queries(1):
        assert client.get("/healthz").status_code == 200


GUESTS_SEE = {"night", "sheet", "table_screen", "leaderboard", "recap", "ink", "artwork"}
KEEPERS_ALSO = {
    "new_game_at_table",
    "seats",
    "printable",
    "choose_way",
    "again",
    "log_game_at_table",
}


@pytest.mark.parametrize(
    ("keeps", "allowed"), [(False, GUESTS_SEE), (True, GUESTS_SEE | KEEPERS_ALSO)]
)
def test_a_phone_reaches_only_its_share(private_urls, guest, tonight, keeps, allowed):
    phone = guest("Blue")
    tonight.phones.update(keeps=tonight.first_table() if keeps else None)
    reached = set()
    for url in private_urls:
        for response in (phone.get(url), phone.post(url, {"new_id": uuid4()})):
            turned_away = response.status_code >= 400 or "/login/" in response.get("Location", "")
            if not turned_away:
                reached.add(response.resolver_match.url_name)
                assert "<script>alert" not in response.text, url
    assert reached == allowed


def test_a_linked_player_can_look_but_not_touch(private_urls, cohost):
    cohost.user.memberships.update(role="player")
    reached = {
        response.resolver_match.url_name
        for url in private_urls
        for response in (cohost.get(url), cohost.post(url))
        if response.status_code < 400
    }
    assert reached == GUESTS_SEE | {"home", "nights", "history", "player", "game"}
