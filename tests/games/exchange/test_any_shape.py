"""Generated logs are read rightly or asked about, and never misread."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from config.common.files.limits import BadFileError
from games.exchange import readers
from games.exchange.building import ranked_results
from games.exchange.history import Options
from games.exchange.readers.spreadsheet.words import ROLES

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


CELLS = "|Red|Blue|Red+Blue|Red 10|0|1|2.5|-|x|W|draw|1st|1-0|2024-03-13|13 March|1:30|1e99|²|?"
HEADERS = "|Date|Game|Player|Player 1|Player 2|Score|Winner|Loser|Place|Red|Red score|1st|Time"


def test_no_table_and_no_choice_of_columns_breaks_the_reader():
    read = 0
    for chance in map(Random, range(400)):
        columns = [chance.sample(CELLS.split("|"), 3) for _ in range(chance.randint(2, 6))]
        rows = [chance.choices(HEADERS.split("|"), k=len(columns))]
        rows += [list(map(chance.choice, columns)) for _ in range(chance.randrange(8))]
        roles = chance.choice([[], chance.choices(list(ROLES), k=len(columns))])
        with suppress(BadFileError):
            content = "\n".join(map(",".join, rows)).encode()
            history = readers.read(content, Options(game="Dice", columns=roles))
            read += sum(bool(ranked_results(each, "highest")) for each in history.imported_games)
    assert read > 50
