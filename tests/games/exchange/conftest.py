import io
import json

import pytest
from django.core.management import call_command

from games.standings.boards import Scope, Standings


@pytest.fixture
def bring(group, tmp_path):
    """Imports text or bytes with the command, and gives its JSON and its notes."""

    def run(content, *options, into=None, name="history"):
        path, out, notes = tmp_path / name, io.StringIO(), io.StringIO()
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        arguments = [path, "--group", into or group.name, "--json", *options]
        call_command("import_history", *arguments, stdout=out, stderr=notes)
        run.notes = notes.getvalue()
        return json.loads(out.getvalue())

    return run


def counts(added=0, updated=0, unchanged=0, skipped=()):
    return {"added": added, "updated": updated, "unchanged": unchanged, "skipped": list(skipped)}


def plays(group):
    """Each as a line such as `2024-03-13 Dice: Red 3*, Blue 1`."""

    def shown(seat):
        score = "" if seat.score is None else f" {seat.score.normalize():f}"
        return f"{seat.name}{score}{'*' * seat.is_winner}"

    return [
        f"{each.night.date} {each.game}: {', '.join(map(shown, each.seating))}"
        for each in group.sessions.kept()
    ]


def standings(group):
    """Every figure of every leaderboard."""

    def close(row):
        return (round(x, 6) for x in (row.placing, row.chance, row.rating.mu if row.rating else 0))

    def figures(game, contested):
        board = Standings(group, Scope(game)).board(contested)
        return board.sessions, [
            (row.player.name, row.played, row.wins, row.average, row.best, row.place, *close(row))
            for row in board.rows
        ]

    games = [None, *group.games.filter(sessions__in=group.sessions.counted())]
    return {(str(game), kind): figures(game, kind) for game in games for kind in (True, False)}
