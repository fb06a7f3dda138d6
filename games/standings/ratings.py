"""OpenSkill ratings, over all games and per game. Each step remembers the ratings before it."""

from collections.abc import Collection, Iterable
from datetime import date
from typing import Any, Self

import orjson
from django.db.models import IntegerField
from openskill.models import PlackettLuce, PlackettLuceRating

from config.common.db import bulk
from config.common.db.prepared import Prepared

from .models import ALL, Edition, Rating, RatingStep
from .outcomes import Outcome

MODEL = PlackettLuce()
Estimate = tuple[float, float, int]  # mu, sigma, games
NEWCOMER: Estimate = (MODEL.mu, MODEL.sigma, 0)
STEP_COLUMNS = ("edition_id", "game_id", "date", "night_id", "session_id", "changes")
RATING_COLUMNS = ("edition_id", "game_id", "player_id", "mu", "sigma", "games")
_OVERWRITE = (
    "ON CONFLICT (edition_id, game_id, player_id) DO UPDATE"
    " SET mu = excluded.mu, sigma = excluded.sigma, games = excluded.games"
)
stored = Prepared(
    lambda edition, game: Rating.objects.filter(edition=edition, game_id=game).values_list(
        *RATING_COLUMNS[1:]
    ),
    IntegerField(),
    IntegerField(),
)


class UncopiedTeams(list[list[PlackettLuceRating]]):
    """A list of teams that skips OpenSkill's deep copy, which would take most of its time."""

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Ledger:
    """Ratings by game and player, kept in memory while sessions are rated one after another."""

    def __init__(self, edition: Edition, rows: Iterable[Any] = ()) -> None:
        self.edition = edition
        self.skills: dict[tuple[int, int], Estimate] = {row[:2]: row[2:] for row in rows}
        self.touched: set[tuple[int, int]] = set()
        self.steps: list[tuple[Any, ...]] = []
        self.spare: list[PlackettLuceRating] = []

    @classmethod
    def load(cls, edition: Edition, games: Iterable[int]) -> Self:
        return cls(edition, (row for game in games for row in stored(edition.pk, game)))

    def rewind(self, since: date, games: Collection[int], most: int | None = None) -> int:
        """Take steps back, the latest first, and return how many."""
        steps = RatingStep.objects.filter(edition=self.edition, game_id__in=games, date__gte=since)
        latest = steps.order_by("-pk").values("pk")[:most]
        undone = RatingStep.objects.filter(pk__in=latest)
        for game, changes in undone.order_by("-pk").values_list("game_id", "changes"):
            for player, mu, sigma, count, _after in orjson.loads(changes):
                self.skills[game, player] = (mu, sigma, count)
                self.touched.add((game, player))
        return undone.delete()[0]

    def rate(self, outcomes: Iterable[Outcome], games: Collection[int] | None = None) -> None:
        for outcome in outcomes:
            if outcome.rated:
                self._rate(outcome, ALL)
                if games is None or outcome.game_id in games:
                    self._rate(outcome, outcome.game_id)

    def _rate(self, outcome: Outcome, game: int) -> None:
        """A side is as strong as its members' mean: two on one seat are not twice as good."""
        while len(self.spare) < len(outcome.sides):
            self.spare.append(MODEL.rating())
        skills, teams, before = self.skills, UncopiedTeams(), []
        for side, rating in zip(outcome.sides, self.spare, strict=False):
            members = [skills.get((game, player), NEWCOMER) for player in side.players]
            mus, sigmas, _ = zip(*members or [NEWCOMER], strict=True)
            rating.mu, rating.sigma = sum(mus) / len(mus), sum(sigmas) / len(mus)
            before.append((side.players, members, rating.mu, rating.sigma))
            teams.append([rating])
        rated = MODEL.rate(teams, ranks=[float(side.rank) for side in outcome.sides])
        changes = []
        for (players, members, side_mu, side_sigma), (after,) in zip(before, rated, strict=True):
            for player, (mu, sigma, count) in zip(players, members, strict=True):
                new_mu = mu + after.mu - side_mu
                skills[game, player] = (new_mu, sigma * after.sigma / side_sigma, count + 1)
                self.touched.add((game, player))
                changes.append((player, mu, sigma, count, new_mu))
        where = (outcome.date, outcome.night_id, outcome.session_id)
        # With the standard library, writing the floats takes a fifth of a replay.
        self.steps.append((self.edition.pk, game, *where, orjson.dumps(changes).decode()))

    def save(self) -> None:
        save_steps(self.steps)
        save_ratings(self.rating_rows())

    def rating_rows(self) -> list[tuple[Any, ...]]:
        return [(self.edition.pk, *key, *self.skills[key]) for key in self.touched]


def save_steps(rows: Iterable[Any]) -> None:
    bulk.insert(RatingStep, STEP_COLUMNS, rows)


def save_ratings(rows: Iterable[Any]) -> None:
    bulk.insert(Rating, RATING_COLUMNS, rows, _OVERWRITE)
