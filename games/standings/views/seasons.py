from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from players.access import hosted_group
from players.forms import DateInput
from players.responses import posted

from ..models import Season


class SeasonForm(forms.ModelForm[Season]):
    class Meta:
        model = Season
        fields = ["name", "first_day", "last_day", "least_games"]
        widgets = {"first_day": DateInput, "last_day": DateInput}


def seasons(request: HttpRequest, uuid: UUID) -> HttpResponse:
    group = hosted_group(request, uuid)
    form = SeasonForm(posted(request))
    if not form.is_valid():
        return render(request, "standings/seasons.html", {"group": group, "form": form})
    season, _ = group.seasons.update_or_create(name=form.instance.name, defaults=form.cleaned_data)
    return redirect(f"{reverse('leaderboard', args=[uuid])}?period={season.uuid}")


@require_POST
def remove_season(request: HttpRequest, uuid: UUID, season: UUID) -> HttpResponse:
    hosted_group(request, uuid).seasons.filter(uuid=season).delete()
    return redirect("seasons", uuid)
