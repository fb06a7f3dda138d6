"""What a preview shows, and what a host can choose there."""

from datetime import date, timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from games.exchange.spellings import alike
from games.play import record_keeping
from games.standings.boards import Scope, Standings
from tests.support.cast import text
from tests.support.html_forms import form_in

from .conftest import counts, plays
from .files import bgstats, play, seat
from .test_importing import log, undo_latest, upload

TWO_WAYS = "date,game,Red,Blue,Green\n" + "".join(
    f"2024-03-1{day},Dice,{places}\n" for day, places in enumerate(["1,2,3", "2,1,3", "1,3,2"])
)


def send(client, url, action, changes=()):
    return form_in(client.get(url)).send(client, changes, action=action)


def summary(group):
    return group.imports.first().summary


def odd(group):
    return {each["kind"]: each["examples"] for each in summary(group)["oddities"]}


def test_a_question_offers_readings_and_names_outlast_a_change_of_reading(cohost, group):
    url = upload(cohost, group, TWO_WAYS)
    by_role = {each["columns"][-1]: each for each in summary(group)["readings"]}
    assert all(each["example"] in text(cohost.get(url)) for each in by_role.values())
    scores, places = (
        f"read:columns={','.join(by_role[r]['columns'])}" for r in ("scores", "places")
    )
    send(cohost, url, scores)
    assert summary(group)["leaders"][0]["name"] == "Green"
    send(cohost, url, places, {"players-0": "Ruby"})
    assert summary(group)["leaders"][0]["name"] == "Ruby"
    send(cohost, url, "check", {"column-2": "ignore"})
    send(cohost, url, places)
    send(cohost, url, "import")
    assert plays(group)[0] == "2024-03-10 Dice: Ruby*, Blue, Green"


def test_another_answer_does_not_confirm_the_columns(cohost, group):
    url = upload(cohost, group, TWO_WAYS)
    send(cohost, url, "check", {"decimal": "point"})
    assert [each["option"] for each in summary(group)["questions"]] == ["columns"]
    assert send(cohost, url, "read:columns=date,game,nonsense").status_code == 200
    send(cohost, url, "read")
    assert (summary(group)["questions"], summary(group)["added"]) == ([], 3)


def test_the_game_and_the_year_are_asked_one_after_the_other(cohost, group):
    url = upload(cohost, group, "date,Red,Blue\n13 March,10,25\n14 March,31,12")
    send(cohost, url, "check", {"game": "Dice"})
    assert "has no year" in text(cohost.get(url))
    assert "1900" in text(send(cohost, url, "check", {"year": "24"}))
    send(cohost, url, "check", {"year": "2024"})
    send(cohost, url, "import")
    assert plays(group)[0] == "2024-03-13 Dice: Red 10, Blue 25*"


def test_columns_changed_on_the_way_to_the_import_are_shown_first(cohost, group):
    url = upload(cohost, group, "date,game,Red,Blue,Green\n2024-03-13,Dice,10,20,30")
    send(cohost, url, "import", {"column-4": "ignore"})
    assert ("Not imported yet" in text(cohost.get(url)), plays(group)) == (True, [])
    send(cohost, url, "import")
    assert plays(group) == ["2024-03-13 Dice: Red 10, Blue 20*"]


def test_one_hosts_names_are_not_overwritten_by_anothers_older_page(owner, cohost, group):
    url = upload(cohost, group, bgstats(play(1, seat(1, "3", True), seat(2, "1"))))
    older = form_in(cohost.get(url))
    send(owner, url, "check", {"players-0": "Ruby"})
    back = older.send(cohost, {"players-1": "Navy"}, action="import")
    assert back.status_code == 409
    form_in(back).send(cohost, action="import")
    assert plays(group) == ["2024-03-13 Dice: Ruby 3*, Navy 1"]


def test_the_leaders_are_those_of_the_leaderboard(cohost, group):
    rows = ["Red,5,", "Blue,5,", "Green,9,", "Red,4,A", "Blue,,A", "Green,2,B", "Pink,1,B"]
    rows += ["Red,7,", "Green,1,", "Blue,3,"]
    days = "1112222333"
    lines = (f"2024-03-1{day},Dice,{row}" for day, row in zip(days, rows, strict=True))
    url = upload(cohost, group, "date,game,player,score,team\n" + "\n".join(lines))
    shown = [(e["place"], e["name"], e["wins"], e["played"]) for e in summary(group)["leaders"]]
    send(cohost, url, "import")
    board = [row for row in Standings(group, Scope()).board().rows if row.place]
    assert shown == [(row.place, row.player.name, row.wins, row.played) for row in board] != []


