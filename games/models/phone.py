from django.db import models
from django.utils.translation import gettext as _

from players.models import Player, Public

from .night import Night, Table
from .session import GameSession


class Phone(Public):
    """A browser that has joined a night. Without a player it only watches."""

    night = models.ForeignKey(Night, models.CASCADE, related_name="phones")
    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="phones")
    asks_for = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    keeps = models.ForeignKey(Table, models.SET_NULL, null=True, related_name="keepers")
    is_screen = models.BooleanField(default=False)
    # Whether a host or scorekeeper is asking. A player then has to give the consent.
    asks_as_keeper = models.BooleanField(default=False)
    # Its player arrived during a game, and nobody has seated them or told them to wait.
    is_latecomer = models.BooleanField(default=False)
    was_declined = models.BooleanField(default=False)
    expires_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["night", "player"], name="one_phone")]

    def __str__(self) -> str:
        if self.player:
            return self.player.name
        label = _("Screen %(mark)s") if self.is_screen else _("Onlooker %(mark)s")
        return label % {"mark": self.uuid.hex[:3].upper()}

    @property
    def asks_for_a_taken_name(self) -> bool:
        return Phone.objects.filter(night=self.night_id, player=self.asks_for_id).exists()


class Draft(models.Model):
    """Answers that are still being typed. They are not moves, and refresh no other screen."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="drafts")
    round = models.PositiveSmallIntegerField()
    turn = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    by_partner = models.BooleanField(default=False)  # The two phones of a shared seat both type.
    answers = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["session", "round", "turn", "seat", "by_partner"], name="one_draft"
            )
        ]

    def __str__(self) -> str:
        return f"{self.round}.{self.turn}.{self.seat}"
