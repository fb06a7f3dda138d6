from django import forms
from django.utils.translation import gettext as _

from config.common.web.fields import DateInput
from config.common.web.versions import VersionedForm

from .models import Season


class SeasonForm(VersionedForm, forms.ModelForm[Season]):
    """Its instance must have a group."""

    saved_over: Season | None = None

    class Meta:
        model = Season
        fields = ["name", "first_day", "last_day", "least_games"]
        widgets = {"first_day": DateInput, "last_day": DateInput}

    def clean(self) -> None:
        values, own = self.cleaned_data, self.instance
        if "name" not in values or (own.pk and values["name"] == own.name):
            return
        namesake = Season.objects.filter(group=own.group_id, name=values["name"]).first()
        if namesake is None:
            return
        double_tap = all(getattr(namesake, name) == values.get(name) for name in self.Meta.fields)
        # A program, which sends no version, changes a season by saving it under its name.
        if not own.pk and (double_tap or self.shown_digests() is None):
            self.saved_over = namesake
        else:
            self.add_error("name", _("A season has that name. Edit that one, or choose another."))

    def save(self, commit: bool = True) -> Season:
        if self.saved_over:
            self.instance.pk, self.instance.uuid = self.saved_over.pk, self.saved_over.uuid
            self.instance._state.adding = False
        return super().save(commit)
