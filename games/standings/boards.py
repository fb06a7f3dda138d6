"""A leaderboard: stored tallies for whole months, and fresh ones for the days at its edges."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta
from decimal import Decimal
from math import ceil
from typing import Any

from django.db.models import Max, Min, Q, Sum

from games.models import Game, Night
from games.models.game import Scoring
from games.models.night import night_date
from players.models import Group, Player

from .models import Rating, Tally
from .outcomes import outcomes
from .tallies import tallies

SUMS = ("played", "wins", "chance", "places", "placing", "scored", "scores")
MOST_GAMES_NEEDED = 10
Figures = dict[str, Any]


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
    rating: Rating | None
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
        self.figures = [*_stored(group, scope), *_fresh(group, scope)]
        self.players = {player.pk: player for player in group.players.filter(one_off=False)}
        ratings = Rating.objects.filter(group=group, game=scope.game)
        self.ratings = {rating.player_id: rating for rating in ratings}

    def board(self, contested: bool | None = True) -> Board:
        parts: dict[int | None, list[Figures]] = {}
        for figures in self.figures:
            if contested in (None, figures["contested"]):
                parts.setdefault(figures["player_id"], []).append(figures)
        rows = [
            self._row(self.players[pk], each) for pk, each in parts.items() if pk in self.players
        ]
        most = max((row.played for row in rows), default=0)
        least = self.scope.least_games or min(ceil(most / 2), MOST_GAMES_NEEDED)
        qualified = [row for row in rows if row.played >= least]
        for row in qualified:
            row.place = 1 + sum(other.placing > row.placing + 1e-9 for other in qualified)
        rows.sort(key=lambda row: (*SORTS["placing"](row), -row.wins, row.player.name_key))
        sessions = sum(figures["played"] for figures in parts.get(None, []))
        # A title that is still open is not held by somebody who has left.
        over = self.scope.night or (self.scope.last_day or date.max) < self.today
        eligible = [row for row in rows if row.place and (over or not row.player.archived)]
        return Board(sessions, rows, least, [r for r in eligible if r.place == eligible[0].place])

    def _row(self, player: Player, parts: list[Figures]) -> Row:
        total = {name: sum(part[name] for part in parts) for name in SUMS}
        played, game = total["played"], self.scope.game
        name, pick = (
            ("lowest", min) if game and game.scoring == Scoring.LOWEST else ("highest", max)
        )
        best = pick((part[name] for part in parts if part[name] is not None), default=None)
        return Row(
            player=player,
            played=played,
            wins=total["wins"],
            chance=total["chance"] / played,
            average_place=total["places"] / played,
            placing=total["placing"] / played,
            average=total["scores"] / total["scored"] if game and total["scored"] else None,
            best=best if game else None,
            rating=self.ratings.get(player.pk),
        )


def _whole_months(scope: Scope) -> tuple[date, date]:
    """From the first of these days up to, but not including, the second."""
    first, last = scope.first_day or date.min, min(scope.last_day or date.max, date(9999, 1, 31))
    first = min(first, date(9999, 1, 1))
    start = first if first.day == 1 else (first.replace(day=1) + timedelta(32)).replace(day=1)
    return start, (last + timedelta(1)).replace(day=1)


def _stored(group: Group, scope: Scope) -> Iterable[Figures]:
    if scope.night:
        return []
    start, end = _whole_months(scope)
    chosen = {name: value for name in ("game", "size") if (value := getattr(scope, name))}
    stored = Tally.objects.filter(group=group, month__gte=start, month__lt=end, **chosen)
    sums = {f"all_{name}": Sum(name) for name in SUMS}
    rows = stored.values("player_id", "contested").annotate(
        **sums, all_highest=Max("highest"), all_lowest=Min("lowest")
    )
    return [{name.removeprefix("all_"): value for name, value in row.items()} for row in rows]


def _fresh(group: Group, scope: Scope) -> Iterable[Figures]:
    sessions = group.sessions.filter(game=scope.game) if scope.game else group.sessions.all()
    if scope.night:
        sessions = sessions.filter(night=scope.night)
    elif scope.first_day and scope.last_day:
        start, end = _whole_months(scope)
        edges = Q(night__date__lt=start) | Q(night__date__gte=end)
        sessions = sessions.filter(edges, night__date__range=(scope.first_day, scope.last_day))
    else:
        return []
    played = [each for each in outcomes(sessions) if scope.size in (None, each.size)]
    return [vars(tally) for tally in tallies(group.pk, played)]
