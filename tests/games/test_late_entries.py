"""What comes too late, or from a stale screen, waits for the scorekeeper."""

import copy
import json
import time
from uuid import uuid4

import pytest

from games.play import journal
from games.play.journal import Journal
from players.models import Group
from tests.support.cast import HTMX, Sheet, text


def waiting(sheet):
    return ",".join(str(entry.number) for entry in Journal(sheet.session).waiting)


def offline(sheet, *entries):
    """Every entry is tapped on the same unchanged screen."""
    seen, index = sheet.seen, sheet.state.current
    return [sheet.send(kind, seen=seen, round=index, **values) for kind, values in entries]


@pytest.fixture
def tapped_on(start):
    """Round 1 was finished offline, and the taps for round 2 went onto its screen."""
    sheet = start("pictures")
    *_, last = offline(
        sheet,
        ("right", {"builder": 0, "guessers": [1]}),
        ("close", {}),
        ("right", {"builder": 0, "guessers": [2]}),
        ("right", {"builder": 1, "guessers": [0]}),
        ("right", {"builder": 1, "guessers": [0, 2]}),
    )
    assert (last.status_code, "kept for the scorekeeper" in last["HX-Trigger"]) == (422, True)
    return sheet


def test_taps_after_finishing_leave_the_settled_round_alone(tapped_on):
    assert tapped_on.state.rounds[0].scores == {0: 1, 1: 1, 2: 0}
    page = text(tapped_on.get())
    assert "Red, guessed by: Green The build of Blue, guessed by: Red, Green Into round 2" in page
    assert tapped_on.session.late_entries == 2


@pytest.mark.parametrize(
    ("index", "scores"),
    [(1, [{0: 1, 1: 1, 2: 0}, {0: 2, 1: 2, 2: 2}]), (0, [{0: 2, 1: 2, 2: 2}, {}])],
)
def test_the_scorekeeper_says_which_round_they_were_for(tapped_on, index, scores):
    tapped_on.play("allow", entries=waiting(tapped_on), round=index)
    assert [each.scores for each in tapped_on.state.rounds] == scores
    assert tapped_on.session.late_entries == 0


def test_an_undo_lets_a_declined_entry_wait_again(tapped_on):
    numbers = waiting(tapped_on)
    assert "Came late" not in text(tapped_on.play("decline", entries=numbers))
    tapped_on.play("undo")
    assert waiting(tapped_on) == numbers


def test_an_undo_tapped_after_a_late_entry_does_not_reopen_the_round(start):
    sheet = start("pictures")
    offline(sheet, ("close", {}), ("right", {"builder": 0, "guessers": [2]}), ("undo", {}))
    assert sheet.state.current == 1


def test_a_stale_screens_entry_waits_until_it_is_entered_again(start, cohost):
    sheet = start("pictures")
    stale = Sheet(cohost, sheet.session)
    sheet.play("right", builder=0, guessers=[1])
    assert "The build of Red, guessed by: Green" in text(stale.send("right", builder=0, guessers=2))
    assert stale.session.late_entries == 1
    assert "Came late" not in text(stale.play("right", builder=0, guessers=[2]))
    assert stale.session.late_entries == 0


def test_a_late_guess_keeps_its_secret_and_its_author_hears_the_verdict(table):
    host, red, blue, _ = table("pictomania")
    red.play("number", seat=0, number=5)
    host.play("reveal", stage=1)
    late = blue.send("guess", key="once", seat=1, drawer=0, number=5)
    assert "waiting for the scorekeeper: The guess of Blue for Red" in text(late)
    blue.send("guess", key="once", seat=1, drawer=0, number=5)
    assert "The guess of Blue for Red Let it count" in text(host.get())
    assert "The guess of Blue" not in text(red.get())
    assert blue.send("allow", entries=waiting(host)).status_code == 403
    host.play("allow", entries=waiting(host))
    assert [(each.seat, each.number) for each in host.state.rounds[0].detail.pile(0)] == [(1, 5)]
    assert "let it count: The guess of Blue for Red" in text(blue.get())


