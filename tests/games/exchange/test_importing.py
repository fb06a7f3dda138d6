"""Importing again, undoing, and what happens here meanwhile."""

import re
from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import OperationalError
from django.utils import timezone

from games.exchange import importing, jobs, staging
from games.exchange.models import Piece
from games.models import GameSession, Night
from games.play import quick_log, record_keeping, starting
from games.standings import upkeep
from games.standings.models import Edition
from players.models import Group, Player
from tests.support.cast import text

from .conftest import counts, plays, standings
from .files import bgg, bgstats, play, seat

FIRST = play(1, seat(1, "3", True), seat(2, "1"), modificationDate="2024-03-13")
CHANGED = play(1, seat(1, "3"), seat(2, "9", True), modificationDate="2024-04-01")
SECOND = play(2, seat(3, "2", True), seat(2, "1"), when="2024-03-20 20:00:00")


def rebuilt(group):
    call_command("rebuild_standings")
    return standings(group)


def log(group, day):
    game, _ = group.games.get_or_create(name="Cards", rules="any")
    lines = [quick_log.Line(group.player_named(name), score) for name, score in ("A1", "B2")]
    return quick_log.log(uuid4(), starting.night_on(group, day).first_table(), game, lines)


def test_a_later_export_adds_and_updates_and_an_earlier_one_does_neither(bring, group):
    bring(bgstats(FIRST))
    address = group.sessions.get().get_absolute_url()
    assert bring(bgstats({**CHANGED, "uuid": CHANGED["uuid"].lower()}, SECOND)) == counts(1, 1)
    assert bring(bgstats(FIRST)) == counts(unchanged=1)
    assert plays(group) == ["2024-03-13 Dice: Red 3, Blue 9*", "2024-03-20 Dice: Green 2*, Blue 1"]
    assert group.sessions.first().get_absolute_url() == address
    assert standings(group) == rebuilt(group)


@pytest.mark.parametrize(
    "edit",
    [
        lambda session: record_keeping.set_deleted(session, deleted=True),
        lambda session: record_keeping.move_to(session, date(2024, 1, 1), 1),
        lambda session: quick_log.correct(session, [quick_log.Line(session.seating[0].player)]),
    ],
)
def test_what_was_edited_here_stays(bring, group, edit):
    bring(bgstats(FIRST))
    edit(group.sessions.get())
    before = plays(group)
    assert bring(bgstats(CHANGED)) == counts(
        skipped=["Play 1: It was edited here, and stays as it is."]
    )
    assert plays(group) == before


def test_merges_renames_and_removals_are_remembered(bring, group):
    head = "date,game,Red,Blue,Green\n"
    bring(head + "2024-03-13,Dice,1,2,3")
    record_keeping.merge_players(group.players.get(name="Red"), group.player_named("Ruby"))
    record_keeping.merge_games(group.games.get(), group.games.create(name="Würfel", rules="any"))
    record_keeping.anonymise(gone := group.players.get(name="Green"))
    bring(head + "2024-03-14,Dice,1,2,3", "--rename-player", "blue=Navy")
    bring(head + "2024-03-15,Dice,1,2,3")
    assert plays(group)[::2] == [
        f"2024-03-13 Würfel: Ruby 1, Blue 2, {gone} 3*",
        "2024-03-15 Würfel: Ruby 1, Navy 2, Green 3*",
    ]


def test_two_groups_import_one_file_and_a_dry_run_makes_none(bring, owner):
    assert bring(bgstats(FIRST), "--dry-run", into="Dry") == counts(1)
    assert [bring(bgstats(FIRST)), bring(bgstats(FIRST), into="Other")] == [counts(1)] * 2
    assert [each.name for each in Group._base_manager.all()] == ["Friday club", "Other"]
    assert owner.user.memberships.count() == 2


def test_a_failure_on_the_way_leaves_nothing(bring, group, monkeypatch):
    def full_disk(group):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(importing.changes, "refresh_group_screens", full_disk)
    with pytest.raises(CommandError, match="disk is full"):
        bring(bgstats(FIRST))
    rows = (GameSession.with_hidden, Night.objects, Player.objects, Edition.objects, group.imports)
    assert ([each.count() for each in rows], Group._base_manager.count()) == ([0] * 5, 1)


def test_nothing_shows_before_the_switch_and_games_logged_meanwhile_count(
    bring, group, monkeypatch
):
    log(group, date(2024, 3, 13))
    fill, seen = upkeep._fill, []

    def fill_while_playing(edition, played):
        fill(edition, played)
        seen.append((group.players.count(), group.nights.get().sessions.count()))
        log(group, date(2024, 3, 15))

    with monkeypatch.context() as patch:
        patch.setattr(upkeep, "_fill", fill_while_playing)
        bring(bgstats(FIRST, SECOND))
    assert (seen, standings(group)["None", True][0]) == ([(2, 1)], 4)
    assert standings(group) == rebuilt(group)


