import pytest

from games.rules.moves import Origin

from .table import BLUE, GREEN, RED, YELLOW, Table, refused


def test_nobody_wins_before_the_last_round_and_a_tie_is_shared():
    table = Table("pictures", rounds=2)
    table.points(3, 1, 0)
    assert table.winners == ()
    table.points(1, 3, 0)
    assert table.winners == (RED, BLUE)
    assert table.state.result().ranks == {RED: 1, BLUE: 1, GREEN: 3}
    with refused("game_over"):
        table.points(0, 0, 0)


def test_a_correction_can_call_for_a_deciding_round_or_make_one_void():
    table = Table("pictures", rounds=1, deciding_round=True)
    table.points(3, 1, 0)
    table.do("points", round=0, points=[[BLUE, 3]])
    assert table.state.current == 1
    table.points(0, 1, 1)
    assert table.winners == (BLUE,)
    table.do("points", round=0, points=[[BLUE, 1]])
    assert (table.totals, table.winners) == ([3, 1, 0], (RED,))


def test_correcting_one_score_of_a_detailed_round_keeps_the_others():
    table = Table("pictures")
    table.do("right", builder=RED, guessers=[BLUE, GREEN])
    table.do("close")
    table.do("points", round=0, points=[[GREEN, 3]])
    assert table.totals == [2, 1, 3]


def test_blank_points_are_not_zero():
    table = Table("pictures")
    table.do("points", points=[[RED, 1], [BLUE, 1]])
    with refused("points_missing"):
        table.do("close")


@pytest.mark.parametrize(
    ("game", "players", "least", "most"),
    [("pictures", 5, 0, 8), ("pixmix", 3, 0, 18), ("pixmix", 2, 0, 24), ("pictomania", 6, -11, 18)],
)
def test_plain_points_must_be_reachable(game, players, least, most):
    table = Table(game, players)
    table.do("points", points=[[RED, least], [BLUE, most]])
    for points in (least - 1, most + 1, 1.5, True):
        with refused("points_range"):
            table.do("points", points=[[RED, points]])


def test_ending_early_counts_finished_rounds_only():
    table = Table("pictures")
    with refused("nothing_played"):
        table.do("end")
    table.points(1, 2, 1)
    table.do("right", builder=RED, guessers=[GREEN])
    table.do("end")
    assert (table.totals, table.winners, table.state.ended_early) == ([1, 2, 1], (BLUE,), True)


def test_an_abandoned_game_has_no_winner_until_that_is_undone():
    table = Table("pictures", rounds=1)
    table.points(1, 2, 1)
    table.do("abandon")
    assert table.winners == ()
    table.do("undo")
    assert table.winners == (BLUE,)


def test_undo_takes_the_sites_own_moves_along():
    table = Table("pixmix")
    table.do("start", turn=0)
    table.do("bell", turn=0, answers=[], origin=Origin.SITE)
    table.do("undo")
    assert table.state == table.first
    with refused("nothing_to_undo"):
        table.do("undo")


def test_tokens_and_envelopes_follow_the_head_count():
    table = Table("pictomania", scoring_tokens=[5, 4])
    table.points(1, 2, 3)
    table.do("lineup", players=[RED, YELLOW, BLUE, GREEN])
    assert table.detail.scoring_tokens == (2, 1, 1)
    table.points(1, 1, 1, 1)
    assert (table.totals, table.state.partial) == ([2, 3, 4, 1], True)

    table = Table("pixmix", 3)
    table.do("lineup", players=[RED, GREEN])
    assert len(table.detail.envelopes) == 4
    with refused("head_count"):
        table.do("lineup", players=[RED])


def test_a_new_order_alone_is_not_partial():
    table = Table("pictures")
    table.points(1, 1, 0)
    table.do("lineup", players=[GREEN, RED, BLUE])
    table.points(2, 0, 0)
    assert (table.totals, table.state.partial) == ([1, 1, 2], False)
