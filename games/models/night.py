from datetime import date, datetime, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as gettext_now
from django.utils.translation import gettext_lazy as _

from players.models import Group, Public

NIGHT_ENDS_AT = timedelta(hours=5)


def night_date(group: Group, moment: datetime | None = None) -> date:
    """By the wall clock, so a night is still one night when the clocks change."""
    local = (moment or timezone.now()).astimezone(group.zone).replace(tzinfo=None)
    return (local - NIGHT_ENDS_AT).date()


class Night(Public):
    group = models.ForeignKey(Group, models.CASCADE, related_name="nights")
    date = models.DateField(_("date"))
    place = models.CharField(_("place"), max_length=100, blank=True)
    note = models.TextField(_("note"), max_length=2000, blank=True)

    class Meta:
        ordering = ["-date", "-pk"]
        indexes = [models.Index(fields=["group", "date"])]
        verbose_name = _("night")
        verbose_name_plural = _("nights")

    def __str__(self) -> str:
        return date_format(self.date, "l, j F Y")

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.uuid])

    @property
    def is_tonight(self) -> bool:
        return self.date == night_date(self.group)

    def first_table(self) -> "Table":
        return self.tables.first() or self.tables.get_or_create(number=1)[0]


class Table(Public):
    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["night", "number"], name="one_table")]

    def __str__(self) -> str:
        return gettext_now("Table %(number)s") % {"number": self.number}
