import json
from datetime import datetime

import pytest

from games.exchange.writers import FORMATS, bgsplay
from games.standings.boards import Scope, Standings
from players.models import Group

from .conftest import counts, plays
from .files import bgg, bgstats, play, seat


def leaderboard(group):
    return [(row.player.name, row.wins) for row in Standings(group, Scope()).board().rows]


@pytest.mark.parametrize("mark", [{"isNpc": True}, {"metaData": '{"isNpc":1}'}])
def test_an_automaton_keeps_its_name_and_stays_off_the_leaderboard(bring, group, mark):
    file = json.loads(bgstats(play(1, seat(1, "3"), seat(2, "8", True)), players=["Red", "Bot"]))
    file["players"][1] |= {"metaData": '{"isNpc":0}'}
    file["players"][2] |= mark
    bring(json.dumps(file))
    assert (plays(group), leaderboard(group)) == (["2024-03-13 Dice: Red 3, Bot 8*"], [("Red", 0)])
    assert "off the leaderboard: Bot." in bring.notes


def test_a_seat_that_is_no_players_counts_for_nobody(bring, group):
    seats = [seat(1, "3", True, metaData="{broken"), seat(2, metaData='{"isNpc":1}')]
    bring(bgstats(play(1, *seats)))
    assert leaderboard(group) == [("Red", 1)]


def with_board(**more):
    seats = [seat(1, teamRole="Hunters", role="Scout"), seat(2, teamRole="Prey"), seat(3)]
    return bgstats(play(1, *seats, board="Harbour", comments="Close", **more))


@pytest.mark.parametrize("more", [{}, {"uuid": None}])
def test_the_board_and_team_roles_are_kept(bring, group, more):
    bring(with_board(**more))
    session = group.sessions.get()
    assert session.comment == "Harbour\nClose"
    assert [each.role for each in session.seating] == ["Hunters · Scout", "Prey", ""]


@pytest.mark.parametrize(
    ("more", "again"), [({}, counts(updated=1)), ({"uuid": None}, counts(unchanged=1))]
)
def test_a_play_that_once_came_without_them_does_not_come_twice(bring, more, again):
    file = with_board(**more)
    bring(file.replace('"board"', '"unread"').replace('"teamRole"', '"unread"'))
    assert bring(file, name="saved again") == again


@pytest.mark.parametrize(
    ("typed", "read"), [("28,400", " 28400"), ("1.234", " 1.234"), ("730000000", "")]
)
def test_large_scores(bring, group, typed, read):
    bring(bgstats(play(1, seat(1, typed, True), seat(2, "720"))))
    assert plays(group) == [f"2024-03-13 Dice: Red{read}*, Blue 720"]


def test_the_best_score_wins_only_if_chosen_and_never_a_cooperative_loss(bring, group):
    entries = [play(n, seat(1, "3"), seat(2, "8"), scoringSetting=n) for n in (2, 4)]
    bring(bgstats(*entries))
    assert (leaderboard(group), "no winner: 1." in bring.notes) == ([], True)
    assert bring(bgstats(*entries), "--best-score-wins") == counts(updated=1, unchanged=1)
    assert leaderboard(group) == [("Red", 1), ("Blue", 0)]


def test_a_bgsplay_file_has_the_fields_of_bg_stats_own(group, start, owner):
    sheet = start("pictures", rounds=1)
    sheet.points(2, 1, 1)
    me = sheet.session.seating[1].player
    group.players.update(user=None)
    group.players.filter(pk=me.pk).update(user=owner.session["_auth_user_id"])
    file = json.loads(owner.get(f"/nights/{sheet.session.night.uuid}/export.bgsplay").getvalue())
    (entry,), names = file["plays"], {each["id"]: each["name"] for each in file["players"]}
    assert (names[file["userInfo"]["meRefId"]], file["games"][0]["bggId"]) == (me.name, 284108)
    assert entry["entryDate"] == entry["playDate"]
    assert "locationRefId" not in entry
    assert {(s["startPlayer"], s["newPlayer"]) for s in entry["playerScores"]} == {(False, False)}


def test_an_undated_play_gets_a_real_date_and_comes_back_undated(bring, group):
    bring(bgg((77, 'date="0000-00-00" location="Café"', "")))
    file = bgsplay.write(group.sessions.all())
    (entry,), (place,) = json.loads(file)["plays"], json.loads(file)["locations"]
    assert datetime.fromisoformat(entry["playDate"]).year > 2000
    assert (entry["bggId"], entry["locationRefId"]) == (77, place["id"])
    assert [bring(file), bring(file, into="Copy")] == [counts(unchanged=1), counts(added=1)]
    assert plays(Group.objects.get(name="Copy")) == plays(group)


@pytest.mark.parametrize("format", ["csv", "xlsx"])
def test_a_spreadsheet_carries_who_has_left_so_that_the_leader_stays(bring, group, format):
    bring(bgstats(play(1, seat(1, "9", True), seat(2, "4"))))
    group.sessions.get().seats.filter(index=1).update(partner=group.player_named("Pink"))
    group.players.filter(name__in=["Red", "Pink"]).update(archived=True)
    bring(FORMATS[format](group), into="Copy")
    copy = Group.objects.get(name="Copy")
    assert [each.name for each in copy.players.filter(archived=True)] == ["Pink", "Red"]
    assert [row.player.name for row in Standings(copy, Scope()).board().winners] == ["Blue"]