def test_a_guess_that_comes_after_the_game_can_change_its_winner(table):
    host, red, blue, _ = table("pictures", rounds=1)
    red.play("photo", seat=0, photo="C2")
    host.play("reveal", stage=99)
    host.play("close")
    blue.send("guess", round=0, seat=1, builder=0, photo="C2")
    assert "The guess of Blue for Red: C2" in text(host.get())
    host.play("allow", entries=waiting(host))
    assert [won for *_, won in host.results()] == [True, True, False]


def test_a_keeper_in_the_next_game_is_told_of_a_late_entry(table, start):
    host, _, blue, _ = table("pictures", rounds=1)
    host.play("close")
    later = start("pixmix")
    blue.send("guess", round=0, seat=1, builder=0, photo="C2")
    assert "A late entry waits in another game: Pictures" in text(later.get())


def test_answers_typed_offline_before_the_bell_can_be_let_in(table, monkeypatch):
    host, red, *_ = table("pixmix")
    host.play("start", turn=0)
    red.play("draft", seat=0, turn=0, **{"line-0": "anch"})
    began = time.time()
    monkeypatch.setattr(journal.time, "time", lambda: began + 60)
    red.send("draft", seat=0, turn=0, **{"line-0": "anchor"})
    red.send("draft", seat=0, turn=0, **{"line-0": "anchor", "line-1": "kite"})
    page = text(host.get())
    assert ("The answers of Red (2)" in page, "anchor" in page) == (True, False)
    assert "(2), envelope 3 is open already: anchor, kite" in text(host.play("reveal", stage=3))
    host.play("allow", entries=waiting(host))
    assert host.state.rounds[0].detail.envelopes[2].answers[0] == ("anchor", "kite")


def test_an_entry_for_another_deal_does_not_go_into_this_one(table):
    host, _, blue, _ = table("pictomania")
    assert "dealt again" in blue.send("guess", deal="old", seat=1, drawer=0, number=5)["HX-Trigger"]
    assert "has been dealt again. Leave it out" in text(host.get())
    assert "dealt again" in host.send("allow", entries=waiting(host))["HX-Trigger"]
    assert host.state.rounds[0].detail.piles == {}


def test_undoing_a_guests_entry_tells_both_and_can_be_taken_back(table):
    host, red, blue, _ = table("pictomania")
    blue.play("guess", seat=1, drawer=0, number=5)
    host.get()
    assert "Undo took back what Blue entered" in text(host.play("undo"))
    assert ["took back your" in text(sheet.get()) for sheet in (red, blue)] == [False, True]
    assert "Undo took back" not in text(host.play("put_back", entries="1"))
    assert [guess.number for guess in host.state.rounds[0].detail.pile(0)] == [5]
    assert "took back your" not in text(blue.get())


def test_undo_while_correcting_reaches_only_the_corrections(start):
    sheet = start("pictures", rounds=1)
    sheet.points(3, 1, 0)
    sheet.url += "?round=1"
    sheet.points(0, 1, 0, round=0, finish="")
    assert [sheet.send("undo").status_code for _ in range(2)] == [200, 422]
    assert (sheet.session.status, sheet.results()[0]) == ("finished", (3, 1, True))


def test_a_round_of_points_can_go_back_to_its_detail(start):
    sheet = start("pictures")
    sheet.play("right", builder=0, guessers=[1])
    sheet.points(4, 4, 4)
    assert "Score it by what is here" in text(sheet.get(round=1, way="right"))
    sheet.play("detail", round=0)
    assert sheet.state.rounds[0].scores == {0: 1, 1: 1, 2: 0}


def test_changing_to_phones_says_that_typed_points_went(start):
    sheet = start("pictures")
    sheet.points(1, 1, 0, finish="")
    assert "points typed for this round are gone" in text(sheet.tab("guesses"))


def test_a_full_sheet_can_be_finished(start, monkeypatch):
    sheet = start("pictures", rounds=1)
    sheet.play("right", builder=0, guessers=[1])
    monkeypatch.setattr(journal, "MOST_MOVES", 1)
    assert "full" in sheet.send("right", builder=1, guessers=[0])["HX-Trigger"]
    sheet.play("close")
    assert sheet.session.status == "finished"


@pytest.fixture
def export(tapped_on, owner, group):
    return json.loads(b"".join(owner.get(f"/groups/{group.uuid}/export.json")))


