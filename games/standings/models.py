"""Seasons and share links are entered; the rest is derived, and `rebuild_standings` remakes it."""

import secrets

from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.models import Game, Night
from players.models import Group, Player, Public

GAMES_TO_SETTLE = 10


class Season(Public):
    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=60)
    first_day = models.DateField(_("first day"))
    last_day = models.DateField(_("last day"))
    least_games = models.PositiveSmallIntegerField(_("games needed to win it"), default=5)

    class Meta:
        ordering = ["-first_day"]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if self.first_day and self.last_day and self.last_day < self.first_day:
            raise ValidationError({"last_day": _("A season cannot end before it begins.")})


def new_token() -> str:
    return secrets.token_urlsafe(16)


class ShareLink(models.Model):
    """Opens one night's recap or, without a night, the leaderboard."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="share_links")
    night = models.ForeignKey(Night, models.CASCADE, null=True, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_token)

    def __str__(self) -> str:
        return str(self.night or self.group)

    def get_absolute_url(self) -> str:
        return reverse("shared", args=[self.token])


class Derived(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.player_id} at {self.game_id}"


class Tally(Derived):
    """One player's month at one game and table size. Without a player, it counts the sessions."""

    month = models.DateField()
    size = models.PositiveSmallIntegerField()
    contested = models.BooleanField()

    played = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    chance = models.FloatField(default=0)
    places = models.PositiveIntegerField(default=0)
    placing = models.FloatField(default=0)
    scored = models.PositiveIntegerField(default=0)
    scores = models.DecimalField(max_digits=20, decimal_places=4, default=0)
    highest = models.DecimalField(max_digits=15, decimal_places=4, null=True)
    lowest = models.DecimalField(max_digits=15, decimal_places=4, null=True)

    class Meta:
        indexes = [models.Index(fields=["group", "month"])]


def on_scale(mu: float) -> int:
    """OpenSkill starts everybody at 25; a scale around 1000 reads better."""
    return round(40 * mu)


class Skill(Derived):
    """Without a game, it is over all games."""

    mu = models.FloatField()
    sigma = models.FloatField()
    games = models.PositiveIntegerField()

    class Meta:
        abstract = True

    @property
    def value(self) -> int:
        return on_scale(self.mu)

    @property
    def provisional(self) -> bool:
        return self.games < GAMES_TO_SETTLE


class Rating(Skill):
    pass


class RatingStep(Skill):
    """A rating after one session, and before it: so any step is a point to replay from."""

    date = models.DateField()
    night_id = models.PositiveBigIntegerField(db_index=True)
    mu_before = models.FloatField()
    sigma_before = models.FloatField()

    class Meta:
        indexes = [models.Index(fields=["group", "date"])]
