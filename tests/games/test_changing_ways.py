"""A table may change how it scores in the middle of a round."""

from games.presenters.joining import join_path
from tests.games.rules.table import BLUE, GREEN, RED, Table, refused
from tests.games.rules.test_pixmix import PICTURES, opened, red_points
from tests.support.cast import Sheet, text


def test_no_bonus_can_be_taken_after_all_were_marked():
    table = Table("pictomania")
    for seat in (RED, BLUE):
        table.do("mark_finished", seat=seat, finished=True)
    with refused("no_bonus_left"):
        table.do("done", seat=GREEN)


def test_a_dealt_number_may_equal_one_from_the_box():
    table = Table("pictomania")
    table.do("deal", hands=[[RED, 1, 5]])
    table.do("number", seat=BLUE, number=5)
    table.do("reveal", stage=99)
    table.do("close")
    assert table.state.current == 1


def test_secret_guesses_take_over_from_earlier_taps_and_points(start):
    sheet = start("pictures")
    sheet.play("right", builder=0)
    sheet.points(0, 0, 0, finish="")
    sheet.tab("guesses")
    sheet.get()
    sheet.play("photo", seat=0, photo="A1")
    sheet.play("guess", seat=1, builder=0, photo="A1")
    sheet.play("reveal", stage=99)
    sheet.play("close")
    assert [score for score, *_ in sheet.results()] == [1, 1, 0]


def test_a_round_of_points_can_be_corrected_count_by_count():
    table = Table("pixmix", 2)
    table.points(9, 9)
    for envelope in range(1, 5):
        for seat in (RED, BLUE):
            assert table.totals == [9, 9]
            table.do("count", round=0, envelope=envelope, seat=seat, count=seat)
    assert table.totals == [0, 4]


def test_a_vote_does_not_carry_over_to_another_picture():
    table, line = opened(["tree"], pictures=PICTURES), {"envelope": 1, "line": 0}
    table.do("claim", seat=RED, right=True, picture="oak", **line)
    table.do("vote", seat=BLUE, author=RED, agrees=True, **line)
    table.do("claim", seat=RED, right=False, **line)
    table.do("claim", seat=RED, right=True, picture="anchor", **line)
    assert red_points(table) == 0
    with refused("typed"):
        table.do("count", envelope=1, seat=RED, count=6, origin="player")


def test_what_phones_have_entered_is_not_wiped_unnoticed(start, guest, owner, group):
    red = guest("Red")
    host = start("pictomania")
    Sheet(red, host.session).play("number", seat=0, number=3)
    assert "the last entry on the phone of Red" in text(host.get())
    players = [group.player_named(name).uuid for name in ("Blue", "Red", "Green")]
    data = {"action": "submit", "players": players, "key": "k", "page": "p", "seen": 0}
    assert "another screen" in text(owner.post(f"{host.url}seats/", data))
    assert host.state.rounds[0].detail.numbers == {0: 3}


def test_a_seat_with_secrets_is_not_taken_without_the_host(start, tonight, client):
    start("pictomania").play("number", seat=2, number=3)
    client.post(join_path(tonight), {"name": "Green"})
    assert (tonight.phones.get().player, str(tonight.phones.get().asks_for)) == (None, "Green")