def upload(client, group, content):
    file = SimpleUploadedFile("plays.json", content.encode())
    return client.post(f"/groups/{group.uuid}/moving/", {"file": file}).url


def test_a_stopped_process_is_cleared_up(cohost, group, monkeypatch):
    url = upload(cohost, group, bgstats(FIRST))
    record = group.imports.get()
    plan = jobs.make_plan(
        group, jobs.readers.read(bgstats(FIRST).encode(), jobs.Options()), jobs.Options(), ""
    )
    staging.Stager(record, plan).write()
    group.imports.update(stage="writing", alive_at=timezone.now() - timedelta(hours=1))
    assert "interrupted" in text(cohost.get(url))
    assert (GameSession.with_hidden.count(), Player.objects.count()) == (0, 0)
    cohost.post(url, {"action": "import"})
    assert len(plays(group)) == 1


def test_the_address_of_bg_stats_user_is_never_stored(cohost, group):
    upload(cohost, group, bgstats(FIRST, userInfo={"name": '}"', "email": "me@example.org"}))
    assert group.imports.get().summary["added"] == 1
    assert b"example.org" not in jobs.zlib.decompress(Piece.objects.get().content)


def test_the_preview_asks_and_takes_other_names(cohost, group):
    group.player_named("Ruby")
    url = upload(cohost, group, "date,game,Red,Blue\n03/04/2024,Dice,1,2")
    assert "whether “03/04/2024” starts with the day" in text(cohost.get(url))
    roles = {f"column-{n}": role for n, role in enumerate(["date", "game", "scores", "scores"])}
    cohost.post(url, {"action": "read", "date_order": "dmy", **roles})
    assert ("3 April 2024" in text(cohost.get(url)), plays(group)) == (True, [])
    for _double_tap in "12":
        cohost.post(url, {"action": "import", "players-0": "ruby"})
    assert (plays(group), Piece.objects.count()) == (["2024-04-03 Dice: Ruby 1, Blue 2*"], 0)


def test_undo_puts_everything_back(bring, cohost, group):
    log(group, date(2024, 3, 13))
    stages = [(plays(group), standings(group), group.players.count(), group.nights.count())]
    for file in (bgstats(FIRST), bgstats(CHANGED, SECOND)):
        bring(file)
        stages.append((plays(group), standings(group), group.players.count(), group.nights.count()))
    later, earlier = (each.get_absolute_url() for each in group.imports.all())
    assert "Undo that one first" in text(cohost.post(earlier, {"action": "undo"}, follow=True))
    for url, stage in ((later, stages[1]), (earlier, stages[0])):
        cohost.post(url, {"action": "undo"})
        assert (
            plays(group),
            standings(group),
            group.players.count(),
            group.nights.count(),
        ) == stage
    assert (GameSession.with_hidden.count(), group.games.count()) == (1, 1)


def test_undo_keeps_what_was_edited_here(bring, cohost, group):
    bring(bgstats(FIRST, SECOND))
    record_keeping.set_excluded(group.sessions.first(), excluded=True)
    page = cohost.post(group.imports.get().get_absolute_url(), {"action": "undo"}, follow=True)
    assert "1 game was edited here" in text(page)
    assert [player.name for player in group.players.all()] == ["Blue", "Red"]


def test_moving_an_imported_play_keeps_its_result(bring, cohost, group):
    bring(bgstats(play(1, seat(1, "Draw"), seat(2, "4"), seat(0, "2"))))
    session = group.sessions.get()
    rows = {
        f"{each.player.uuid.hex}-{name}": value
        for each in session.seating[:2]
        for name, value in (("plays", "on"), ("score", each.score_text))
    }
    cohost.post(f"{session.get_absolute_url()}edit/", {"date": "2024-01-01", "place": 1, **rows})
    assert plays(group) == ["2024-01-01 Dice: Red, Blue 4, Guest 2"]


def test_a_play_with_its_own_scoring_keeps_it_and_its_ranks_when_edited(bring, cohost, group):
    seats = [seat(1, "3", True), seat(2, rank=3), seat(3, rank=2)]
    bring(bgstats(play(1, *seats, scoringSetting=2)))
    session = group.sessions.get()
    form = {f"{each.player.uuid.hex}-plays": "on" for each in session.seating}
    form[f"{session.seating[0].player.uuid.hex}-score"] = "4"
    cohost.post(f"{session.get_absolute_url()}edit/", {"date": "2024-03-13", "place": 1, **form})
    session = group.sessions.get()
    assert [(each.score, each.rank) for each in session.seating] == [(4, 1), (None, 3), (None, 2)]
    assert (session.scoring, session.game.scoring) == ("lowest", "highest")


