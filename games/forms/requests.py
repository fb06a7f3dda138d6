"""Answers to what phones ask for, and to entries that wait."""

from django import forms
from django.http import QueryDict

from games.models import Night


class RequestAnswerForm(forms.Form):
    """With a player it is about a request for that name, and without one about latecomers."""

    agrees = forms.BooleanField(required=False)

    def __init__(self, data: QueryDict, night: Night) -> None:
        super().__init__(data)
        self.fields["phone"] = forms.ModelMultipleChoiceField(
            night.phones.all(), to_field_name="uuid"
        )
        self.fields["player"] = forms.ModelChoiceField(
            night.group.players.all(), to_field_name="uuid", required=False
        )


class VerdictForm(forms.Form):
    entries = forms.RegexField(r"^[0-9]{1,9}(,[0-9]{1,9})*$", max_length=20_000)

    def clean_entries(self) -> set[int]:
        return {int(number) for number in self.cleaned_data["entries"].split(",")}
