"""Keeps the stored standings in step. The work depends on how far back a change reaches."""

from datetime import date
from statistics import fmean
from typing import Any

from django.db import transaction
from openskill.models import PlackettLuce

from games.models import GameSession
from players.models import Group

from .models import Rating, RatingStep, Tally
from .outcomes import Outcome, outcomes
from .tallies import tallies

MODEL = PlackettLuce()
Key = tuple[int | None, int | None]  # player, and game or None for all games
Skill = tuple[float, float, int]  # mu, sigma, games
NEWCOMER: Skill = (MODEL.mu, MODEL.sigma, 0)


def on_results_changed(group_id: int, since: date | None, **kwargs: Any) -> None:
    update(group_id, since)


@transaction.atomic
def update(group_id: int, since: date | None = None) -> None:
    Group.objects.select_for_update().filter(pk=group_id).first()
    month = (since or date.min).replace(day=1)
    recent = outcomes(GameSession.objects.filter(group=group_id, night__date__gte=month))
    Tally.objects.filter(group=group_id, month__gte=month).delete()
    Tally.objects.bulk_create(tallies(group_id, recent))
    _replay(group_id, since, [each for each in recent if each.date >= (since or date.min)])


def _replay(group_id: int, since: date | None, played: list[Outcome]) -> None:
    ratings = Rating.objects.filter(group=group_id)
    undone = RatingStep.objects.filter(group=group_id, date__gte=since or date.min)
    stored = {(r.player_id, r.game_id): r for r in ratings}
    skills: dict[Key, Skill] = {}
    if since:
        skills = {key: (r.mu, r.sigma, r.games) for key, r in stored.items()}
        before = undone.order_by("-pk").values_list(
            "player", "game", "mu_before", "sigma_before", "games"
        )
        skills |= {(player, game): (mu, sigma, n - 1) for player, game, mu, sigma, n in before}
    undone.delete()
    RatingStep.objects.bulk_create(
        step
        for outcome in played
        if outcome.contested and not outcome.partial
        for game_id in (None, outcome.game_id)
        for step in _rate(group_id, outcome, game_id, skills)
    )
    changed = {key: skill for key, skill in skills.items() if skill[2]}
    outdated = []
    for key, rating in stored.items():
        if changed.get(key) == (rating.mu, rating.sigma, rating.games):
            del changed[key]
        else:
            outdated.append(rating.pk)
    ratings.filter(pk__in=outdated).delete()
    Rating.objects.bulk_create(
        Rating(group_id=group_id, player_id=player, game_id=game, mu=mu, sigma=sigma, games=games)
        for (player, game), (mu, sigma, games) in changed.items()
    )


def _rate(
    group_id: int, outcome: Outcome, game_id: int | None, skills: dict[Key, Skill]
) -> list[RatingStep]:
    """A side is as strong as its members' mean: two on one seat are not twice as good."""
    before = []
    for side in outcome.sides:
        members = [skills.get((player, game_id), NEWCOMER) for player in side.players] or [NEWCOMER]
        before.append((fmean(each[0] for each in members), fmean(each[1] for each in members)))
    ranks = [float(side.rank) for side in outcome.sides]
    rated = MODEL.rate([[MODEL.rating(*skill)] for skill in before], ranks=ranks)
    steps = []
    for side, (side_mu, side_sigma), (after,) in zip(outcome.sides, before, rated, strict=True):
        for player in side.players:
            mu, sigma, games = skills.get((player, game_id), NEWCOMER)
            new_mu, new_sigma = mu + after.mu - side_mu, sigma * after.sigma / side_sigma
            skills[player, game_id] = (new_mu, new_sigma, games + 1)
            steps.append(
                RatingStep(
                    group_id=group_id,
                    player_id=player,
                    game_id=game_id,
                    date=outcome.date,
                    night_id=outcome.night_id,
                    mu=new_mu,
                    sigma=new_sigma,
                    games=games + 1,
                    mu_before=mu,
                    sigma_before=sigma,
                )
            )
    return steps
