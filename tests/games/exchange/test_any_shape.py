"""Generated logs are read rightly or asked about, and never misread."""

from collections import Counter
from random import Random

import pytest

from games.exchange import readers
from games.exchange.building import ranked_results
from games.exchange.history import Options

from .logs import SHAPES, log

LOGS_PER_SHAPE = 40


def as_known(play):
    names = [{name.lower() for name in side} for side in play.sides]
    return play.day, play.game, set().union(*names), names[0]


def as_read(imported):
    seats = [
        (seat.player.name.lower(), seat.winner) for seat in ranked_results(imported, "highest")
    ]
    winners = {name for name, won in seats if won}
    return imported.night.date, imported.game.name, {name for name, _won in seats}, winners


def verdict(plays, content, game):
    def is_right(history):
        return list(map(as_read, history.imported_games)) == list(map(as_known, plays))

    history = readers.read(content, Options(game=game))
    if not history.questions:
        return "read" if is_right(history) else "misread"
    answers = (Options(game=game, columns=each["columns"]) for each in history.readings)
    return "one tap" if any(is_right(readers.read(content, each)) for each in answers) else "asked"


@pytest.mark.parametrize("shape", SHAPES)
def test_two_in_three_need_no_question_and_none_is_misread(shape):
    verdicts = {seed: verdict(*log(Random(seed), shape)) for seed in range(LOGS_PER_SHAPE)}
    assert [seed for seed, each in verdicts.items() if each == "misread"] == []
    assert Counter(verdicts.values())["read"] >= 2 / 3 * LOGS_PER_SHAPE
