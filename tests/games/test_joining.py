from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.play import joining
from games.presenters.joining import join_path
from players.models import Attempt
from tests.support.cast import HTMX, Sheet, text


def manage(host, guest, action, **values):
    return host.post(reverse("manage_phone", args=[guest.phone.uuid]), {"action": action, **values})


def test_a_scan_and_one_tap_lead_into_the_game(tonight, start, client):
    sheet = start("pictures")
    assert "Who are you?" in text(client.get(join_path(tonight)))
    tap = {"player": tonight.group.player_named("Blue").uuid}
    for _ in range(2):
        assert client.post(join_path(tonight), tap, follow=True).request["PATH_INFO"] == sheet.url
    assert tonight.phones.get().player.name == "Blue"


def test_a_code_is_read_whatever_its_case_or_spacing(tonight, client):
    typed = " ".join(tonight.join_code.lower())
    assert client.post("/join/", {"code": typed}).url == join_path(tonight)


def test_guessing_codes_is_throttled_but_scans_and_joined_phones_are_not(tonight, guest, client):
    joined = guest("Red")
    for _ in range(15):
        assert "No night is open" in text(client.post("/tv/", {"code": "AAAAA"}))
    assert "Too many" in text(client.post("/join/", {"code": tonight.join_code}))
    assert client.get(f"/join/{tonight.join_code}/0000/").status_code == 404
    assert joined.get("/play/", follow=True).status_code == 200
    assert guest("Blue").phone.player.name == "Blue"
    Attempt.objects.update(at=F("at") - timedelta(minutes=11))
    assert client.post("/join/", {"code": tonight.join_code}).status_code == 302


def test_a_code_ends_with_the_night_or_when_joining_closes(tonight, guest, owner, client):
    joined, link = guest("Red"), join_path(tonight)
    assert tonight.code_expires_at.astimezone(tonight.group.zone).hour == 5
    owner.post(reverse("joined_phones", args=[tonight.uuid]), {"close": ""})
    assert joined.get(tonight.get_absolute_url()).status_code == 200
    joining.open_joining(tonight)
    assert client.get(link).status_code == 404

    tonight.group.nights.update(code_expires_at=timezone.now())
    tonight.phones.update(expires_at=timezone.now())
    assert client.get(join_path(tonight)).status_code == 404
    assert joined.get(tonight.get_absolute_url()).url == "/join/?left"


def test_a_taken_name_and_a_second_name_need_the_host(tonight, guest, owner):
    red, rival = guest("Red"), guest("RED")
    red.post(join_path(tonight), {"name": "Blue"})
    assert [str(phone.player) for phone in tonight.phones.all()] == ["Red", "None"]
    manage(owner, rival, "name", player=red.phone.player.uuid)
    assert [str(phone.player) for phone in tonight.phones.all()] == ["None", "Red"]
    manage(owner, rival, "name")
    assert guest("Red").phone.player.name == "Red"


def test_a_phone_acts_for_its_own_seat_only(guest, start):
    blue, onlooker = guest("Blue"), guest()
    session = start("pictomania").session
    own, watching = Sheet(blue, session), Sheet(onlooker, session)
    own.play("number", seat=1, number=3)
    for sheet, kind, values in [
        (own, "number", {"seat": 0, "number": 3}),
        (own, "number", {"seat": [1, 0], "number": 3}),
        (own, "place_guess", {"seat": 1, "drawer": 0, "number": 3, "place": 0}),
        (own, "reveal", {"stage": 9}),
        (own, "undo", {}),
        (watching, "number", {"seat": "None", "number": 3}),
    ]:
        assert sheet.send(kind, **values).status_code == 403
    assert session.version == 1


def test_a_phone_sees_no_other_night_and_a_keeper_keeps_no_other_table(
    guest, start, tonight, owner
):
    keeper = guest("Red")
    joining.add_table(tonight, 2)
    first, second = tonight.tables.all()
    manage(owner, keeper, "appoint", table=first.uuid)
    earlier = tonight.group.nights.create(date="2020-01-01").first_table()
    answers = [
        Sheet(keeper, start("pictures", table=table).session).send("close").status_code
        for table in (first, second, earlier)
    ]
    assert answers == [200, 403, 404]


def test_a_page_gives_way_to_the_game_that_seats_its_phone(guest, start, tonight):
    red = guest("Red")
    joining.add_table(tonight, 2)
    watched = start("pictures", ["a", "b", "c"])
    assert red.get(watched.url, {"following": ""}, headers=HTMX).status_code == 200
    mine = start("pictures", table=tonight.tables.last())
    assert red.get(watched.url, {"following": ""}, headers=HTMX)["HX-Redirect"] == mine.url
    assert "Watching" in text(red.get(watched.url))


@pytest.mark.parametrize("name", ["", "x" * 41])
def test_an_impossible_name_joins_nobody(tonight, name):
    assert 'class="refusal"' in Client().post(join_path(tonight), {"name": name}).text
    assert not tonight.phones.exists()


def test_phones_and_the_screen_return_to_a_game_that_is_taken_up_again(start, guest, tonight):
    phone, first, apart = guest("Red"), start("pictures"), start("pixmix", ["Ann", "Bob"])
    first.play("right", builder=0, guessers=[1])
    assert tonight.sessions.last() == apart.session
    second = start("pictomania")
    assert phone.get("/play/").url == second.url
    first.play("close")
    assert phone.get("/play/").url == first.url
    assert phone.get(tonight.first_table().get_absolute_url()).context["session"] == first.session


def test_a_player_can_unlock_until_the_reveal(start, guest):
    host = start("pictures")
    red = Sheet(guest("Red"), host.session)
    red.play("lock", seat=0)
    assert host.send("unlock", seat=0).status_code == 403
    red.play("unlock", seat=0)
    red.play("guess", seat=0, builder=1, photo="A1")
    host.play("reveal", stage=1)
    assert red.send("unlock", seat=0).status_code == 422
