"""Deleting groups, nights and sessions in the admin."""

from collections import Counter

import pytest
from django.apps import apps
from django.contrib.auth.models import Permission
from django.db.models.signals import post_init
from django.urls import reverse

from games.exchange import hidden_groups, jobs
from games.models import GameSession, Move, Night, Seat
from games.standings import upkeep
from games.standings.models import RatingStep, Tally
from players.models import Group, User

from .conftest import plays, standings
from .files import bgstats, play, seat

OWN_APPS = ("games", "standings", "exchange", "players")


def history(count, first=0):
    seats = (seat(1, "5", True), seat(2, "3", False))
    days = {n: f"20{10 + n // 12}-{1 + n % 12:02}-01 20:00" for n in range(first, first + count)}
    return bgstats(*(play(n, *seats, when=when) for n, when in days.items()))


def address(row):
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_delete", args=[row.pk])


def rows_left():
    models = [model for model in apps.get_models() if model._meta.app_label in OWN_APPS]
    return {model: model._base_manager.count() for model in models}


def test_the_question_counts_what_goes_without_loading_it(owner, group, bring):
    bring(history(60))
    loaded = Counter()

    def note(sender, **kwargs):
        loaded[sender] += 1

    post_init.connect(note)
    counts = dict(owner.get(address(group)).context["model_count"])
    post_init.disconnect(note)
    assert [counts[model._meta.verbose_name_plural] for model in (Night, GameSession)] == [60, 60]
    assert not {GameSession, Night, Seat, Move, Tally, RatingStep} & set(loaded)
    assert len(owner.get(address(group.players.first())).context["protected"]) == 50


def test_deleting_a_night_needs_the_right_to_delete_its_games(client, group, bring):
    bring(history(1))
    staff = User.objects.create_user("staff", is_staff=True)
    staff.user_permissions.add(Permission.objects.get(codename="delete_night"))
    client.force_login(staff)
    assert client.post(address(group.nights.get()), {"post": "yes"}).status_code == 403
    staff.user_permissions.add(Permission.objects.get(codename="delete_gamesession"))
    client.post(address(group.nights.get()), {"post": "yes"})
    assert plays(group) == []


@pytest.mark.parametrize("model", [Night, GameSession])
def test_the_standings_follow_a_deleted_selection(owner, group, bring, model):
    bring(history(60))
    chosen = list(model.objects.values_list("pk", flat=True)[5:45])
    url = reverse(f"admin:games_{model._meta.model_name}_changelist")
    owner.post(url, {"action": "delete_selected", "_selected_action": chosen, "post": "yes"})
    followed = standings(group)
    upkeep.rebuild(group)
    assert (GameSession.with_hidden.count(), followed) == (20, standings(group))


@pytest.mark.parametrize("crash", [False, True])
def test_a_group_goes_with_its_unfinished_import_and_leaves_the_others_whole(
    owner, group, bring, crash, django_capture_on_commit_callbacks
):
    def fill(each):
        bring(history(3), into=each)
        bring(history(2, first=3), into=each)
        record = each.imports.latest("pk")
        staged = GameSession.objects.filter(receipts__of=record)
        assert staged.update(group=hidden_groups.open_backstage(record), hidden=True) == 2

    fill(group)
    before, doomed = rows_left(), Group.objects.create(name="Doomed")
    fill(doomed)
    link = doomed.share_links.create().get_absolute_url()
    with django_capture_on_commit_callbacks(execute=not crash):
        assert owner.post(address(doomed), {"post": "yes"}).status_code == 302
    assert [owner.get(url).status_code for url in (link, doomed.get_absolute_url())] == [404, 404]
    if crash:
        jobs.sweep_all()
    assert rows_left() == before
