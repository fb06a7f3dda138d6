import pytest
from django.contrib import admin
from django.urls import reverse

from games.models import GameSession


@pytest.fixture
def finished(start):
    sheet = start("pictures", rounds=1)
    sheet.points(2, 1, 1)
    return sheet


def test_every_list_and_change_page_opens(owner, finished):
    for model in admin.site._registry:
        name = f"admin:{model._meta.app_label}_{model._meta.model_name}"
        assert owner.get(reverse(f"{name}_changelist"), {"q": "Ł"}).status_code == 200
        if row := model.objects.first():
            assert owner.get(reverse(f"{name}_change", args=[row.pk])).status_code == 200


def test_results_and_moves_cannot_be_edited(owner, finished):
    url = reverse("admin:games_gamesession_change", args=[finished.session.pk])
    data = {"position": 4, "status": "playing"}
    for prefix, rows in (("seats", finished.session.seats), ("moves", finished.session.moves)):
        data |= {f"{prefix}-TOTAL_FORMS": 1, f"{prefix}-INITIAL_FORMS": 1}
        data |= {f"{prefix}-0-id": rows.first().pk}
    assert owner.post(url, data | {"seats-0-score": 99}).status_code == 302
    owner.post(url, data | {"seats-0-DELETE": "on", "moves-0-DELETE": "on"})
    session = GameSession.objects.get()
    assert (session.position, session.status, session.moves.count()) == (4, "finished", 2)
    assert finished.results()[0] == (2, 1, True)


def test_a_whole_group_can_be_deleted_but_not_a_player_who_has_played(
    owner, finished, group, django_capture_on_commit_callbacks
):
    player = group.players.first()
    owner.post(reverse("admin:players_player_delete", args=[player.pk]), {"post": "yes"})
    assert group.players.count() == 3
    with django_capture_on_commit_callbacks(execute=True):
        owner.post(reverse("admin:players_group_delete", args=[group.pk]), {"post": "yes"})
    assert not GameSession.objects.exists()


@pytest.mark.parametrize("year", [-1, 0, 1, 9999, 10_000, 10**30])
def test_no_year_or_number_breaks_a_list(owner, finished, year):
    nights = reverse("admin:games_night_changelist")
    for query in (
        {"date__year": year},
        {"date__year": year, "date__month": 12},
        {"date__year": year, "date__month": 12, "date__day": 31},
        {"date__year": 2024, "date__month": year},
        {"date__year__gte": year},
        {"group__id__exact": year},
        {"id__in": year},
        {"p": year},
    ):
        assert owner.get(nights, query, follow=True).status_code == 200, query
    for model in admin.site._registry:
        url = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        assert owner.get(url, {"id__in": year}, follow=True).status_code == 200, url
