from django.db import models
from django.urls import reverse

from games.decks.models import Image
from players.models import Public

from .session import GameSession


class Artwork(Public):
    """One seat's drawing, or the photo of its build. It is neither a move nor a secret."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="artworks")
    deal = models.CharField(max_length=16)  # A round that starts afresh gets a new deal.
    seat = models.PositiveSmallIntegerField()
    photo = models.BinaryField(null=True)
    # How much ink it holds, and how many batches came in the second that began at `burst_at`.
    size = models.PositiveIntegerField(default=0)
    burst = models.PositiveSmallIntegerField(default=0)
    burst_at = models.FloatField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["session", "deal", "seat"], name="one_artwork")
        ]

    def __str__(self) -> str:
        return f"{self.deal}.{self.seat}"

    def get_absolute_url(self) -> str:
        return reverse("artwork", args=[self.uuid])


class Ink(models.Model):
    """A batch of additions to a drawing; see `games.rules.ink`. Only ever appended."""

    artwork = models.ForeignKey(Artwork, models.CASCADE, related_name="ink")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()
    marks = models.JSONField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["session", "number"], name="one_ink")]

    def __str__(self) -> str:
        return str(self.number)


class DealtPicture(models.Model):
    """An uploaded picture that a session's moves name by `key`. It outlives its deck."""

    session = models.ForeignKey(GameSession, models.CASCADE, related_name="dealt_pictures")
    key = models.CharField(max_length=64)
    image = models.ForeignKey(Image, models.PROTECT, to_field="uuid", related_name="dealt_pictures")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "key"], name="one_prop")]

    def __str__(self) -> str:
        return self.key
