import json
from decimal import Decimal
from typing import Any

from django.core.management import CommandError, CommandParser

from games.models import Game
from games.sheets.registry import SHEETS
from games.standings.leaderboard import Row, board
from players.management.base import SiteCommand, group_named
from players.models import Group
from players.names import name_key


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
        "average_score": number(row.average),
        "best_score": number(row.best),
    }


def game_named(group: Group, name: str) -> Game | None:
    """None for one of the built-in games that the group has not played yet."""
    games = list(group.games.all())
    for game in games:
        if name_key(name) in (game.name_key, game.rules):
            return game
    if any(name_key(name) in (slug, name_key(sheet.name)) for slug, sheet in SHEETS.items()):
        return None
    known = ", ".join(game.name for game in games) or "none yet"
    raise CommandError(f"{group} has no game “{name}”. Games: {known}.")


class Command(SiteCommand):
    help = "Print a group's leaderboard."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--group", required=True, metavar="NAME")
        parser.add_argument("--game", metavar="NAME")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, group: str, game: str | None, **options: Any) -> None:
        found = group_named(group)
        sessions = (
            found.sessions.filter(game=game_named(found, game)) if game else found.sessions.all()
        )
        standings = board(sessions, one_game=bool(game))
        if options["json"]:
            rows = [as_json(row) for row in standings.rows]
            self.stdout.write(json.dumps({"sessions": standings.sessions, "rows": rows}))
            return
        self.stdout.write(f"{found}: {standings.sessions} games")
        self.stdout.write(f"  # Played  Wins  Rate{'  Average   Best' if game else ''}  Player")
        for row in standings.rows:
            scores = f" {row.average:8.1f} {number(row.best):6}" if row.best is not None else ""
            counts = f"{row.place:3} {row.played:6} {row.wins:5} {row.win_rate:5.0%}"
            self.stdout.write(f"{counts}{scores}  {row.player}")
