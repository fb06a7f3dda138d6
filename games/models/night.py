from datetime import date, datetime, time, timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.common.db.prepared import Prepared
from players.models import Group, Public

NIGHT_ENDS_AT = timedelta(hours=5)
EARLIEST_YEAR = 1900
# Imported games without a date sort before all others, and fall in no period.
UNDATED = date.min


def night_date(group: Group, moment: datetime | None = None) -> date:
    """Go by the wall clock, so that a night is still one night when the clocks change."""
    local = (moment or timezone.now()).astimezone(group.zone).replace(tzinfo=None)
    return (local - NIGHT_ENDS_AT).date()


def day(when: date) -> str:
    return gettext("Undated") if when == UNDATED else date_format(when, gettext("j F Y"))


def end_of_tonight(group: Group) -> datetime:
    return datetime.combine(night_date(group), time(), group.zone) + timedelta(1) + NIGHT_ENDS_AT


class Night(Public):
    group = models.ForeignKey(Group, models.CASCADE, related_name="nights", verbose_name=_("group"))
    date = models.DateField(_("date"))
    place = models.CharField(_("place"), max_length=100, blank=True)
    note = models.TextField(_("note"), max_length=2000, blank=True)

    # Undoing an import keeps an edited night, and a later import finds it by `imported_place`.
    edited_at = models.DateTimeField(null=True, editable=False)
    imported_place = models.CharField(max_length=100, blank=True, editable=False)

    join_code = models.CharField(max_length=8, null=True, blank=True, unique=True, editable=False)
    code_expires_at = models.DateTimeField(null=True, editable=False)
    # It rises with every change that is not a move, which makes open screens refresh.
    screen_version = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["-date", "-pk"]
        indexes = [models.Index(fields=["group", "date"])]
        verbose_name = _("night")
        verbose_name_plural = _("nights")

    def __str__(self) -> str:
        # Translators: a Django date format, for weekday, day, month and year
        return date_format(self.date, gettext("l, j F Y")) if self.is_dated else day(self.date)

    def get_absolute_url(self) -> str:
        return reverse("night", args=[self.uuid])

    @property
    def is_dated(self) -> bool:
        return self.date != UNDATED

    @property
    def is_tonight(self) -> bool:
        return self.date == night_date(self.group)

    @property
    def joining_open(self) -> bool:
        return self.code_expires_at is not None and self.code_expires_at > timezone.now()

    def first_table(self) -> "Table":
        table = _tables_of.first(self.pk) or self.tables.get_or_create(number=1)[0]
        table.night = self
        return table


class Table(Public):
    night = models.ForeignKey(Night, models.CASCADE, related_name="tables")
    number = models.PositiveSmallIntegerField()

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["night", "number"], name="one_table")]

    def __str__(self) -> str:
        return gettext("Table %(number)s") % {"number": self.number}

    def get_absolute_url(self) -> str:
        return reverse("table_screen", args=[self.uuid])


_tables_of = Prepared(lambda night: Table.objects.filter(night=night)[:1], models.IntegerField())
