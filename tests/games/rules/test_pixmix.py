import pytest

from games.rules.pixmix import matching

from .table import BLUE, GREEN, RED, YELLOW, Table, refused

PICTURES = ["oak", "Fußball", "łódź", "ice cream", "candle", "anchor"]


def opened(answers, players=3, pictures=None):
    table = Table("pixmix", players)
    table.do("reveal", stage=1)
    table.do("answers", envelope=1, seat=RED, answers=answers)
    if pictures:
        table.do("pictures", envelope=1, pictures=pictures)
    return table


def red_points(table):
    return table.detail.envelopes[0].points(RED)


@pytest.mark.parametrize(
    "answer", ["OAK", " ice   cream ", "FUSSBALL", "ŁO\u0301DZ\u0301", "ｏａｋ"]
)
def test_case_spaces_and_normal_form_never_matter(answer):
    assert red_points(opened([answer], pictures=PICTURES)) == 1


@pytest.mark.parametrize(
    ("answer", "picture"),
    [
        ("candel", "candle"),
        ("lodz", "łódź"),
        ("oaks", "oak"),
        ("icecream", "ice cream"),
        ("anch", "anchor"),
        ("Fussball", "Fußball"),
        ("oar", None),
        ("tree", None),
        ("?", None),
    ],
)
def test_near_answers_are_proposed_but_do_not_score_by_themselves(answer, picture):
    assert matching.near(answer, PICTURES) == picture
    assert red_points(opened([answer], pictures=PICTURES)) == 0


@pytest.mark.parametrize(("marks", "points"), [({"folds": True}, 2), ({}, 0)])
def test_turkish_capitals_count_but_older_moves_replay_as_they_were_judged(marks, points):
    table = opened(["İĞNE", "Işık", "kir"])
    table.do("pictures", envelope=1, pictures=["iğne", "ışık", "kır", *PICTURES[:3]], **marks)
    assert red_points(table) == points
    table.do("claim", envelope=1, seat=RED, line=0, right=True, picture="iğne")
    table.do("vote", envelope=1, seat=BLUE, author=RED, line=0, agrees=True)
    assert red_points(table) == max(points, 1)


def test_a_picture_scores_once_however_often_it_is_written():
    table = opened(["oaks", "oak", "Oak"], pictures=PICTURES)
    table.do("vote", envelope=1, seat=BLUE, author=RED, line=0, agrees=True)
    assert red_points(table) == 1


def test_the_others_vote_never_the_author_and_a_split_refuses():
    table = opened(["tree"], 4, PICTURES)
    table.do("claim", envelope=1, seat=RED, line=0, right=True, picture="oak")
    with refused("own_answer"):
        table.do("vote", envelope=1, seat=RED, author=RED, line=0, agrees=True)
    for voter in (BLUE, GREEN, YELLOW):
        table.do("vote", envelope=1, seat=voter, author=RED, line=0, agrees=True)
    assert red_points(table) == 1
    table.do("vote", envelope=1, seat=GREEN, author=RED, line=0, agrees=False)
    assert red_points(table) == 0


def test_a_tick_counts_until_challenged_and_the_official_name_settles_it():
    table = opened(["oak"])
    table.do("claim", envelope=1, seat=RED, line=0, right=True)
    assert red_points(table) == 1
    table.do("vote", envelope=1, seat=BLUE, author=RED, line=0, agrees=False)
    table.do("claim", envelope=1, seat=RED, line=0, right=False)
    table.do("claim", envelope=1, seat=RED, line=0, right=True)
    assert red_points(table) == 0
    table.do("pictures", envelope=1, pictures=PICTURES)
    assert red_points(table) == 1


@pytest.mark.parametrize(("players", "envelopes"), [(2, 4), (3, 3), (4, 4)])
def test_everybody_holds_every_envelope_once_starting_with_the_right_neighbours(players, envelopes):
    detail = Table("pixmix", players).detail
    for seat in detail.players:
        held = [detail.holds(seat, turn) for turn in range(envelopes)]
        assert sorted(held) == list(range(1, envelopes + 1))
        assert held[0] in detail.fills((seat - 1) % players)
    for turn in range(envelopes):
        assert len({detail.holds(seat, turn) for seat in detail.players}) == players


def test_the_timer_starts_when_all_are_ready_and_can_pause():
    table = Table("pixmix", 2)
    table.do("ready", turn=0, seats=[RED], at=90)
    assert not table.detail.timer.started
    table.do("ready", turn=0, seats=[BLUE], at=100)
    table.do("pause", turn=0, at=110)
    table.do("resume", turn=0, at=500)
    assert table.detail.timer.left(505) == 15
    table.do("bell", turn=0, answers=[[RED, ["oak", " "]]])
    assert table.detail.envelopes[3].answers == {RED: ("oak",)}
    assert "oak" not in repr(table.detail.view(BLUE))
    with refused("too_late"):
        table.do("pause", turn=0)


def test_a_round_needs_every_count():
    table = Table("pixmix", 2)
    with refused("count"):
        table.do("count", envelope=1, seat=RED, count=7)
    with refused("count_missing"):
        table.do("close")
