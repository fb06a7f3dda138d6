"""Latecomers, changes of table, and phones that ask for a seat."""

import re
from datetime import timedelta
from html import unescape
from uuid import uuid4

import pytest
from django.urls import reverse

from games.decks.models import WordDeck
from games.play import joining, record_keeping, starting
from games.presenters.joining import join_path
from tests.support.cast import NAMES, Sheet, text


def hidden(page, name):
    return unescape(re.search(rf'name="{name}" value="([^"]*)"', page.text)[1])


def seats_form(sheet, *names):
    """Opens the page, and gives what sends it."""
    page, group = sheet.client.get(f"{sheet.url}seats/"), sheet.session.group
    data = {name: hidden(page, name) for name in ("key", "page", "seen", "version")}
    data |= {"action": "submit", "players": [group.player_named(name).uuid for name in names]}
    if 'name="when"' in page.text:
        data["when"] = "next"
    return lambda **more: sheet.client.post(f"{sheet.url}seats/", data | more)


def answer(client, asking, **values):
    asking.refresh_from_db()
    data = {"phone": asking.uuid, "player": asking.asks_for.uuid if asking.asks_for else ""}
    return client.post(reverse("answer_request", args=[asking.night.uuid]), data | values)


def test_a_latecomer_is_announced_and_joins_from_the_next_round(start, guest):
    phone, host = guest("Red"), start("pictomania")
    red = Sheet(phone, host.session)
    red.play("guess", seat=0, drawer=1, number=3)
    late = Sheet(guest("Yellow"), host.session)
    assert "Waiting for a seat: Yellow" in text(host.get())
    assert host.client.get(f"{host.url}seats/?latecomers").text.count('name="order"') == 4
    save = seats_form(host, *NAMES[:4])
    red.play("guess", seat=0, drawer=2, number=4)
    assert save().status_code == 302
    red.play("done", seat=0)
    assert len(host.state.rounds[0].detail.guesses_by(0)) == 2
    assert "From the next round: Red, Blue, Green, Yellow" in text(late.get())
    assert "Waiting for a seat" not in text(host.get())
    host.points(1, 0, 0)
    assert [each.players for each in host.state.rounds] == [(0, 1, 2), (0, 1, 2, 3)]
    late.get()
    late.play("number", seat=3, number=1)


def test_a_round_starts_afresh_only_when_asked_and_with_all_of_it_seen(start, guest):
    phone, host = guest("Red"), start("pictomania")
    host.play("number", seat=1, number=1)
    save = seats_form(host, *NAMES[:4])
    Sheet(phone, host.session).play("guess", seat=0, drawer=1, number=3)
    assert "another screen" in text(save(when="now"))
    assert seats_form(host, *NAMES[:4])(when="now").status_code == 302
    assert (host.state.rounds[0].players, host.state.rounds[0].detail.piles) == ((0, 1, 2, 3), {})


def test_between_rounds_a_latecomer_joins_at_once(start):
    host = start("pictures")
    host.points(1, 1, 0)
    seats_form(host, *NAMES[:4])()
    assert host.state.rounds[1].players == (0, 1, 2, 3)


def test_somebody_who_comes_in_the_last_round_is_in_the_rematch_only(start, group):
    host = start("pictures", rounds=1)
    host.play("right", builder=0, guessers=[1])
    seats_form(host, *NAMES[:4])()
    host.get()
    host.play("close")
    assert [seat.name for seat in host.session.seats.filter(took_part=True)] == list(NAMES[:3])
    host.client.post(f"{host.url}again/", {"new_id": uuid4()})
    assert group.sessions.last().head_count == 4


def test_a_stale_seats_page_does_not_put_colours_back(start, cohost, group):
    host = start("pictures")
    stale = seats_form(Sheet(cohost, host.session), *NAMES[:4])
    seats_form(host, *NAMES[:3])(**{f"colour-{group.player_named('Red').uuid}": "pink"})
    response = stale()
    assert (response.status_code, "Red (Pink)" in text(response)) == (409, True)
    assert response.text.count('name="order"') == 4


def test_the_host_can_ask_a_latecomer_to_wait(start, guest, owner):
    host = start("pictures")
    late = guest("Yellow")
    answer(guest("Red"), late.phone)
    assert "Waiting for a seat: Yellow" in text(owner.get(host.session.group.get_absolute_url()))
    answer(owner, late.phone)
    assert "Waiting for a seat" not in text(host.get())
    assert "no seat for you in this game" in text(late.get(host.url))


def test_a_guest_changes_a_wrong_name_also_after_joining_has_closed(guest, tonight):
    phone = guest("Red")
    joining.close_joining(tonight)
    assert "I am not Red" in text(phone.get(tonight.get_absolute_url()))
    phone.post(reverse("change_name"), {"name": "Blue"})
    assert [str(each) for each in tonight.phones.all()] == ["Blue"]


