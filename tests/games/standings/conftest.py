from uuid import uuid4

import pytest

from games.models.night import night_date
from games.play import quick_log, starting


@pytest.fixture
def log(group):
    """log(Red=3, Blue=1) enters a finished game of Dice."""

    def enter(day=None, game="Dice", scoring="highest", **scores):
        shelved, _ = group.games.get_or_create(
            name=game, rules="any", defaults={"scoring": scoring}
        )
        lines = [quick_log.Line(group.player_named(name), str(s)) for name, s in scores.items()]
        table = starting.night_on(group, day or night_date(group)).first_table()
        return quick_log.log(uuid4(), table, shelved, lines)

    return enter
