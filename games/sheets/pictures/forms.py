from collections.abc import Iterator, Mapping
from random import SystemRandom
from typing import Any, cast

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.common.web.fields import NameField
from games.decks.models import PictureDeck
from games.rules.moves import Origin
from games.rules.pictures import bag
from games.rules.pictures.round import COORDINATES, GUESSING, MATERIAL_SETS, PicturesRound
from games.rules.protocol import reveal_begun
from games.sheets import dealt_pictures
from players.models import Group

from ..house_rules import PICTURES, DeckField, HouseRulesWithDeck, too_few
from ..move_forms import Entry, IndexField, MoveForm, SeatForm, SeatsField
from . import materials


class StandInsInput(forms.MultiWidget):
    def __init__(self, *, hidden: bool = False) -> None:
        suggestions = (materials.LABELS[f"no {material}"] for material in MATERIAL_SETS)
        inputs = [
            forms.TextInput({"placeholder": each, "aria-label": each}) for each in suggestions
        ]
        super().__init__([forms.HiddenInput() for _each in inputs] if hidden else inputs)

    def decompress(self, value: Any) -> list[str]:
        return list(value or ())

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return list(data[name]) if name in data else super().value_from_datadict(data, files, name)


class StandInsField(forms.MultiValueField):
    def __init__(self, **kwargs: Any) -> None:
        names = [NameField(max_length=40, required=False) for _material in MATERIAL_SETS]
        super().__init__(names, widget=StandInsInput, required=False, **kwargs)

    def compress(self, data_list: Any) -> list[str]:
        return list(data_list)


class PicturesHouseRules(HouseRulesWithDeck):
    neutral = (*HouseRulesWithDeck.neutral, "sets_move", "stand_ins")
    prominent = ("without_box", "deck", "stand_ins")

    deck = DeckField(label=_("Pictures to build"))
    stand_ins = StandInsField(
        label=_("Things to build with"),
        help_text=_("Gather these five sets, or name your own. They are kept for next time."),
    )
    sets_move = forms.ChoiceField(
        label=_("The material sets move"),
        choices=[("left", _("To the left")), ("right", _("To the right"))],
    )
    deciding_round = forms.BooleanField(
        label=_("Deciding round"),
        required=False,
        help_text=_("While the lead is shared after the last round, everybody plays one more."),
    )

    def __init__(self, data: Mapping[str, Any], head_count: int, group: Group) -> None:
        super().__init__(data, head_count, group)
        if not self.is_without_box:
            self.fields.pop("deck", None)
            self.fields["stand_ins"].widget = StandInsInput(hidden=True)

    def decks(self) -> QuerySet[PictureDeck]:
        return PictureDeck.objects.open_to([self.group])

    def shortage(self, deck: str) -> str:
        return too_few(
            len(COORDINATES), dealt_pictures.in_deck(self.group.pk, deck).count(), PICTURES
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
    summary = _("The build of %(builder)s, guessed by: %(guessers)s")
    about = ("builder",)
    builder = IndexField()
    guessers = SeatsField()


class PhotoForm(SeatForm):
    summary = _("The photo of %(seat)s")
    secrets = ("photo",)
    about = ("seat",)
    photo = forms.CharField(max_length=2)

    def entries(self) -> Iterator[Entry]:
        detail = self.occasion.detail
        # Whoever has seen the guesses could name the photo that most of them chose.
        if detail.stage > GUESSING and self.cleaned_data["seat"] not in detail.photos:
            self.needs_allowing(reveal_begun())
        yield from super().entries()


class DrawForm(SeatForm):
    def entries(self) -> Iterator[Entry]:
        if self.occasion.detail.stage > GUESSING:
            raise reveal_begun()
        rounds = [cast(PicturesRound, each.detail) for each in self.occasion.state.rounds]
        yield "draw", {**self.cleaned_data, "photo": bag.draw(rounds, SystemRandom())}


class GuessForm(SeatForm):
    summary = _("The guess of %(seat)s for %(builder)s")
    secrets = ("photo",)
    about = ("seat", "builder")
    builder = IndexField()
    photo = forms.CharField(max_length=2, required=False, empty_value=None)

    def entries(self) -> Iterator[Entry]:
        # A guess wipes the “Who was right” ticks, so the scorekeeper must have chosen its tab.
        ticked = self.cleaned_data["builder"] in self.occasion.detail.marked
        if ticked and self.occasion.session.tab != "guesses":
            self.needs_allowing(reveal_begun())
        yield from super().entries()


class UnlockForm(SeatForm):
    # On a phone that is passed round, unlocking would show the card to the next player.
    origins = (Origin.PLAYER,)


class NamePhotoForm(MoveForm):
    summary = _("The photo of %(seat)s: %(photo)s")
    about = ("seat",)
    seat = IndexField()
    photo = forms.CharField(max_length=2)


MOVES: dict[str, type[MoveForm]] = {
    "right": RightForm,
    "photo": PhotoForm,
    "draw": DrawForm,
    "guess": GuessForm,
    "lock": SeatForm,
    "unlock": UnlockForm,
    "name_photo": NamePhotoForm,
}
