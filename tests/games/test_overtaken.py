"""A request has fetched its rows, and they go before it gets the lock: by a restore, say."""

from uuid import uuid4

import pytest
from django.http import Http404

from games.models import GameSession, Move, Night
from games.play import artworks, entering, joining, quick_log, record_keeping, rematch
from games.sheets.registry import SHEETS
from players.models import Player

WRITES = {
    "move": lambda s: entering.choose_tab(s, SHEETS["pictures"].tab("points")),
    "ink": lambda s: artworks.add_ink(s, "deal", 0, [], 1),
    "correction": lambda s: quick_log.correct(s, []),
    "deletion": lambda s: record_keeping.set_deleted(s, deleted=True),
    "new place": lambda s: record_keeping.move_to(s, s.night.date, 1),
    "night's note": lambda s: record_keeping.save_night(s.night, ["note"]),
    "joining": lambda s: joining.open_joining(s.night),
    "rematch": lambda s: rematch.start_again(uuid4(), s, same_night=True),
    "logged game": lambda s: quick_log.log(uuid4(), s.table, s.game, []),
    "merge": lambda s: record_keeping.merge_players(*(seat.player for seat in s.seating[:2])),
    "anonymising": lambda s: record_keeping.anonymise(s.seating[0].player),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
def test_a_write_does_not_land_on_the_rows_that_have_their_keys_now(start, write):
    start("pictures")
    session = GameSession.objects.select_related("night", "table__night").get()
    assert len(session.seating) == 3
    for model in (GameSession, Night, Player):
        for pk in model.objects.values_list("pk", flat=True):
            model.objects.filter(pk=pk).update(uuid=uuid4())
    with pytest.raises(Http404):
        write(session)


def test_a_move_in_a_game_that_has_gone_is_not_found(start):
    session = start("pictures").session
    GameSession.objects.all().delete()
    with pytest.raises(Http404):
        WRITES["move"](session)
    assert not Move.objects.exists()
