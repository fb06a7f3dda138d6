from collections.abc import Iterable, Mapping, Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from config.common.web.versions import EMPTY, VersionedForm
from games.models.game import Scoring


class ResultVersionForm(VersionedForm, forms.Form):
    """The single version of a result's page, which has several forms. Validate those first.

    It includes how the game is won, because the page showed that and it decides the winner.
    """

    scoring = forms.ChoiceField(label=_("Who wins"), choices=Scoring.choices, required=False)

    def __init__(
        self,
        data: QueryDict | None,
        scoring: str,
        stored: Sequence[forms.BoundField] = (),
        merged: Mapping[str, str] | None = None,
    ) -> None:
        """`merged` maps the prefix of a merged player's row to that of the survivor's row."""
        super().__init__(data, initial={"scoring": scoring})
        self.stored, self.merged = stored, merged or {}

    def versioned_fields(self) -> Iterable[forms.BoundField]:
        return [self["scoring"], *self.stored]

    def shown_digests(self) -> dict[str, str] | None:
        if (shown := super().shown_digests()) is None:
            return None
        renamed = {}
        for name, digest in shown.items():
            prefix, dash, rest = name.partition("-")
            renamed[self.merged.get(prefix, prefix) + dash + rest] = digest
        return renamed

    def show_stored(self, field: forms.BoundField) -> None:
        """A seat that was removed meanwhile stays ticked if this page has changed its entries."""
        shown = self.shown_digests() or {}
        row = (each for each in self.stored if each.form is field.form)
        changed = (shown.get(f.html_name, EMPTY) not in self.sent_digests(f) for f in row)
        was_unseated = field.form.prefix and not field.form.initial
        if not (was_unseated and any(changed)):
            super().show_stored(field)
