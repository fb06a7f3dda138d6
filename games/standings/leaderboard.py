from dataclasses import dataclass
from decimal import Decimal

from django.db.models import Avg, Count, Max, Q

from games.models import Seat
from games.models.session import GameSessionQuerySet
from players.models import Player


@dataclass
class Row:
    player: Player
    played: int
    wins: int
    average: Decimal | None
    best: Decimal | None
    place: int = 0

    @property
    def win_rate(self) -> float:
        return self.wins / self.played


@dataclass(frozen=True)
class Board:
    sessions: int
    rows: list[Row]


def board(sessions: GameSessionQuerySet, *, one_game: bool) -> Board:
    """By wins, then win rate. Scores of different games do not compare, so they need one game."""
    counted = sessions.counted().order_by()
    figures = (
        Seat.objects.filter(session__in=counted, took_part=True, player__isnull=False)
        .values_list("player")
        .order_by()
        .annotate(
            Count("pk"), wins=Count("pk", Q(is_winner=True)), mean=Avg("score"), top=Max("score")
        )
    )
    players = Player.objects.in_bulk([player for player, *_ in figures])
    rows = [
        Row(players[player], played, wins, mean if one_game else None, top if one_game else None)
        for player, played, wins, mean, top in figures
    ]
    rows.sort(key=lambda row: (-row.wins, -row.win_rate, row.player.name_key))
    for row in rows:
        row.place = 1 + sum((r.wins, r.win_rate) > (row.wins, row.win_rate) for r in rows)
    return Board(counted.count(), rows)
