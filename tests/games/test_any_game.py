import re
from uuid import uuid4

import pytest
from django.urls import reverse

from games.models import GameSession
from games.standings.boards import Scope, Standings
from tests.games.test_new_game import RULES, TOKENS
from tests.support.cast import NAMES, PASSWORD, Sheet, text


@pytest.fixture
def submit(owner, group):
    def post(game, extra=None, **rows):
        data = {"new_id": uuid4(), "date": "2024-05-01", **(extra or {})}
        for name, values in rows.items():
            data |= {
                f"{group.player_named(name).uuid.hex}-{k}": v
                for k, v in {"plays": "on", **values}.items()
            }
        return owner.post(reverse("log_game", args=[game.uuid]), data)

    return post


@pytest.fixture
def dice(group):
    return group.games.create(name="Dice", rules="any")


def results():
    return [(s.name, s.score, s.rank, s.is_winner) for s in GameSession.objects.last().seating]


def test_a_bad_score_is_refused_in_place_and_the_rest_kept(submit, dice):
    page = submit(dice, Red={"score": "12+7"}, Blue={"score": "1o"}).text
    assert ('value="12+7"' in page, 'value="1o"' in page, "a sum such as" in page) == (True,) * 3
    assert not GameSession.objects.exists()


def test_teams_share_a_score_and_a_one_off_guest_can_sit(submit, dice, group):
    guest = {"new-name": "Visitor", "new-one_off": "on", "new-team": "B", "new-score": "3"}
    assert "two different" in text(
        submit(dice, Red={"team": "A", "score": 1}, Blue={"team": "A", "score": 2})
    )
    submit(dice, guest, Red={"team": "A", "score": "4,5"}, Blue={"team": "A"})
    assert results() == [("Red", 4.5, 1, True), ("Blue", 4.5, 1, True), ("Visitor", 3, 2, False)]
    assert [player.name for player in group.players.current()] == ["Blue", "Red"]


def test_a_logged_game_can_be_edited_backdated_and_excluded(submit, dice, owner, group):
    url = submit(dice, Blue={"score": 1}, Red={"score": 1}).url
    red, blue = (group.player_named(name).uuid.hex for name in NAMES[:2])
    scores = {f"{red}-score": 1, f"{red}-won": "on", f"{blue}-score": 1}
    scores |= {f"{red}-plays": "on", f"{blue}-plays": "on"}
    owner.post(f"{url}edit/", {"date": "2023-01-01", "place": 1, "excluded": "on", **scores})
    assert results() == [("Blue", 1, 2, False), ("Red", 1, 1, True)]
    assert "1 game" in text(
        owner.get(reverse("history", args=[group.uuid]), {"q": "RED january 2023-01"})
    )
    assert "0 games" in text(owner.get(reverse("history", args=[group.uuid]), {"q": "red chess"}))
    assert Standings(group, Scope()).board().sessions == 0


def test_a_live_sheet_of_categories(submit, group, owner):
    values = {
        "name": "Birds",
        "scoring": "lowest",
        "layout": "categories",
        "categories": "Eggs\r\n\r\nFood",
    }
    owner.post(reverse("add_game", args=[group.uuid]), values)
    submit(group.games.get(), {"live": ""}, Blue={"score": "2"}, Red={})
    sheet = Sheet(owner, GameSession.objects.get())
    assert "Round 1" not in text(sheet.play("cell", seat=0, row=1, text="1,5"))
    assert "Red: Enter a number" in text(sheet.play("cell", seat=1, row=0, text="x"))
    assert sheet.send("close").status_code == 422
    sheet.play("cell", seat=1, row=0, text="3")
    assert "+1.5 Food" in text(sheet.play("close"))
    assert results() == [("Blue", 3.5, 2, False), ("Red", 3, 1, True)]
    sheet.play("winners", winners=[0], round=0)
    assert sheet.client.get(sheet.url, {"round": 1}).status_code == 200
    assert [won for *_, won in results()] == [True, False]


def test_two_who_share_a_seat_are_both_credited(owner, group, guest):
    ids = [group.player_named(name).uuid for name in NAMES[:4]]
    data = {
        "action": "submit",
        "new_id": uuid4(),
        "players": ids,
        "order": ids[:3],
        **RULES,
        **TOKENS,
    }
    owner.post(
        reverse("new_game", args=[group.uuid, "pictomania"]),
        {**data, f"partner-{ids[0]}": ids[3], "rounds": 1},
    )
    session = GameSession.objects.get()
    Sheet(guest("Yellow"), session).play("number", seat=0, number=1)
    assert "Red & Yellow" in text(Sheet(owner, session).points(3, 1, 0))
    assert [row.player.name for row in Standings(group, Scope()).board().winners] == [
        "Red",
        "Yellow",
    ]


def test_merging_is_refused_for_two_who_sat_together(submit, dice, owner, group):
    submit(dice, Red={"score": 1}, Blue={})
    submit(dice, Rod={"score": 1}, Blue={})
    red, rod, blue = map(group.player_named, ("Red", "Rod", "Blue"))
    merge = reverse("merge_player", args=[rod.uuid])
    assert "Rod and Blue both sat in Dice" in text(owner.post(merge, {"into": blue.uuid}))
    owner.post(merge, {"into": red.uuid})
    assert [(str(r.player), r.wins) for r in Standings(group, Scope()).board().rows] == [
        ("Red", 2),
        ("Blue", 0),
    ]


def test_a_linked_account_sees_the_group_until_the_player_is_anonymised(
    submit, dice, owner, group, client
):
    url, red = submit(dice, Red={"score": 1}, Blue={}).url, group.player_named("Red")
    link = re.search(
        r"/invitation/[\w-]+/", owner.post(reverse("invite_player", args=[red.uuid])).text
    )[0]
    assert (
        "Leaderboard"
        in client.post(link, {"username": "r", "password": PASSWORD}, follow=True).text
    )
    owner.post(reverse("merge_player", args=[red.uuid]), {"anonymise": "on"})
    assert client.get(url).status_code == 404
    assert "Red" not in text(owner.get(url))
    assert "Former player" in text(owner.get(url))


def test_categories_on_one_line_and_a_sum_in_a_cell(submit, group, owner):
    values = {"name": "Birds", "scoring": "highest", "layout": "categories", "categories": "A, B"}
    owner.post(reverse("add_game", args=[group.uuid]), values)
    submit(group.games.get(), {"live": ""}, Red={"score": "45+12", "team": "A"}, Blue={"team": "A"})
    sheet = Sheet(owner, GameSession.objects.get())
    assert (group.games.get().categories, '">57</span>' in sheet.get().text) == (["A", "B"], True)
    sheet.play("winners", winners=[0])
    assert "Team A wins!" in text(sheet.play("close"))