def undo_latest(client, group):
    client.post(group.imports.filter(stage="done").first().get_absolute_url(), {"action": "undo"})


def test_an_updated_play_comes_back_whatever_happened_meanwhile(bring, cohost, group):
    bring(bgstats(play(1, seat(1, "3", True), seat(2, "1"), seat(3, "2"))))
    first = group.sessions.get()
    bring(bgstats(play(1, seat(1, "3", True), seat(2, "1"), when="2024-03-14 20:00:00")))
    cohost.post(f"{first.night.get_absolute_url()}remove/")
    record_keeping.merge_players(group.players.get(name="Green"), group.players.get(name="Red"))
    undo_latest(cohost, group)
    assert (plays(group), group.sessions.get().uuid) == (
        ["2024-03-13 Dice: Red 3*, Blue 1, Guest 2"],
        first.uuid,
    )


@pytest.mark.parametrize(("deleted", "left"), [(True, 0), (False, 1)])
def test_undoing_two_imports_respects_what_was_done_here(bring, cohost, group, deleted, left):
    for file in (FIRST, CHANGED):
        bring(bgstats(file))
    record_keeping.set_deleted(group.sessions.get(), deleted=deleted)
    for _ in "12":
        undo_latest(cohost, group)
        assert len(plays(group)) == left
    assert set(group.imports.values_list("stage", flat=True)) == {"undone"}


def test_a_later_file_is_known_despite_a_renamed_player_a_new_id_or_a_mended_typo(bring, group):
    bring(bgstats(FIRST))
    assert bring(bgstats({**FIRST, "bggId": 77}, players=["Ruby", "Blue"])) == counts(unchanged=1)
    assert bring(bgg((77, 'date="2024-03-13"', ""))) == counts(unchanged=1)
    bring("date,game,Red,Blue\n2024-03-14,Dcie,1,2")
    record_keeping.merge_games(group.games.get(name="Dcie"), group.games.get(name="Dice"))
    assert bring("date,game,Red,Blue\n2024-03-14,Dice,1,2") == counts(updated=1)


def test_other_peoples_play_is_no_correction(bring):
    head = "date,game,Red,Blue,Green,Pink\n2024-03-13,Cards,5,6,7,8\n"
    bring(head + "2024-03-13,Dice,1,2,,")
    assert bring(head + "2024-03-13,Dice,,,1,2") == counts(added=1, unchanged=1)


AT_THE_PUB = "date,game,player,score,location\n2024-03-13,Go,Zelda,3,Pub\n2024-03-13,Go,Bob,2,Pub\n"


def test_a_night_that_was_edited_here_outlasts_a_later_file_and_an_undo(bring, cohost, group):
    bring(AT_THE_PUB)
    night = group.nights.get()
    cohost.post(f"{night.get_absolute_url()}edit/", {"date": night.date, "place": "The Crown"})
    assert bring(AT_THE_PUB.replace(",3,", ",4,")) == counts(updated=1)
    assert [(each.place, each.sessions.count()) for each in group.nights.all()] == [
        ("The Crown", 1)
    ]
    for record in group.imports.all():
        importing.undo(record)
    assert (group.nights.get().place, group.sessions.count()) == ("The Crown", 0)


def test_a_person_removed_for_good_is_gone_from_past_imports(bring, cohost, group):
    bring(f"{AT_THE_PUB}Zelda?,Go,Bob,1,Pub\n")
    record_keeping.anonymise(group.players.get(name="Zelda"))
    assert "Zelda" not in str(list(group.imports.values()))
    assert "New1 Updated0 Already here0 Skipped1" in text(
        cohost.get(group.imports.get().get_absolute_url())
    )


def test_editing_keeps_an_imported_shared_seat(bring, cohost, group):
    bring("date,game,player,partner,score\n2024-03-13,Go,Red,Mate,4\n2024-03-13,Go,Blue,,2\n")
    data = {"date": "2024-03-13", "place": 1}
    for name, score in (("Red", 4), ("Blue", 3)):
        row = group.player_named(name).uuid.hex
        data |= {f"{row}-plays": "on", f"{row}-score": score}
    cohost.post(f"{group.sessions.get().get_absolute_url()}edit/", data)
    assert plays(group) == ["2024-03-13 Go: Red & Mate 4*, Blue 3"]


def test_a_name_that_looks_like_a_players_is_pointed_out(bring, group):
    for name in ("Zośka", "Bob Stone", "Ann Lee"):
        group.player_named(name)
    bring("date,game,Zoska,Bob,Ann Berg\n2024-03-13,Go,1,2,3\n", "--dry-run")
    assert re.findall(r"“(.*)” is new here. If that is (.*), give", bring.notes) == [
        ("Bob", "Bob Stone"),
        ("Zoska", "Zośka"),
    ]
