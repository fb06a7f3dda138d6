import re
from collections.abc import Iterator, Mapping
from random import SystemRandom
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.moves import Origin, playing
from games.rules.pictomania.dealing import deal_hands
from games.rules.pictomania.options import SECOND_EDITION, TOKEN_VALUES

from ..house_rules import HouseRulesForm, Preset
from ..move_forms import Entry, IndexField, MoveForm, SeatForm
from ..points import POINTS

NO_BREAK = "\u00a0"


def spell(tokens: Any, space: str = " ") -> str:
    return space.join(map(str, tokens))


class TokensField(forms.Field):
    widget = forms.TextInput({"class": "tokens", "autocomplete": "off"})

    def prepare_value(self, value: Any) -> Any:
        return spell(value) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> list[int]:
        parts = re.findall(r"[^\s,;]+", self.prepare_value(value) or "")
        if not all(
            part.isdecimal() and len(part) < 9 and int(part) in TOKEN_VALUES for part in parts
        ):
            raise forms.ValidationError(
                _("Tokens are whole numbers from 1 to 9999, with spaces between them.")
            )
        return sorted(map(int, parts), reverse=True)


class PictomaniaHouseRules(HouseRulesForm):
    by_head_count = ("scoring_tokens", "bonus_tokens")
    presets = {
        "first": Preset(_("First edition"), {"rounds": 5, "cards": 6}),
        "second": Preset(_("Second edition"), SECOND_EDITION),
    }
    presets_note = _(
        "The second edition (2018) has 4 rounds and 3 cards. We could not confirm its scoring, "
        "so its sheet starts on plain points."
    )

    scoring_tokens = TokensField(label=_("Each player’s scoring tokens"))
    bonus_tokens = TokensField(
        label=_("Bonus tokens"),
        help_text=_("This split is our default. Match it to your box, and it will be kept."),
    )
    cards = forms.TypedChoiceField(label=_("Word cards"), choices=[(6, "6"), (3, "3")], coerce=int)
    unguessed_sheep = forms.ChoiceField(
        label=_("Bonus of a black sheep whom nobody guessed"),
        choices=[("penalty", _("Counts minus")), ("zero", _("Counts nothing"))],
    )

    def clean(self) -> None:
        for name in self.by_head_count:
            if name in self.cleaned_data and len(self.cleaned_data[name]) != self.head_count - 1:
                message = _("Enter %(count)s values: one fewer than there are players.")
                self.add_error(name, message % {"count": self.head_count - 1})

    @classmethod
    def opening_way(cls, house_rules: Mapping[str, Any]) -> str | None:
        return POINTS.slug if house_rules["cards"] == SECOND_EDITION["cards"] else None

    @classmethod
    def describe(cls, options: Any) -> list[str]:
        lines = [
            *super().describe(options),
            gettext("Tokens %(values)s") % {"values": spell(options.scoring_tokens, NO_BREAK)},
            gettext("Bonus %(values)s") % {"values": spell(options.bonus_tokens, NO_BREAK)},
        ]
        if options.cards == SECOND_EDITION["cards"]:
            lines.append(gettext("3 word cards"))
        if options.unguessed_sheep == "zero":
            lines.append(gettext("An unguessed black sheep loses no bonus"))
        return lines


class MarkForm(MoveForm):
    seat = IndexField()
    drawer = IndexField()
    right = forms.NullBooleanField()


class MarkFinishedForm(MoveForm):
    seat = IndexField()
    finished = forms.BooleanField(required=False)


class NumberForm(SeatForm):
    number = forms.IntegerField()


class NameNumberForm(MoveForm):
    seat = IndexField()
    number = forms.IntegerField()


class DealForm(SeatForm):
    def entries(self) -> Iterator[Entry]:
        play = self.occasion.play
        seat = playing(self.cleaned_data["seat"], play.players)
        yield "deal", {"seat": seat, "hands": deal_hands(play, [seat], SystemRandom())}


class GuessForm(NumberForm):
    origins = (Origin.PLAYER,)
    drawer = IndexField()


class PlaceGuessForm(NumberForm):
    origins = (Origin.PROXY,)
    drawer = IndexField()
    place = IndexField(required=False)

    def entries(self) -> Iterator[Entry]:
        data = {name: value for name, value in self.cleaned_data.items() if value is not None}
        yield "place_guess", {**data, "unseen": data["seat"] in self.occasion.played_on_phone}


class PileForm(MoveForm):
    drawer = IndexField()


MOVES: dict[str, type[MoveForm]] = {
    "mark": MarkForm,
    "mark_finished": MarkFinishedForm,
    "number": NumberForm,
    "name_number": NameNumberForm,
    "deal": DealForm,
    "guess": GuessForm,
    "place_guess": PlaceGuessForm,
    "done": SeatForm,
    "void_pile": PileForm,
}
