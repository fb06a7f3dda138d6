from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Game, GameSession
from players.models import Group, Public

# An import whose `alive_at` is older than this has lost its process.
SILENCE = timedelta(minutes=3)
FILE_DROPPED = _("A player was removed for good meanwhile. Choose the file again.")


class Stage(models.TextChoices):
    READING = "reading", _("Reading the file")
    PREVIEW = "preview", _("Waiting for you")
    WRITING = "writing", _("Importing")
    DONE = "done", _("Imported")
    UNDOING = "undoing", _("Undoing")
    UNDONE = "undone", _("Undone")
    FAILED = "failed", _("Not imported")


BUSY = (Stage.READING, Stage.WRITING, Stage.UNDOING)


class Import(Public):
    """One file on its way into a group, and afterwards what is needed to undo it."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="imports")
    name = models.CharField(max_length=255)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.READING)
    language = models.CharField(max_length=10, default="en")
    options = models.JSONField(default=dict)
    summary = models.JSONField(default=dict)
    message = models.TextField(blank=True)
    percent = models.PositiveSmallIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)
    alive_at = models.DateTimeField(default=timezone.now)
    backstage = models.ForeignKey(Group, models.SET_NULL, null=True, related_name="+")
    made = models.JSONField(default=dict)  # ids of the players, games, nights and seasons it added

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("import", args=[self.uuid])

    @property
    def is_busy(self) -> bool:
        return self.stage in BUSY

    def set(self, **values: object) -> None:
        values["alive_at"] = timezone.now()
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=values)


class Piece(models.Model):
    """Part of an uploaded file, compressed, and kept only until it is imported."""

    of = models.ForeignKey(Import, models.CASCADE, related_name="pieces")
    content = models.BinaryField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.pk)


class Receipt(models.Model):
    """The stored `history.Mark` of an imported session, by which a later file finds it again."""

    of = models.ForeignKey(Import, models.CASCADE, related_name="receipts")
    session = models.ForeignKey(GameSession, models.CASCADE, related_name="receipts")
    # The session that this one updated, which is hidden but kept for an undo.
    replaces = models.ForeignKey(GameSession, models.SET_NULL, null=True, related_name="+")
    key = models.CharField(max_length=80)
    kind = models.CharField(max_length=12)
    digest = models.CharField(max_length=64, blank=True)
    modified = models.CharField(max_length=30, blank=True)
    placed_by = models.CharField(max_length=10, blank=True, default="")  # a `history.PlacedBy`

    def __str__(self) -> str:
        return self.key


class ErasedPlay(models.Model):
    """What is left of a session that was deleted for good, so that no file brings it back."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="erased_plays")
    # Undoing the import that brought the play deletes this row, and the file can bring it again.
    of = models.ForeignKey(Import, models.CASCADE, null=True, related_name="erased_plays")
    game = models.ForeignKey(Game, models.SET_NULL, null=True, related_name="+")
    marks = models.JSONField(default=list)  # each a `history.Mark`
    scores = models.JSONField(default=list)  # pairs of a player's id and their score

    def __str__(self) -> str:
        return str(self.pk)
