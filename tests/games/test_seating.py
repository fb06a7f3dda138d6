"""A set-up page that was open while its players changed."""

import re
from uuid import uuid4

import pytest

from games.models import GameSession
from tests.support.cast import NAMES, text

HIDDEN = re.compile(r'<input type="hidden" name="([^"]+)" value="([^"]*)"')


@pytest.fixture
def press_start(owner, group, tonight):
    """Sends the page as it last came back, with three players ticked."""
    url = f"/tables/{tonight.first_table().uuid}/new/pictures/"
    players = [str(group.player_named(name).uuid) for name in NAMES[:3]]
    pages = [owner.post(url, {"players": players, "new_id": uuid4()})]

    def press():
        data = {"players": players, "action": "submit", "rounds": 5, "sets_move": "left"}
        for name, value in HIDDEN.findall(pages[-1].text):
            data.setdefault(name, []).append(value)
        pages.append(owner.post(url, data))
        return pages[-1]

    return press


def test_a_ticked_player_who_has_gone_is_an_error(press_start, group):
    group.players.filter(name="Blue").delete()
    assert "Blue has been merged or removed" in text(press_start())
    assert not GameSession.objects.exists()


def test_start_comes_back_once_for_somebody_who_has_left(press_start, group):
    group.players.filter(name="Blue").update(archived=True)
    assert "Blue has been merged or removed" in text(press_start())
    assert press_start().status_code == 302


def test_start_comes_back_once_for_somebody_now_at_another_table(press_start, start, tonight):
    start("pictures", NAMES[2:5], tonight.tables.create(number=2))
    assert "Green is now in a game at table 2" in text(press_start())
    assert press_start().status_code == 302