@pytest.fixture
def dealt(starter_decks, start, guest):
    """Red and Blue have phones and Green has none. Each has a word."""
    red, blue = guest("Red"), guest("Blue")
    host = start("pictomania", deck=str(WordDeck.objects.first().uuid))
    host.get()
    return host, red, blue


def sees_word(client, host, seat):
    return f"<bdi>{host.state.rounds[0].detail.word(seat)}</bdi></p>" in unescape(
        client.get(host.url).text
    )


def test_a_dealt_seat_goes_to_a_nameless_phone_only_with_consent(dealt, guest, tonight):
    host, red, _ = dealt
    asking = guest("Green")
    assert not sees_word(asking, host, 2)
    assert "says they are Green" in text(host.get())
    for outsider in (asking, red):
        assert answer(outsider, asking.phone, agrees="true").status_code == 403
    answer(host.client, asking.phone, agrees="true")
    assert sees_word(asking, host, 2)
    for page in (red.get(host.url), red.get(tonight.first_table().get_absolute_url())):
        assert "The seat of Green has gone to a new phone" in text(page)


def test_a_request_can_be_declined_also_by_the_seats_own_phone(dealt, guest):
    host, red, _ = dealt
    asking = guest("Red")
    assert "says they are Red" in text(red.get(host.url))
    answer(red, asking.phone)
    assert "says they are" not in text(host.get())
    assert "That seat stays where it is" in text(asking.get(host.url))


def test_swapping_names_does_not_show_another_word(dealt):
    host, red, blue = dealt
    red.post(reverse("change_name"), {"name": "Green"})
    assert not sees_word(red, host, 2)
    assert "The seat of Red has lost its phone" in text(blue.get(host.url))


@pytest.mark.parametrize("name", ["Red", "Green"])
def test_a_host_needs_a_players_consent_to_take_a_dealt_seat(dealt, tonight, cohost, name):
    host, _, blue = dealt
    owner, player = host.client, tonight.group.player_named(name)
    owner.post(join_path(tonight), {"watch": "true"})
    own = tonight.phones.last()
    for client in (owner, owner, cohost):
        data = {"action": "name", "player": player.uuid}
        client.post(reverse("manage_phone", args=[own.uuid]), data)
        assert answer(client, own, agrees="true").status_code == 403
        assert not sees_word(owner, host, NAMES.index(name))
    assert "would see its secrets" in text(blue.get(host.url))
    answer(blue, own, agrees="true")
    assert sees_word(owner, host, NAMES.index(name))


def test_a_host_does_not_get_at_a_word_by_sharing_its_seat(dealt, tonight):
    host, group = dealt[0], tonight.group
    host.client.post(join_path(tonight), {"name": "Yellow"})
    order = [group.player_named(name).uuid for name in NAMES[:3]]
    shared = {"order": order, f"partner-{order[2]}": group.player_named("Yellow").uuid}
    assert "That seat holds a secret" in text(seats_form(host, *NAMES[:4])(**shared))
    assert not sees_word(host.client, host, 2)


@pytest.fixture
def swapped(start, guest, tonight):
    """Green kept score at table 1, and has gone on to a game at table 2."""
    green = guest("Green")
    joining.add_table(tonight, 2)
    one, two = tonight.tables.all()
    joining.appoint(green.phone, one)
    first = start("pictures", table=one, rounds=1)
    first.points(1, 1, 0)
    return green, first, start("pixmix", ["Green", "Yellow"], table=two)


def test_again_after_a_swap_asks_who_plays_and_leaves_the_other_table_alone(swapped, tonight):
    green, first, running = swapped
    page = first.client.post(f"{first.url}again/", {"new_id": uuid4()}, follow=True)
    assert "Green has moved to table 2" in text(page)
    assert [place.name for place in page.context["seating"].places] == ["Red", "Blue"]
    assert (tonight.sessions.count(), green.get("/play/").url) == (2, running.url)


def test_a_phone_returns_to_the_game_that_it_left_running(swapped, start):
    green, first, running = swapped
    between = start("pictures", table=first.session.table, rounds=1)
    assert green.get("/play/").url == between.url
    between.points(1, 1, 0)
    assert green.get("/play/").url == running.url


def test_a_scorekeeper_who_changes_tables_stops_keeping_the_old_one(swapped, start):
    green, first, running = swapped
    assert Sheet(green, first.session).send("undo").status_code == 403
    joining.appoint(green.phone, first.session.table)
    start("pixmix", ["Green", "Yellow"], table=running.session.table)
    assert Sheet(green, first.session).send("undo").status_code == 200


def test_two_hosts_who_both_tap_again_get_one_game(start, cohost, group):
    first = start("pictures", rounds=1)
    night = hidden(first.points(1, 1, 0), "night")
    urls = {
        client.post(f"{first.url}again/", {"new_id": uuid4(), "night": night}).url
        for client in (first.client, cohost)
    }
    assert (len(urls), group.sessions.count()) == (1, 2)


