"""One of a group's own games."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from config.common import names
from config.common.web.fields import NameField
from config.common.web.versions import VersionedForm
from games.models import Game
from games.models.game import Layout
from games.rules.anygame.grid import MOST_ROWS
from games.sheets.registry import check_game_name


class CategoriesField(forms.CharField):
    widget = forms.Textarea({"rows": 4})

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        typed = super().clean(value)
        parts = typed.splitlines() if "\n" in typed else typed.split(",")
        lines = [name for part in parts if (name := names.tidy(part))]
        if len(lines) > MOST_ROWS or any(len(line) > 40 for line in lines):
            raise ValidationError(_("Up to 100 categories, of up to 40 characters each."))
        return lines


class GameForm(VersionedForm, forms.ModelForm[Game]):
    categories = CategoriesField(
        label=_("Categories"), required=False, help_text=_("One a line, for a sheet of categories.")
    )

    class Meta:
        model = Game
        fields = ["name", "scoring", "has_teams", "layout", "categories"]
        field_classes = {"name": NameField}

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        check_game_name(name, self.instance.rules)
        return name

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("layout") == Layout.CATEGORIES and values.get("categories") == []:
            self.add_error("categories", _("Name at least one category."))
