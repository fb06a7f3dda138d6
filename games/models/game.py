from django.db import models
from django.utils.translation import gettext_lazy as _

from games.rules.anygame import grid, ranking
from players.models import Group, Named


class Scoring(models.TextChoices):
    HIGHEST = ranking.HIGHEST, _("Highest score wins")
    LOWEST = ranking.LOWEST, _("Lowest score wins")
    NO_POINTS = ranking.NO_POINTS, _("No points")
    COOPERATIVE = ranking.COOPERATIVE, _("Co-operative")


class Layout(models.TextChoices):
    FINAL = grid.FINAL, _("One final score")
    ROUNDS = grid.ROUNDS, _("Round by round")
    CATEGORIES = grid.CATEGORIES, _("Categories")


class Game(Named):
    """A game on a group's shelf, with the house rules and the tab that the group used last."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="games", verbose_name=_("group"))
    name = models.CharField(_("name"), max_length=200)
    rules = models.CharField(_("rules"), max_length=30, editable=False)
    house_rules = models.JSONField(default=dict, editable=False)
    tab = models.CharField(max_length=20, blank=True, editable=False)

    scoring = models.CharField(
        _("who wins"), max_length=12, choices=Scoring, default=Scoring.HIGHEST
    )
    has_teams = models.BooleanField(_("played in teams"), default=False)
    layout = models.CharField(_("its sheet"), max_length=12, choices=Layout, default=Layout.FINAL)
    categories = models.JSONField(_("categories"), default=list, blank=True)

    class Meta:
        ordering = ["name_key"]
        constraints = [models.UniqueConstraint(fields=["group", "name_key"], name="one_game")]
        verbose_name = _("game")
        verbose_name_plural = _("games")
