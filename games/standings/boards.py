"""A leaderboard: stored tallies for whole months, and fresh ones for the days at its edges."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from math import ceil
from typing import Any

from django.db.models import Q

from games.models import Game, GameSession, Night
from games.models.game import Scoring
from games.models.night import night_date
from players.bulk import plain_rows
from players.models import Group, Player

from . import tallies, upkeep
from .models import ALL, ALL_TIME, SCORE_UNITS, Edition, Rating, Skill, Tally
from .outcomes import outcomes
from .tallies import Figures

MOST_GAMES_NEEDED = 10
Part = tuple[int, bool, Figures]  # a player's figures in games that were contested, or not


@dataclass(frozen=True)
class Scope:
    game: Game | None = None
    size: int | None = None
    first_day: date | None = None
    last_day: date | None = None
    night: Night | None = None
    least_games: int | None = None


@dataclass
class Row:
    player: Player
    played: int
    wins: int
    chance: float
    average_place: float
    placing: float
    average: Decimal | None
    best: Decimal | None
    rating: Skill | None
    place: int | None = None  # None below the minimum number of games

    @property
    def win_rate(self) -> float:
        return self.wins / self.played


@dataclass
class Board:
    sessions: int
    rows: list[Row]
    least_games: int
    winners: list[Row] = field(default_factory=list)


SORTS: dict[str, Callable[[Row], Any]] = {
    "placing": lambda row: (row.place is None, -round(row.placing, 9)),
    "played": lambda row: -row.played,
    "wins": lambda row: -row.wins,
    "rate": lambda row: -row.win_rate,
    "place": lambda row: row.average_place,
    "rating": lambda row: (
        not row.rating or row.rating.provisional,
        -row.rating.mu if row.rating else 0,
    ),
}


def sort(rows: list[Row], by: str, game: Game | None) -> None:
    sign = 1 if game and game.scoring == Scoring.LOWEST else -1
    if by in ("average", "best"):
        rows.sort(key=lambda row: (getattr(row, by) is None, sign * (getattr(row, by) or 0)))
    else:
        rows.sort(key=SORTS.get(by, SORTS["placing"]))


class Standings:
    """The same few queries give the contested board, the board of the rest, or both in one."""

    def __init__(self, group: Group, scope: Scope) -> None:
        self.scope, self.today = scope, night_date(group)
        edition, game = upkeep.current(group.pk), scope.game.pk if scope.game else ALL
        self.parts = [*_stored(edition, game, scope), *_fresh(group, scope)]
        players = group.players.filter(one_off=False)
        self.players = {player.pk: player for player in players}
        rated = Rating.objects.filter(edition=edition, game_id=game)
        self.ratings = {
            player: Skill(mu, games)
            for player, mu, games in rated.values_list("player_id", "mu", "games")
            if games
        }

    def board(self, contested: bool | None = True) -> Board:
        sums: dict[int, Figures] = defaultdict(Figures)
        for player, was_contested, figures in self.parts:
            if contested in (None, was_contested):
                sums[player].add(figures)
        rows = [
            self._row(self.players[pk], each) for pk, each in sums.items() if pk in self.players
        ]
        most = max((row.played for row in rows), default=0)
        least = self.scope.least_games or min(ceil(most / 2), MOST_GAMES_NEEDED)
        qualified = [row for row in rows if row.played >= least]
        for row in qualified:
            row.place = 1 + sum(other.placing > row.placing + 1e-9 for other in qualified)
        rows.sort(key=lambda row: (*SORTS["placing"](row), -row.wins, row.player.name_key))
        # A title that is still open is not held by somebody who has left.
        over = self.scope.night or (self.scope.last_day or date.max) < self.today
        eligible = [row for row in rows if row.place and (over or not row.player.archived)]
        winners = [row for row in eligible if row.place == eligible[0].place]
        return Board(sums[ALL].played, rows, least, winners)

    def _row(self, player: Player, total: Figures) -> Row:
        played, game = total.played, self.scope.game
        best = total.lowest if game and game.scoring == Scoring.LOWEST else total.highest
        scores = Decimal(total.scores) / SCORE_UNITS
        return Row(
            player=player,
            played=played,
            wins=total.wins,
            chance=total.chance / played,
            average_place=total.places / played,
            placing=total.placing / played,
            average=scores / total.scored if game and total.scored else None,
            best=Decimal(best) / SCORE_UNITS if game and best is not None else None,
            rating=self.ratings.get(player.pk),
        )


def _whole_months(scope: Scope) -> tuple[date, date]:
    """From the first of these days up to, but not including, the second."""
    first, last = scope.first_day or date.min, min(scope.last_day or date.max, date(9999, 1, 31))
    first = min(first, date(9999, 1, 1))
    start = first if first.day == 1 else (first.replace(day=1) + timedelta(32)).replace(day=1)
    return start, (last + timedelta(1)).replace(day=1)


def _stored(edition: Edition, game: int, scope: Scope) -> Iterable[Part]:
    if scope.night:
        return []
    stored = Tally.objects.filter(edition=edition, game_id=game)
    if scope.first_day or scope.last_day:
        start, end = _whole_months(scope)
        stored = stored.filter(month__gte=start, month__lt=end)
    else:
        stored = stored.filter(month=ALL_TIME)
    if scope.size:
        stored = stored.filter(size=scope.size)
    rows = stored.values_list("player_id", "contested", *tallies.FIGURES)
    return [(row[0], row[1], Figures(*row[2:])) for row in plain_rows(rows)]


def _fresh(group: Group, scope: Scope) -> Iterable[Part]:
    if scope.night:
        sessions = GameSession.objects.filter(night=scope.night)
    elif scope.first_day and scope.last_day:
        start, end = _whole_months(scope)
        days = group.nights.filter(date__range=(scope.first_day, scope.last_day)).order_by()
        edges = days.filter(Q(date__lt=start) | Q(date__gte=end))
        sessions = GameSession.objects.filter(night__in=edges)
    else:
        return []
    return [
        (player, outcome.contested, figures)
        for outcome in outcomes(sessions.filter(game=scope.game) if scope.game else sessions)
        if scope.size in (None, outcome.size)
        for player, figures in tallies.figures_of(outcome)
    ]
