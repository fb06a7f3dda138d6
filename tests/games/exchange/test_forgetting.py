"""“Remove for good” leaves the name nowhere, and no file brings it back."""

import io
import zipfile
from datetime import date

import pytest
from django.apps import apps
from django.core.management import CommandError

from games.exchange import jobs, staging
from games.exchange.mentions import Replacer
from games.exchange.models import Piece
from games.exchange.writers import FORMATS, bgsplay
from games.models import Alias, GameSession
from games.play import record_keeping
from games.standings import upkeep
from players.models import Group, Player
from tests.support.cast import text

from .conftest import counts, plays, standings
from .files import bgstats, play, seat
from .test_importing import rebuilt, undo_latest, upload

HEAD = "date,game,player,score,team,role,location,comment\n"
GO = (
    "2024-03-13,Go,Zelda,3,Team Zelda,,Zelda's flat,ZELDA cheated\n"
    "2024-03-13,Go,Bob,2,Us,zelda’s rival,Zelda's flat,ZELDA cheated\n"
)
DICE = "2024-03-14,Dice,Bob,1,,,,Without Zelda\n2024-03-14,Dice,Ann,2,,,,Without Zelda\n"
LATER = "2024-05-01,Go,Zelda,1,,,,\n2024-05-01,Go,Bob,2,,,,\n"
PEOPLE = ("Zelda", "Bob")
FIRST = play(1, seat(1, "3", True), seat(2, "1"), comments="Zelda won", modificationDate="1")


def forget(group, name="Zelda"):
    record_keeping.anonymise(player := group.players.get(name=name))
    return player


def traces(group, *names):
    """The tables and exports that hold one of the names, as text or as an alias."""
    places = {
        model.__name__: str(list(model._base_manager.values())) for model in apps.get_models()
    }
    places |= {name: FORMATS[name](group).decode() for name in ("json", "csv")}
    with zipfile.ZipFile(io.BytesIO(FORMATS["xlsx"](group))) as book:
        places["xlsx"] = str([book.read(part) for part in book.namelist()])
    places["bgsplay"] = bgsplay.write(group.sessions.all()).decode()
    signs = [sign for name in names or ["zelda"] for sign in (name, Alias.key_for(name))]
    found = {place for place, held in places.items() if any(s in held.lower() for s in signs)}
    return found | ({"Piece"} if Piece.objects.exists() else set())


def test_the_name_is_nowhere_and_no_figure_changes(bring, cohost, group):
    bring(HEAD + GO + DICE, name="zelda_2024.csv")
    bring(HEAD + GO.replace(",3,", ",4,") + DICE)  # The earlier form stays, hidden.
    group.nights.update(note="Cake by Zelda")
    group.seasons.create(name="Zelda Cup", first_day=date(2024, 1, 1), last_day=date(2025, 1, 1))
    preview = upload(cohost, group, HEAD + LATER)
    assert {"GameSession", "Seat", "Night", "Alias", "Import", "Piece", "xlsx"} < traces(group)
    gone = forget(group)
    assert (traces(group), gone.aliases.count()) == (set(), 0)
    assert group.sessions.first().comment == f"{gone} cheated"
    assert "Choose the file again" in text(cohost.post(preview, {"action": "import"}, follow=True))
    assert standings(group) == rebuilt(group)
    undo_latest(cohost, group)
    assert (plays(group)[0], traces(group)) == (f"2024-03-13 Go: {gone} 3*, Bob 2", set())


def test_names_from_before_a_merge_or_a_rename_go_too(bring, group):
    bring(HEAD + GO + LATER.replace("Zelda,1,,,,", "Z. Hyrule,1,,,,Go Z. Hyrule!"))
    group.imports.update(summary={})
    record_keeping.merge_players(*map(group.player_named, ("Z. Hyrule", "Zelda")))
    group.players.filter(name="Zelda").update(name="Princess", name_key="princess")
    forget(group, "Princess")
    assert traces(group, "zelda", "z. hyrule", "princess") == set()


def test_a_first_name_goes_from_the_players_own_games(bring, group):
    bring(HEAD + GO.replace("Go,Zelda", "Go,Zelda Berg") + DICE)
    gone = forget(group, "Zelda Berg")
    assert [each.comment for each in group.sessions.all()] == [f"{gone} cheated", "Without Zelda"]


def test_another_group_keeps_its_namesake(bring, group):
    for name in (group.name, "Other"):
        bring(HEAD + GO, into=name)
    forget(group)
    other = Group.objects.get(name="Other")
    assert (other.sessions.get().comment, other.players.last().name) == ("ZELDA cheated", "Zelda")


