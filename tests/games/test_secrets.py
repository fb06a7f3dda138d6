import time

from django.urls import reverse

from games.play import journal
from tests.support.cast import text


def test_simultaneous_guesses_never_conflict(table):
    _, red, blue, green = table("pictomania")
    for seat, sheet in ((2, green), (1, blue)):
        sheet.play("guess", seat=seat, drawer=0, number=1)
    red.play("done", seat=0)
    assert [guess.seat for guess in red.state.rounds[0].detail.pile(0)] == [2, 1]


def test_a_shared_number_is_accepted_and_sorted_out_at_the_reveal(table):
    host, red, blue, _ = table("pictomania")
    red.play("number", seat=0, number=5)
    assert "both have" not in text(blue.play("number", seat=1, number=5))
    assert "both have" not in text(host.send("close"))
    assert "Red and Blue both have the 5" in text(host.play("reveal", stage=3))
    assert "Too late" in blue.send("number", seat=1, number=6)["HX-Trigger"]
    host.play("name_number", seat=1, number=6)
    host.play("close")


def test_entering_for_a_flat_battery_tells_the_keeper_nothing(table):
    host, red, *_ = table("pictomania")
    red.play("number", seat=0, number=5)
    red.play("guess", seat=0, drawer=1, number=3)
    host.get()
    before = host.session.version
    host.play("number", seat=0, number=5)
    assert host.session.version == before + 1
    host.play("number", seat=2, number=1)
    host.play("place_guess", seat=0, drawer=2, number=3)
    assert "Red has already used the 3" in text(host.play("reveal", stage=99))
    host.play("mark", seat=0, drawer=2)
    host.play("void_pile", drawer=1)
    host.play("close")


def test_freeing_a_seat_does_not_show_what_its_phone_entered(table, tonight):
    host, red, *_ = table("pictures")
    red.play("photo", seat=0, photo="C2")
    tonight.phones.all().delete()
    page = host.get(seat=0, **{"in": 0}).text
    assert "<output>?</output>" in page
    assert "checked" not in page


def test_falling_back_to_one_device_keeps_what_was_entered(table):
    host, red, blue, _ = table("pictures")
    red.play("photo", seat=0, photo="C2")
    blue.play("guess", seat=1, builder=0, photo="C2")
    assert "Reveal everything" in text(host.tab("right"))
    host.play("reveal", stage=99)
    host.play("right", builder=2, guessers=[0])
    host.play("close")
    assert [score for score, *_ in host.results()] == [2, 1, 1]


def test_the_admin_shows_no_moves_of_an_open_round(table, owner):
    host, red, *_ = table("pictures")
    host.play("close")
    red.play("photo", seat=0, photo="C2")
    url = reverse("admin:games_gamesession_change", args=[host.session.pk])
    for kind in ("end", "abandon"):
        assert '"C2"' not in text(owner.get(url))
        host.play(kind)
    assert '"C2"' not in text(owner.get(url))


def test_drafts_raise_no_version_and_count_until_just_after_the_bell(table, monkeypatch):
    host, red, *_ = table("pixmix")
    host.play("start", turn=0)
    began = time.time()
    monkeypatch.setattr(journal.time, "time", lambda: began + 31)
    red.play("draft", seat=0, turn=0, **{"line-0": "anch"})
    assert red.session.version == 1
    monkeypatch.setattr(journal.time, "time", lambda: began + 33)
    red.play("draft", seat=0, turn=0, **{"line-0": "anch"})
    assert "Too late" in red.send("draft", seat=0, turn=0, **{"line-0": "anchor"})["HX-Trigger"]
    assert red.state.rounds[0].detail.envelopes[2].answers == {0: ("anch",)}


def test_opening_an_envelope_in_mid_turn_keeps_what_was_typed(table):
    host, red, *_ = table("pixmix")
    host.play("start", turn=0)
    red.play("draft", seat=0, turn=0, **{"line-3": "kite"})
    assert "kite" in text(host.play("reveal", stage=3))


def test_the_scorekeeper_can_settle_a_dispute_by_the_official_name(table):
    host, red, blue, _ = table("pixmix")
    host.play("start", turn=0)
    red.play("draft", seat=0, turn=0, **{"line-0": "kite"})
    host.play("reveal", stage=3)
    line = {"envelope": 3, "line": 0}
    red.play("claim", seat=0, right="true", **line)
    blue.play("vote", seat=1, author=0, **line)
    assert host.state.rounds[0].scores[0] == 0
    host.play("official", seat=0, **line)
    assert host.state.rounds[0].scores[0] == 1
