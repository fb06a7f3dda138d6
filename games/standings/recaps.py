"""A night in a few lines: its winner, the records broken, and whose rating moved."""

from decimal import Decimal
from typing import Any

from django.db.models import Max, Min

from games.models import GameSession, Night
from games.models.game import Scoring

from . import upkeep
from .boards import Scope, Standings
from .models import ALL, SCORE_UNITS, RatingStep, Skill, Tally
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


def _extremes_before(night: Night) -> dict[int, tuple[Decimal, Decimal]]:
    """For each game, the lowest and highest score that counts for records before this night."""
    month, games = night.date.replace(day=1), set(night.sessions.values_list("game", flat=True))
    stored = Tally.objects.filter(edition=upkeep.current(night.group_id), game_id__in=games)
    extremes = stored.filter(month__lt=month).exclude(lowest=None).values_list("game_id")
    scores = {
        game: [Decimal(units) / SCORE_UNITS for units in pair]
        for game, *pair in extremes.annotate(Min("lowest"), Max("highest"))
    }
    nights = night.group.nights.filter(date__range=(month, night.date)).order_by()
    lately = GameSession.objects.setting_records().filter(night__in=nights, game__in=games)
    for outcome in outcomes(lately.before(night)):
        own = (side.score for side in outcome.sides if side.score is not None)
        scores.setdefault(outcome.game_id, []).extend(own)
    return {game: (min(found), max(found)) for game, found in scores.items() if found}


def _records(night: Night, players: dict[int, Any]) -> list[dict[str, Any]]:
    """The records broken on this night. A game's first scores break none."""
    games = {game.pk: game for game in night.group.games.all()}
    standing = {
        game: low if games[game].scoring == Scoring.LOWEST else high
        for game, (low, high) in _extremes_before(night).items()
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
