"""Nobody gains by entering after seeing the others' answers, and nothing scores 0 unasked."""

from uuid import uuid4

import pytest

from games.decks.models import PictureDeck
from games.play import quick_log, starting
from games.play.journal import Journal
from tests.games.rules.test_pixmix import PICTURES
from tests.games.test_late_entries import waiting
from tests.support.cast import NAMES, Sheet, text

LINE = {"envelope": 3, "line": 0}


@pytest.mark.parametrize(
    ("game", "kind", "secret", "field"),
    [
        ("pictures", "photo", {"photo": "C2"}, "photos"),
        ("pictomania", "number", {"number": 3}, "numbers"),
    ],
)
def test_a_secret_named_after_the_guesses_needs_the_scorekeeper(table, game, kind, secret, field):
    host, red, *_ = table(game)
    host.play("reveal", stage=2)
    assert red.send(kind, seat=0, **secret).status_code == 422
    assert getattr(host.state.rounds[0].detail, field) == {}
    host.play("allow", entries=waiting(host))
    assert getattr(host.state.rounds[0].detail, field) == {0: secret[kind]}


def test_no_photo_is_drawn_once_the_guesses_are_on_show(table):
    host, red, *_ = table("pictures")
    host.play("reveal", stage=1)
    assert red.send("draw", seat=0).status_code == 422


@pytest.fixture
def near_answer(table):
    host, red, blue, green = table("pixmix")
    host.tab("phones")
    host.play("start", turn=0)
    red.play("draft", seat=0, turn=0, **{"line-0": "tree"})
    host.play("reveal", stage=3)
    host.play("pictures", envelope=3, **{f"line-{n}": name for n, name in enumerate(PICTURES)})
    for envelope in (1, 2):
        red.play("own_count", seat=0, envelope=envelope, count=0)
    for seat, envelope in ((1, 2), (1, 3), (2, 1), (2, 3)):
        host.play("count", seat=seat, envelope=envelope, count=0)
    red.play("claim", seat=0, right="true", picture="oak", **LINE)
    return host, red, blue, green


def test_an_author_cannot_shed_a_no_by_claiming_another_picture(near_answer):
    host, red, blue, _ = near_answer
    blue.play("vote", seat=1, author=0, **LINE)
    red.play("claim", seat=0, **LINE)
    assert "voted no" in text(red.send("claim", seat=0, right="true", picture="anchor", **LINE))
    red.play("claim", seat=0, right="true", picture="oak", **LINE)
    assert host.state.rounds[0].detail.envelopes[2].votes == {(0, 0): {1: False}}


def test_an_open_vote_is_named_before_and_after_the_finish_and_can_still_be_cast(near_answer):
    host, _, blue, _ = near_answer
    assert "they would score nothing: tree Finish anyway" in text(host.send("close"))
    assert "“tree”: nobody voted" in text(host.play("close", anyway="true"))
    blue.send("vote", round=0, seat=1, author=0, agrees="true", **LINE)
    host.play("allow", entries=waiting(host))
    assert host.state.rounds[0].scores[0] == 1


def test_nobody_gives_themselves_a_count_without_the_box_or_before_the_turns(starter_decks, table):
    host, red, *_ = table("pixmix")
    assert red.send("own_count", seat=0, envelope=1, count=6).status_code == 422
    deck = str(PictureDeck.objects.get().uuid)
    host = Sheet.start(host.client, host.session.group, "pixmix", without_box=True, deck=deck)
    host.get()
    host.play("reveal", stage=3)
    red = Sheet(red.client, host.session)
    assert "Written in pencil" not in text(red.get())
    assert "only typed answers" in red.send("own_count", seat=0, envelope=1, count=6)["HX-Trigger"]


@pytest.fixture
def grid(group, owner, tonight):
    def open_sheet(scoring):
        game = group.games.create(name="Golf", rules="any", scoring=scoring, layout="rounds")
        lines = [quick_log.Line(group.player_named(name)) for name in NAMES[:2]]
        at = starting.open_tonight(group).first_table()
        return Sheet(owner, quick_log.start_sheet(uuid4(), at, game, lines))

    return open_sheet


def test_an_empty_grid_and_a_blank_where_lowest_wins_draw_a_remark(grid):
    sheet = grid("lowest")
    assert "Nothing is entered" in text(sheet.send("close"))
    sheet.play("cell", seat=0, row=0, text="4")
    assert "Blue has a blank" in text(sheet.send("close"))
    sheet.play("close", anyway="true")
    assert sheet.session.status == "finished"


def test_cells_conflict_just_when_they_are_the_same(guest, grid, cohost):
    phone, sheet = guest("Blue"), grid("highest")
    blue, other = Sheet(phone, sheet.session), Sheet(cohost, sheet.session)
    blue.play("own_cell", seat=1, row=0, text="7")
    assert "Not on the sheet yet Blue: 9" in text(sheet.send("cell", seat=1, row=0, text="9"))
    sheet.play("cell", seat=0, row=0, text="1")
    other.play("cell", seat=0, row=1, text="2")
    assert sheet.state.rounds[0].detail.cells == {(0, 1): "7", (0, 0): "1", (1, 0): "2"}
    other.play("close")
    blue.play("own_cell", round=0, seat=1, row=0, text="7")
    assert len(Journal(sheet.session).waiting) == 1