@pytest.mark.parametrize("through_the_page", [False, True])
@pytest.mark.parametrize("kind", ["spreadsheet", "bgstats", "json", "csv"])
def test_the_same_old_file_changes_nothing(kind, through_the_page, bring, cohost, group):
    file = bgstats(FIRST, players=PEOPLE) if kind == "bgstats" else HEAD + GO + DICE
    bring(file)
    group.seasons.create(name="Zelda Cup", first_day=date(2024, 1, 1), last_day=date(2025, 1, 1))
    if kind in FORMATS:
        file = FORMATS[kind](group).decode()
    forget(group)
    before = plays(group), group.players.count(), group.nights.count(), group.seasons.count()
    if through_the_page:
        cohost.post(upload(cohost, group, file), {"action": "import"})
        assert group.imports.first().stage == "done"
    else:
        assert bring(file) == counts(unchanged=len(before[0]))
    after = plays(group), group.players.count(), group.nights.count(), group.seasons.count()
    assert (after, traces(group)) == (before, set())


def test_a_corrected_play_stays_with_the_former_player(bring, group):
    same = "2024-03-14,Cards,Bob,1,,,,\n"
    bring(HEAD + GO + DICE + same)
    gone = forget(group)
    newcomer = "2024-03-13,Go,Carl,0,,,Zelda's flat,ZELDA cheated\n"
    corrected = HEAD + newcomer + GO + DICE.replace(",1,", ",5,") + same
    assert bring(corrected) == counts(updated=2, unchanged=1)
    assert plays(group)[0] == f"2024-03-13 Go: Carl 0, {gone} 3*, Bob 2"
    assert (group.nights.count(), traces(group)) == (2, set())


@pytest.mark.parametrize("old", ["", GO])
def test_another_person_of_that_name_is_a_new_player(old, bring, group):
    bring(HEAD + GO)
    gone = forget(group)
    bring(HEAD + old + LATER)
    assert bool(old) == ("taken for somebody else" in bring.notes)
    assert bring(HEAD + GO) == counts(unchanged=1)
    assert plays(group) == [f"2024-03-13 Go: {gone} 3*, Bob 2", "2024-05-01 Go: Zelda 1, Bob 2*"]


def test_an_id_tells_the_former_player_from_a_namesake_also_after_moving(bring, group):
    bring(bgstats(FIRST, players=PEOPLE))
    gone = forget(group)
    bring(FORMATS["json"](group), into="Moved")
    again = play(2, seat(1, "5", True), seat(2, "1"), comments="Zelda again")
    for each in Group.objects.all():
        bring(bgstats(again, players=PEOPLE), into=each.name)
        assert plays(each)[1] == f"2024-03-13 Dice: {gone} 5*, Bob 1"
    assert traces(group) == set()
    bring(bgstats(play(3, seat(3, "7", True), seat(2, "1")), players=("Nobody", "Bob", "Zelda")))
    assert plays(group)[2] == "2024-03-13 Dice: Zelda 7*, Bob 1"


def test_a_player_whom_the_release_removed_gets_no_new_plays_and_can_be_erased(bring, group):
    bring(HEAD + GO)
    name = "Ehemaliger Spieler 0a1b2c"
    group.players.filter(name="Zelda").update(name=name, name_key=name.lower(), archived=True)
    assert bring(HEAD + GO + LATER, "--dry-run") == counts(added=1, unchanged=1)
    assert "taken for somebody else" in bring.notes
    forget(group, name)
    assert traces(group) == set()


def test_what_a_stopped_import_left_is_erased(cohost, group):
    upload(cohost, group, HEAD + GO)
    record, options = group.imports.get(), jobs.Options()
    plan = jobs.make_plan(group, jobs.readers.read((HEAD + GO).encode(), options), options, "")
    staging.Stager(record, plan).write()
    group.imports.update(stage="writing")
    group.player_named("Zelda")
    forget(group)
    assert (GameSession.with_hidden.count(), traces(group)) == (1, set())


def test_an_import_that_is_being_written_gives_up(bring, group, monkeypatch):
    group.player_named("Zelda")
    fill = upkeep._fill

    def fill_and_forget(edition, played):
        fill(edition, played)
        forget(group)

    monkeypatch.setattr(upkeep, "_fill", fill_and_forget)
    with pytest.raises(CommandError, match="removed for good meanwhile"):
        bring(HEAD + GO)
    assert (Player.objects.count(), traces(group)) == (1, set())


@pytest.mark.parametrize(
    ("name", "before", "after"),
    [
        (
            "Anna",
            "anna, Annas Haus, Hanna, Annabel, Anna Berg",
            "X, Xs Haus, Hanna, Annabel, Anna Berg",
        ),
        ("Zośka", "Zos\u0301ka!", "X!"),
        ("İpek", "İpek", "X"),
        ("A.(", "A.( a.x", "X a.x"),
        ("I", "I is it", "X is it"),
        ("7", "7 of 17", "X of 17"),
        ("太郎", "太郎が勝った", "Xが勝った"),
    ],
)
def test_a_name_is_replaced_as_a_whole_word(name, before, after):
    assert Replacer([name], "X", ["Anna Berg"])(before) == after
