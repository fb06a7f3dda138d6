"""The parts of the Seats page besides who sits where: its version, and from when it applies."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from config.common.web.versions import VersionedForm
from games.play.starting import Place
from players.colours import Colour

NEXT, NOW = "next", "now"


def _spelt(places: Sequence[Place]) -> str:
    return ", ".join(f"{place.name} ({Colour(place.colour).label})" for place in places)


class SeatChangeForm(VersionedForm, forms.Form):
    seats = forms.CharField(label=_("Seats and colours"), required=False)
    when = forms.ChoiceField(choices=[(NEXT, NEXT), (NOW, NOW)], required=False)

    def __init__(
        self, data: QueryDict | None, stored: Sequence[Place], chosen: Sequence[Place]
    ) -> None:
        sent = {**data.dict(), "seats": _spelt(chosen)} if data else None
        super().__init__(sent, initial={"seats": _spelt(stored)})

    @property
    def from_next(self) -> bool | None:
        return {NEXT: True, NOW: False}.get(self.cleaned_data["when"])
