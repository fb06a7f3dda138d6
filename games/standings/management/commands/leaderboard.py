import json
from decimal import Decimal
from typing import Any

from django.core.management import CommandError, CommandParser

from config.common.commands import SiteCommand
from config.common.names import name_key
from games.models import Game
from games.sheets.registry import BUILT_IN
from games.standings.boards import Board, Row, Scope, Standings
from players.management.base import group_named
from players.models import Group


def number(value: Decimal | None) -> int | float | None:
    if value is None:
        return None
    return int(value) if value == int(value) else round(float(value), 4)


def as_json(row: Row) -> dict[str, Any]:
    return {
        "player": row.player.name,
        "place": row.place,
        "played": row.played,
        "wins": row.wins,
        "win_rate": round(row.win_rate, 4),
        "chance": round(row.chance, 4),
        "placing": round(row.placing, 4),
        "average_place": round(row.average_place, 4),
        "rating": row.rating.value if row.rating else None,
        "provisional": not row.rating or row.rating.provisional,
        "average_score": number(row.average),
        "best_score": number(row.best),
    }


def game_named(group: Group, name: str) -> Game | None:
    """None for one of the built-in games that the group has not played yet."""
    games = list(group.games.all())
    for game in games:
        if name_key(name) in (game.name_key, game.rules):
            return game
    if any(name_key(name) in (slug, name_key(sheet.name)) for slug, sheet in BUILT_IN.items()):
        return None
    known = ", ".join(game.name for game in games) or "none yet"
    raise CommandError(f"{group} has no game “{name}”. Games: {known}.")


class Command(SiteCommand):
    help = "Print a group's leaderboard."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--group", required=True, metavar="NAME")
        parser.add_argument("--game", metavar="NAME")
        parser.add_argument(
            "--all", action="store_true", help="co-operative, solo and winnerless too"
        )
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, group: str, game: str | None, **options: Any) -> None:
        found = group_named(group)
        chosen = game_named(found, game) if game else None
        standings = Board(0, [], 0)
        if chosen or not game:
            standings = Standings(found, Scope(chosen)).board(None if options["all"] else True)
        if options["json"]:
            rows = [as_json(row) for row in standings.rows]
            self.stdout.write(json.dumps({"sessions": standings.sessions, "rows": rows}))
            return
        self.stdout.write(f"{found}: {standings.sessions} games")
        self.stdout.write("  # Placing Played  Wins  Rate Rating Average   Best  Player")
        for row in standings.rows:
            rating = row.rating.value if row.rating else "-"
            average = "-" if row.average is None else f"{row.average:.1f}"
            best = "-" if row.best is None else number(row.best)
            counts = f"{row.placing:7.1f} {row.played:6} {row.wins:5} {row.win_rate:5.0%}"
            self.stdout.write(
                f"{row.place or '-':>3} {counts} {rating:>6} {average:>7} {best:>6}  {row.player}"
            )
