"""The leaderboard's filters, which live in its address."""

from calendar import monthrange
from typing import Any

from django import forms
from django.http import Http404, HttpRequest
from django.utils.translation import gettext as _

from config.common.names import by_name
from games.models import Game
from games.models.night import night_date
from players.models import Group

from .. import boards
from ..boards import Scope, Standings
from ..models import Season

MOST_PLAYERS = 20


class FilterForm(forms.Form):
    def __init__(self, request: HttpRequest, group: Group) -> None:
        super().__init__(request.GET)
        self.today = night_date(group)
        games = Game.objects.filter(group=group).only("uuid", "name", "scoring")
        self.games = {str(game.uuid): game for game in by_name(games)}
        self.seasons = {str(season.uuid): season for season in Season.objects.filter(group=group)}
        periods = {"tonight": _("Tonight"), "month": _("This month"), "year": _("This year")}
        sizes = {str(size): str(size) for size in range(1, MOST_PLAYERS + 1)}
        for name, label, anything, choices in (
            ("game", _("Game"), _("All games"), self.games),
            ("period", _("Period"), _("All time"), periods | self.seasons),
            ("size", _("Players"), _("Any"), sizes),
        ):
            options = [("", anything), *((key, str(value)) for key, value in choices.items())]
            self.fields[name] = forms.ChoiceField(label=label, choices=options, required=False)

    def scope(self) -> Scope:
        if not self.is_valid():
            raise Http404
        values, today = self.cleaned_data, self.today
        month_end = today.replace(day=monthrange(today.year, today.month)[1])
        days = {
            "tonight": (today, today),
            "month": (today.replace(day=1), month_end),
            "year": (today.replace(month=1, day=1), today.replace(month=12, day=31)),
            **{key: (s.first_day, s.last_day) for key, s in self.seasons.items()},
        }.get(values["period"], (None, None))
        season = self.seasons.get(values["period"])
        game, size = self.games.get(values["game"]), int(values["size"] or 0) or None
        return Scope(
            game, size, days[0], days[1], least_games=season.least_games if season else None
        )


def leaderboard_context(request: HttpRequest, group: Group) -> dict[str, Any]:
    form = FilterForm(request, group)
    scope = form.scope()
    standings = Standings(group, scope)
    board, order = standings.board(), request.GET.get("sort", "placing")
    boards.sort(board.rows, order, scope.game)
    apart = standings.board(contested=False)
    boards.sort(apart.rows, "played", None)
    columns = [
        ("placing", _("Placing")),
        ("played", _("Played")),
        ("wins", _("Wins")),
        ("rate", _("Win rate")),
        ("place", _("Avg. place")),
        *([("average", _("Avg. score")), ("best", _("Best"))] if scope.game else []),
        ("rating", _("Rating")),
    ]
    return {
        "filters": form,
        "game": scope.game,
        "board": board,
        "apart": apart,
        "sort": order,
        "columns": columns,
    }