def test_odd_plays_and_names_are_pointed_out_here_and_by_a_dry_run(cohost, group, bring):
    soon = f"{timezone.localdate() + timedelta(30)} 20:00:00"
    file = bgstats(
        play(1, seat(1, "3", True), seat(2, "1")),
        play(2, seat(1, "3", True)),
        play(3, seat(3), seat(2)),
        play(4, seat(1, "3", True), seat(2, "2"), when=soon),
        players=["Zośka", "Blue", "Zoska"],
    )
    page = text(cohost.get(upload(cohost, group, file)))
    found = odd(group)
    assert {kind: [line[:13] for line in lines] for kind, lines in found.items()} == {
        "spellings": ["Zośka · Zoska"],
        "solo": ["Play 2: Dice,"],
        "no_winner": ["Play 3: Dice,"],
        "future": ["Play 4: Dice,"],
    }
    assert bring(file, "--dry-run") == counts(4)
    assert all(line in page and line in bring.notes for (line,) in found.values())
    assert "1. Zośka won 2 of 2." in bring.notes
    record_keeping.anonymise(group.player_named("Zośka"))
    assert "Zo" not in str(list(group.imports.values("summary", "options")))


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ("Michael", "Micheal", True),
        ("Anna", "Anna Berg", True),
        ("J.P.", "JP", True),
        ("Tom", "Tim", False),
        ("Player 1", "Player 2", False),
        ("🙂", "🙃", False),
    ],
)
def test_which_names_look_alike(one, other, expected):
    assert bool([*alike([one, other], first_names=True)]) == expected


def test_one_name_for_two_opponents_is_shown_before_it_is_imported(cohost, group):
    url = upload(cohost, group, "date,game,Marta,Marty\n2024-03-13,Dice,10,20")
    assert odd(group) == {}
    send(cohost, url, "import", {"players-1": "Marta"})
    assert (odd(group), plays(group)) == ({"one_name": ["Marta, Marty → Marta"]}, [])
    send(cohost, url, "import")
    assert plays(group) == ["2024-03-13 Dice: Marta 10, Guest 20*"]


def test_plays_that_seem_to_be_here_already_are_pointed_out(cohost, group, bring):
    log(group, date(2024, 3, 13))
    bring("date,game,A,B\n2024-03-20,Cards,50,60")
    rows = "2024-03-13,Cards,1,2\n2024-03-21,Cards,50,60\n2024-03-22,Cards,70,80"
    upload(cohost, group, f"date,game,A,B\n{rows}")
    assert odd(group) == {
        "by_hand": ["Line 2: Cards, 13 March 2024: B 2 (won), A 1"],
        "redated": ["Line 3: Cards, 21 March 2024: B 60 (won), A 50. Here it is on 20 March 2024."],
    }


def test_a_games_scoring_is_chosen_in_the_preview(cohost, group):
    url = upload(cohost, group, "date,game,Red,Blue\n2024-03-13,Golf,10,20")
    send(cohost, url, "check", {"scoring-0": "lowest"})
    assert [each["won"] for each in summary(group)["first_plays"][0]["seats"]] == [True, False]
    send(cohost, url, "import")
    assert plays(group) == ["2024-03-13 Golf: Red 10*, Blue 20"]
    assert group.games.get().scoring == "lowest"


def test_the_flag_changes_a_known_game_until_the_import_is_undone(bring, cohost, group):
    group.games.create(name="Dice", rules="any")
    file = bgstats(play(1, seat(1, "3", True), seat(2, "1", True)))
    bring(file, "--scoring", "dice=cooperative", "--scoring", "Go=lowest")
    assert (group.games.get().scoring, group.sessions.get().cooperative) == ("cooperative", True)
    assert "no game “Go”" in bring.notes
    undo_latest(cohost, group)
    assert group.games.get().scoring == "highest"
    with pytest.raises(CommandError, match="game=rule"):
        bring(file, "--scoring", "Dice=fewest")