def test_late_entries_go_through_an_export(export, bring, owner):
    other = owner.user.memberships.create(group=Group.objects.create(name="New"), role="host").group
    bring(json.dumps(export), into=other.name)
    moved = Sheet(owner, other.sessions.get())
    assert moved.session.late_entries == 2
    moved.play("allow", entries=waiting(moved))
    assert moved.state.rounds[1].scores == {0: 2, 1: 2, 2: 2}


def test_a_game_with_a_damaged_late_entry_is_skipped(export, bring):
    sessions = export["nights"][0]["sessions"]
    sessions.append(copy.deepcopy(sessions[0]) | {"id": str(uuid4())})
    sessions[1]["moves"][-1]["data"]["values"] = 7
    report = bring(json.dumps(export), into=Group.objects.create(name="New").name)
    assert (report["added"], len(report["skipped"])) == (1, 1)


@pytest.mark.parametrize("entries", ["", "x", "1,,2"])
def test_a_verdict_that_no_page_sends_is_refused(start, owner, entries):
    data = {"key": "k", "page": "p", "seen": 0, "kind": "allow", "entries": entries}
    assert owner.post(start("pixmix").url, data, headers=HTMX).status_code == 422


def test_a_verdict_from_a_stale_screen_overwrites_nothing(table, cohost):
    host, red, *_ = table("pictures")
    host.play("reveal", stage=99)
    red.send("photo", seat=0, photo="C2")
    stale = Sheet(cohost, host.session)
    host.play("name_photo", seat=0, photo="B2")
    assert stale.send("allow", entries=waiting(host)).status_code == 409
    assert (host.state.rounds[0].detail.photos, stale.session.late_entries) == ({0: "B2"}, 1)


def test_a_guess_from_out_of_range_leaves_the_keepers_ticks_alone(table):
    host, red, *_ = table("pictures")
    host.tab("right")
    host.play("right", builder=1, guessers=[2])
    assert red.send("guess", seat=0, builder=1, photo="A1").status_code == 422
    assert (host.state.rounds[0].detail.marked, red.session.late_entries) == ({1: {2}}, 1)


def test_a_stale_change_to_phones_leaves_unseen_points_alone(start, cohost):
    sheet = start("pictures")
    sheet.points(1, 1, 0, finish="")
    data = {"way": "guesses", "key": "k", "page": "p", "seen": 0}
    assert cohost.post(f"{sheet.url}way/", data, headers=HTMX).status_code == 409
    assert sheet.state.rounds[0].points == {0: 1, 1: 1, 2: 0}


def test_late_answers_take_no_points_away_and_the_keeper_hears_that_none_changed(table):
    host, red, *_ = table("pixmix", rounds=1)
    host.play("start", turn=0)
    host.play("reveal", stage=3)
    for envelope in (1, 2, 3):
        for seat in range(3):
            host.play("count", envelope=envelope, seat=seat, count=3 * (seat == 0))
    host.play("close")
    red.send("draft", round=0, seat=0, turn=0, **{"line-0": "kite"})
    host.get()
    assert "changes no score in round 1" in text(host.play("allow", entries=waiting(host)))
    assert host.results()[0] == (9, 1, True)


def test_entries_undone_on_the_way_to_an_earlier_round_can_be_put_back_after_it(table):
    host, red, *_ = table("pictures")
    host.play("close")
    red.get()
    red.play("photo", seat=0, photo="C2")
    host.get()
    assert ["Put it back" in text(host.play("undo")) for _ in range(2)] == [True, False]
    assert "Put it back" in text(host.play("close"))
    assert "took back your" in text(red.get())
    host.play("put_back", entries="2")
    assert host.state.rounds[1].detail.photos == {0: "C2"}


def test_each_round_that_was_finished_offline_waits_by_itself(start):
    sheet = start("pictures")
    for points in ((1, 1, 0), (2, 2, 2), (3, 0, 1)):
        sheet.points(*points, seen=0, round=0)
    assert text(sheet.get()).count("Into round 2") == 2
    for number in waiting(sheet).split(","):
        sheet.play("allow", entries=number)
    assert [score for score, *_ in sheet.results()] == [6, 3, 3]
