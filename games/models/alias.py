from django.db import models

from players.models import Player, digest

from .game import Game


class Alias(models.Model):
    """What a file calls a player or a game, so that later imports follow merges and renames."""

    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="aliases")
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="aliases")
    key = models.CharField(max_length=64)

    def __str__(self) -> str:
        return self.key

    @staticmethod
    def key_for(name_or_id: str) -> str:
        """Store a digest, so that the name of somebody who was removed is not kept."""
        return digest(name_or_id)
