from collections.abc import Iterator
from random import SystemRandom
from typing import Any, cast

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.pictures import bag
from games.rules.pictures.play import PicturesRound

from ..house_rules import HouseRulesForm
from ..move_forms import Entry, IndexField, MoveForm, SeatForm, SeatsField


class PicturesHouseRules(HouseRulesForm):
    neutral = ("sets_move",)

    sets_move = forms.ChoiceField(
        label=_("The material sets move"),
        choices=[("left", _("To the left")), ("right", _("To the right"))],
    )
    deciding_round = forms.BooleanField(
        label=_("Deciding round"),
        required=False,
        help_text=_("While the lead is shared after the last round, everybody plays one more."),
    )

    @classmethod
    def describe(cls, options: Any) -> list[str]:
        left, right = gettext("Sets move left"), gettext("Sets move right")
        deciding = [gettext("Deciding round on a tie")] if options.deciding_round else []
        return [
            *super().describe(options),
            left if options.sets_move == "left" else right,
            *deciding,
        ]


class RightForm(MoveForm):
    builder = IndexField()
    guessers = SeatsField()


class PhotoForm(SeatForm):
    photo = forms.CharField(max_length=2)


class DrawForm(SeatForm):
    def entries(self) -> Iterator[Entry]:
        rounds = [cast(PicturesRound, each.play) for each in self.occasion.state.rounds]
        yield "draw", {**self.cleaned_data, "photo": bag.draw(rounds, SystemRandom())}


class GuessForm(SeatForm):
    builder = IndexField()
    photo = forms.CharField(max_length=2, required=False, empty_value=None)


class NamePhotoForm(MoveForm):
    seat = IndexField()
    photo = forms.CharField(max_length=2)


MOVES: dict[str, type[MoveForm]] = {
    "right": RightForm,
    "photo": PhotoForm,
    "draw": DrawForm,
    "guess": GuessForm,
    "lock": SeatForm,
    "name_photo": NamePhotoForm,
}
