from datetime import date
from uuid import uuid4

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from games.play import quick_log, record_keeping, reseating, starting
from games.play.journal import Journal, Ticket
from games.play.quick_log import Line
from games.standings.models import Rating
from tests.cast import text


@pytest.fixture
def golf(group):
    return group.games.create(name="Golf", rules="any")


@pytest.fixture
def enter(group, golf, tonight):
    """enter(quick_log.log, Red=("70", "A")) gives Red a score of 70 in team A."""

    def call(how=quick_log.log, **rows):
        lines = [Line(group.player_named(name), *values) for name, values in rows.items()]
        return how(uuid4(), tonight.first_table(), golf, lines)

    return call


def reseat(session, *names):
    places = [starting.Place(session.group.player_named(name), "red") for name in names]
    reseating.reseat(session, places, Ticket(uuid4().hex, "page", Journal(session).version))
    return Journal(session).state


def test_a_team_keeps_its_points_and_crown_whoever_leaves_or_returns(enter):
    session = enter(quick_log.start_sheet, Blue=("30", "A", True), Green=("", "A"), Red=("1",))
    assert reseat(session, "Green", "Red").result().totals == {1: 30, 2: 1}
    state = reseat(session, "Blue", "Green", "Red")
    assert (state.result().totals, bool(state.rounds[0].play.named)) == ({0: 30, 1: 30, 2: 1}, True)


def test_a_tie_moves_nobodys_rating_whatever_the_size_of_the_teams(enter):
    enter(Blue=("1", "A"), Green=("1", "A"), Red=("1",))
    assert {round(rating.mu, 6) for rating in Rating.objects.all()} == {25}


def test_a_typo_that_never_played_can_be_merged_away(start, group):
    session = start("pictures", ["Red", "Blue", "Gren"]).session
    reseat(session, "Red", "Blue", "Green")
    record_keeping.merge_players(group.player_named("Gren"), group.player_named("Green"))
    assert reseat(session, "Red", "Blue", "Green", "Pink").rounds[0].players == (0, 1, 3, 4)


def test_an_edit_goes_by_the_corrected_scoring_and_drops_who_is_unticked(enter, golf, owner, group):
    session = enter(Red=("70",), Blue=("90",), Green=("1",))
    group.games.update(scoring="lowest")
    data = {"date": session.night.date, "place": 1}
    for seat in session.seating:
        data[f"{seat.player.uuid.hex}-score"] = seat.score_text
        data[f"{seat.player.uuid.hex}-plays"] = "on" * (seat.name != "Green")
    assert "Red wins!" in text(owner.post(f"{session.get_absolute_url()}edit/", data, follow=True))
    with pytest.raises(ValidationError, match="won in different ways"):
        record_keeping.merge_games(
            group.games.create(name="Darts", rules="any"), group.games.get(pk=golf.pk)
        )


def test_a_backdated_game_takes_the_place_that_was_asked_for(enter, group):
    first, second = enter(Red=("1",)), enter(Red=("2",))
    for session in (first, second):
        record_keeping.move_to(session, date(2024, 1, 1), 1)
    assert list(group.sessions.all()) == [second, first]


def test_the_form_brings_no_old_teams_and_keeps_a_guest_apart_from_a_regular(enter, golf, owner):
    enter(Red=("1", "A"), Blue=("2", "B"))
    page = reverse("log_game", args=[golf.uuid])
    assert "<select" not in owner.get(page).text
    guest = {"new-name": "red", "new-one_off": "on", "date": "2024-01-01", "new_id": uuid4()}
    assert "A regular has that name" in text(owner.post(page, guest))


def test_an_account_sees_the_group_only_while_it_has_a_player(owner, cohost, group):
    cohost.user.memberships.update(role="player")
    player = group.players.create(name="Red", user=cohost.user)
    owner.post(reverse("remove_player", args=[player.uuid]))
    assert cohost.get(reverse("history", args=[group.uuid])).status_code == 404
