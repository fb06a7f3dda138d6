"""A game with no fixed end, through the hooks for its end, its result and its next round."""

from dataclasses import dataclass, replace

from games.rules import endings, engine
from games.rules.moves import Move
from games.rules.protocol import OpenDetail, Rules


@dataclass(frozen=True)
class Options:
    rounds = None
    deciding_round = False


@dataclass(frozen=True)
class Hand(OpenDetail):
    players: tuple[int, ...]
    options: Options
    dealer: int = 0
    points_range = range(100)


def lowest_then_last_round(finished, open_round):
    totals = endings.totals(finished).items()
    return endings.ranked(finished, {s: (-total, -finished[-1].scores[s]) for s, total in totals})


RULES = Rules(
    "hearts",
    range(2, 5),
    lambda raw, head_count: Options(),
    Hand,
    is_over=lambda finished, options: max(endings.totals(finished).values()) >= 50,
    result=lowest_then_last_round,
    next_round=lambda finished, fresh: replace(fresh, dealer=finished[-1].detail.dealer + 1),
)


def entered(state, index, *points):
    state = state.apply(Move("points", index, {"points": list(enumerate(points))}))
    return state.apply(Move("close", index))


def test_it_ends_on_its_condition_and_breaks_its_tie():
    state = entered(engine.start(RULES, 3, {}), 0, 1, 9, 40)
    assert (state.over, state.in_last_round, state.result().winners) == (False, False, ())
    state = entered(state, 1, 9, 1, 10)
    assert (state.over, state.result().ranks) == (True, {0: 2, 1: 1, 2: 3})
    assert not entered(state, 0, 1, 9, 39).over


def test_a_round_takes_over_from_the_one_before_also_when_seats_change():
    state = entered(engine.start(RULES, 3, {}), 0, 1, 2, 3)
    changed = state.apply(Move("lineup", 1, {"players": [0, 1]}))
    assert [each.rounds[1].detail.dealer for each in (state, changed)] == [1, 1]


def test_decide_still_gives_a_games_result():
    rules = replace(RULES, decide=lambda hand: endings.Result({}, {0: hand.dealer + 7}, ()))
    assert entered(engine.start(rules, 2, {}), 0, 1, 2).result().ranks == {0: 7}
