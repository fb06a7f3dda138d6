"""What an undo says before and after, and what two hosts and open screens notice."""

from datetime import date

from games.exchange.writers import FORMATS
from games.live import topics
from games.play import record_keeping, starting
from players.models import Group
from tests.support.cast import Sheet, text
from tests.support.html_forms import form_in

from .conftest import counts, plays
from .files import bgstats, play, seat
from .test_importing import CHANGED, FIRST, SECOND, undo_latest, upload


def test_the_button_and_the_page_after_it_say_what_goes(bring, cohost, group):
    bring(bgstats(FIRST))
    more = [play(n, seat(1, "1", True), when=f"2024-04-0{n} 20:00:00") for n in (3, 4, 5)]
    bring(bgstats(CHANGED, SECOND, *more))
    *_, deleted, edited = group.sessions.all()
    record_keeping.set_deleted(deleted, deleted=True)
    record_keeping.set_excluded(edited, excluded=True)
    said = (
        "2 played games The update to 1 game, which returns to its earlier form "
        "1 game that was deleted here, for good 1 player 3 nights "
        "1 game was edited here, and stays."
    )
    url = group.imports.first().get_absolute_url()
    assert f"Undoing it takes away: {said}" in text(cohost.get(url))
    page = cohost.post(url, {"action": "undo"}, follow=True)
    assert f"This was taken away: {said}" in text(page)
    assert (len(plays(group)), group.players.count(), group.nights.count()) == (2, 2, 2)
    assert form_in(page, "file").url.endswith("/moving/")


def test_players_games_and_seasons_that_were_edited_here_stay(bring, cohost, group):
    bring(bgstats(FIRST), into="Source")
    source = Group.objects.get(name="Source")
    for name in ("Spring", "Autumn"):
        source.seasons.create(name=name, first_day=date(2024, 1, 1), last_day=date(2024, 6, 1))
    bring(FORMATS["json"](source))
    group.seasons.filter(name="Spring").update(least_games=9)
    group.players.filter(name="Red").update(name="Ruby", name_key="ruby")
    group.games.update(layout="rounds")
    page = text(cohost.get(group.imports.get().get_absolute_url()))
    assert "1 played game 1 player 1 night 1 season" in page
    assert "edited here, and stay: 3." in page
    undo_latest(cohost, group)
    left = [str(rows.get()) for rows in (group.seasons, group.players, group.games)]
    assert left == ["Spring", "Ruby", "Dice"]
    bring(bgstats(FIRST))
    assert plays(group) == ["2024-03-13 Dice: Ruby 3*, Blue 1"]


def test_an_import_by_the_release_warns_that_it_cannot_tell_edits(bring, cohost, group):
    bring(bgstats(FIRST))
    record = group.imports.get()
    del record.made["fingerprints"]
    record.save()
    assert "go with them" in text(cohost.get(record.get_absolute_url()))
    undo_latest(cohost, group)
    assert group.players.count() == 0


def test_an_updated_play_shows_its_new_rounds_and_wakes_open_screens(bring, owner, cohost, group):
    """Both forms have the same address, and as many moves, of which the last is the same."""
    source = Group.objects.create(name="Source")
    source.memberships.create(user=owner.user, role="owner")
    table = starting.night_on(source, date(2020, 1, 1)).first_table()
    sheet = Sheet.start(owner, source, "pictomania", table=table, rounds=2, cards=3)
    sheet.points(71, 1, 1)
    sheet.points(2, 1, 1)
    earlier = FORMATS["json"](source).decode()
    later = earlier.replace("[0,71]", "[0,85]")
    assert later != earlier
    source.sessions.all().delete()
    for day in range(1, 5):
        group.nights.create(date=date(2024, 1, day))
    bring(earlier)

    def shown_after(change):
        page, session = cohost.get(sheet.url), group.sessions.get()
        listening = [topics.Topic(session.night_id, session.pk), topics.Topic(session.night_id)]
        listening.append(topics.Topic(0, session.pk))
        before = topics.look(listening)
        change()
        after = topics.look(listening)
        assert [topic for topic in listening if after[topic] == before[topic]] == []
        return [("71" in text(each), "85" in text(each)) for each in (page, cohost.get(sheet.url))]

    old, new = (True, False), (False, True)
    assert shown_after(lambda: bring(later)) == [old, new]
    assert shown_after(lambda: undo_latest(cohost, group)) == [new, old]
    assert bring(earlier) == counts(unchanged=1)


TABLE = "date,game,Red,Blue,Green\n2024-03-13,Dice,1,2,3"


def test_names_stay_beside_their_players_when_another_host_reads_it_anew(owner, cohost, group):
    url = upload(cohost, group, TABLE)
    names = form_in(cohost.get(url), "players-0")
    form_in(owner.get(url), "column-2").send(owner, {"column-2": "ignore"}, action="read")
    back = names.send(cohost, {"players-1": "Navy"}, action="import")
    assert (back.status_code, plays(group)) == (409, [])
    assert "read another way meanwhile" in text(back)
    form_in(back, "players-0").send(cohost, action="import")
    assert plays(group) == ["2024-03-13 Dice: Navy 2, Green 3*"]


def test_two_hosts_readings_both_stay(owner, cohost, group):
    url = upload(cohost, group, TABLE)
    page = form_in(cohost.get(url), "column-2")
    page.send(owner, {"column-2": "ignore"}, action="read")
    back = page.send(cohost, {"column-3": "ignore"}, action="read")
    assert back.status_code == 409
    form_in(back, "column-2").send(cohost, action="read")
    assert [each["name"] for each in group.imports.get().summary["players"]] == ["Green"]


def test_choices_that_come_after_the_import_are_named_but_a_double_tap_is_not(owner, cohost, group):
    url = upload(cohost, group, TABLE)
    names = form_in(cohost.get(url), "players-0")
    for _double_tap in "12":
        names.send(owner, {"players-0": "Ruby"}, action="import")
    assert "Not used" not in text(owner.get(url))
    names.send(cohost, {"players-0": "Ruby", "players-1": "Navy"}, action="import")
    assert "Not used: Blue → Navy." in text(cohost.get(url))
