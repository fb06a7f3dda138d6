from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.rules.pixmix.play import SECONDS

from ..house_rules import HouseRulesForm
from ..move_forms import IndexField, MoveForm


class PixMixHouseRules(HouseRulesForm):
    seconds = forms.IntegerField(
        label=_("Seconds per turn"), min_value=SECONDS[0], max_value=SECONDS[-1]
    )

    @classmethod
    def describe(cls, options: Any) -> list[str]:
        text = ngettext("%(count)s second a turn", "%(count)s seconds a turn", options.seconds)
        return [*super().describe(options), text % {"count": options.seconds}]


class TurnForm(MoveForm):
    turn = IndexField()


class CountForm(MoveForm):
    envelope = IndexField()
    seat = IndexField()
    count = forms.IntegerField()


MOVES: dict[str, type[MoveForm]] = {
    "start": TurnForm,
    "pause": TurnForm,
    "resume": TurnForm,
    "count": CountForm,
}