@pytest.mark.parametrize(("button", "is_tonight"), [("night", False), ("tonight", True)])
def test_again_on_an_earlier_night_goes_where_its_button_says(start, group, button, is_tonight):
    old = start("pictures", rounds=1)
    old.points(1, 1, 0)
    week_ago = old.session.started_at - timedelta(days=7)
    group.nights.update(date=week_ago.date())
    group.sessions.update(started_at=week_ago)
    assert f'name="{button}"' in old.get().text
    old.client.post(f"{old.url}again/", {"new_id": uuid4(), button: ""})
    assert group.sessions.latest("pk").night.is_tonight == is_tonight


@pytest.fixture
def set_up(owner, group):
    url = reverse("new_game", args=[group.uuid, "pixmix"])
    page = owner.get(url)
    data = {name: hidden(page, name) for name in ("new_id", "goes_into")}
    data |= {"action": "submit", "rounds": 2, "seconds": 30}

    def post(*names, **more):
        players = [group.player_named(name).uuid for name in names]
        return owner.post(url, data | {"players": players} | more)

    return post


def test_back_and_start_with_other_players_is_not_taken_for_a_double_tap(set_up, group):
    assert set_up("Red", "Blue").url == set_up("Red", "Blue").url
    page = set_up("Red", "Green")
    assert "already started a game" in text(page)
    set_up("Red", "Green", new_id=hidden(page, "new_id"))
    assert [seat.name for seat in group.sessions.last().seating] == ["Red", "Green"]


def test_a_set_up_page_from_another_night_says_so_before_it_starts(set_up, group):
    page = set_up("Red", "Blue", goes_into="2024-03-13")
    assert ("another night has begun" in text(page), group.sessions.count()) == (True, 0)
    set_up("Red", "Blue", goes_into=hidden(page, "goes_into"))
    assert group.sessions.get().night == starting.find_tonight(group)


def test_a_merge_that_gives_a_phone_a_dealt_seat_is_shown_to_the_table(dealt, guest, group):
    host, red, _ = dealt
    record_keeping.merge_players(guest("Gren").phone.player, group.player_named("Green"))
    assert "The seat of Green has gone to a new phone" in text(red.get(host.url))


def test_again_with_the_box_asks_for_another_deck_if_its_own_was_retired(dealt):
    host = dealt[0]
    WordDeck.objects.update(retired=True)
    assert "/new/pictomania/" in host.client.post(f"{host.url}again/", {"new_id": uuid4()}).url


def test_again_does_not_take_along_somebody_who_sits_in_two_games(swapped, start):
    _, first, running = swapped
    start("pictures", table=first.session.table, rounds=1).points(1, 1, 0)
    between = running.session.night.sessions.last().get_absolute_url()
    page = first.client.post(f"{between}again/", {"new_id": uuid4()}, follow=True)
    assert "Green has moved to table 2" in text(page)


def test_saving_a_player_who_was_merged_meanwhile_says_so(owner, group):
    gone = group.player_named("Bleu")
    url = reverse("edit_player", args=[gone.uuid])
    record_keeping.merge_players(gone, group.player_named("Blue"))
    answer = owner.post(url, {"name": "Bluey", "colour": "blue"})
    assert b'role="alert">What this page was about' in answer.content
    page = text(answer)
    assert ("removed or merged meanwhile" in page, "Bluey" in page) == (True, True)


def test_a_change_of_seats_leaves_a_player_who_keeps_another_table_in_charge(swapped):
    green, first, running = swapped
    joining.appoint(green.phone, first.session.table)
    assert seats_form(running, "Green", "Yellow", "Purple")().status_code == 302
    assert Sheet(green, first.session).send("undo").status_code == 200


def test_an_answer_to_a_request_leads_back_to_the_sheet_also_after_a_change_of_tab(start, guest):
    host, late = start("pictures"), guest("Yellow")
    back = hidden(host.tab("points"), "next")
    assert answer(host.client, late.phone, next=back).url == host.url


def test_undoing_a_fresh_start_brings_back_what_was_being_typed(table):
    host, red, *_ = table("pixmix")
    host.play("start", turn=0)
    red.play("draft", seat=0, turn=0, **{"line-0": "kite"})
    assert seats_form(host, *NAMES[:4])(when="now").status_code == 302
    host.get()
    host.play("undo")
    assert host.state.rounds[0].detail.envelopes[2].answers[0] == ("kite",)


def test_freeing_a_dealt_seat_does_not_let_the_host_peek(dealt):
    host, red, _ = dealt
    host.client.post(reverse("manage_phone", args=[red.phone.uuid]), {"action": "name"})
    assert ["Hold to peek" in text(host.get(seat=n, **{"in": 0})) for n in (0, 2)] == [False, True]


def test_a_phone_that_waits_for_a_dealt_seat_is_told_why_and_then_opens_it(dealt, guest, tonight):
    host, asking = dealt[0], guest("Green")
    page = asking.get(tonight.get_absolute_url())
    assert "The seat of Green holds a secret" in text(page)
    answer(host.client, asking.phone, agrees="true")
    assert asking.get(page.context["live"]["url"]).url == host.url
