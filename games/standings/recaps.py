"""A night in a few lines: its winner, the records broken, and whose rating moved."""

from decimal import Decimal
from typing import Any

from django.db.models import Max, Min

from games.models import Night, Seat
from games.models.game import Scoring

from . import upkeep
from .boards import Scope, Standings
from .models import ALL, RatingStep, Skill
from .outcomes import outcomes
from .profiles import better_first


def of_night(night: Night) -> dict[str, Any]:
    players = {player.pk: player for player in night.group.players.all()}
    before: dict[int, int] = {}
    after: dict[int, Skill] = {}
    steps = RatingStep.objects.filter(edition=upkeep.current(night.group_id), game_id=ALL)
    for step in steps.filter(date=night.date, night_id=night.pk).order_by("pk"):
        for player, (was, now) in step.moves().items():
            before.setdefault(player, was.value)
            after[player] = now
    changes = [(players[pk], step, step.value - before[pk]) for pk, step in after.items()]
    return {
        "board": Standings(night.group, Scope(night=night)).board(),
        "sessions": night.sessions.counted().with_seats(),
        "records": _records(night, players),
        "changes": sorted((c for c in changes if not c[0].one_off), key=lambda c: -c[2]),
    }


def _records(night: Night, players: dict[int, Any]) -> list[dict[str, Any]]:
    """A game's first scores break nothing."""
    games = {game.pk: game for game in night.group.games.all()}
    earlier = night.group.sessions.setting_records().before(night).order_by()
    extremes = Seat.objects.filter(session__in=earlier).order_by().values_list("session__game")
    standing: dict[int, Decimal | None] = {
        game: lowest if games[game].scoring == Scoring.LOWEST else highest
        for game, lowest, highest in extremes.annotate(Min("score"), Max("score"))
    }
    broken: dict[int, dict[str, Any]] = {}
    for outcome in outcomes(night.sessions.setting_records()):
        game, record = games[outcome.game_id], standing.get(outcome.game_id)
        scores = [side.score for side in outcome.sides if side.score is not None]
        if not scores:
            continue
        best = min(scores, key=lambda score: better_first(game, score))
        if record is not None and better_first(game, best) >= better_first(game, record):
            continue
        standing[game.pk] = best
        if record is not None:
            holders = [players[pk] for pk, side in outcome.people() if side.score == best]
            former = broken.get(game.pk, {}).get("former", record)
            broken[game.pk] = {"game": game, "score": best, "former": former, "holders": holders}
    return list(broken.values())
