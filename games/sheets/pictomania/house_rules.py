import re
from collections.abc import Mapping
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.decks.dealing import in_play
from games.decks.models import Level, WordDeck
from games.rules.pictomania.options import ANY_LEVEL, RISING, SECOND_EDITION, TOKEN_VALUES
from players.models import Group

from ..house_rules import DeckField, HouseRulesWithDeck, Preset, too_few
from ..points import POINTS

NO_BREAK = "\u00a0"
LEVEL_NAMES = {
    RISING: _("Rising levels"),
    ANY_LEVEL: _("Any level"),
    **{str(level): label for level, label in Level.choices},
}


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


class PictomaniaHouseRules(HouseRulesWithDeck):
    by_head_count = ("scoring_tokens", "bonus_tokens")
    prominent = ("without_box", "deck", "level", *by_head_count)
    presets = {
        "first": Preset(_("First edition"), {"rounds": 5, "cards": 6}),
        "second": Preset(_("Second edition"), SECOND_EDITION),
    }
    presets_note = _(
        "The second edition (2018) has 4 rounds and 3 cards. We could not confirm its scoring, "
        "so its sheet starts on plain points."
    )

    deck = DeckField(label=_("Words"), empty_label=_("The cards in the box"))
    level = forms.ChoiceField(label=_("Level"), choices=list(LEVEL_NAMES.items()), required=False)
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

    def __init__(self, data: Mapping[str, Any], head_count: int, group: Group) -> None:
        super().__init__(data, head_count, group)
        if not self.data.get("deck"):
            del self.fields["level"]

    @property
    def upfront(self) -> list[forms.BoundField]:
        """With the box, the tokens are shown first, so that they can be compared with it."""
        later = self.by_head_count if self.is_without_box else ()
        return [field for field in super().upfront if field.name not in later]

    def shortage(self, deck: str) -> str:
        chosen = str(self["cards"].data)
        return too_few(int(chosen) if chosen in ("3", "6") else 6, in_play(deck).count())

    def decks(self) -> QuerySet[WordDeck]:
        return WordDeck.objects.all()

    def clean(self) -> None:
        super().clean()
        self.cleaned_data["level"] = self.cleaned_data.get("level") or RISING
        self._check_deck()
        for name in self.by_head_count:
            if name in self.cleaned_data and len(self.cleaned_data[name]) != self.head_count - 1:
                message = _("Enter %(count)s values: one fewer than there are players.")
                self.add_error(name, message % {"count": self.head_count - 1})

    def _check_deck(self) -> None:
        """A chosen level must exist in the deck. Rising levels use whatever it has."""
        deck, level, needed = (self.cleaned_data.get(name) for name in ("deck", "level", "cards"))
        if not deck or not needed:
            return
        cards = in_play(deck)
        chosen = cards if level in (RISING, ANY_LEVEL) else cards.filter(level=str(level))
        for field, count in (("deck", cards.count()), ("level", chosen.count())):
            if shortage := too_few(needed, count):
                self.add_error(field, shortage)
                break

    @classmethod
    def opening_tab(cls, house_rules: Mapping[str, Any]) -> str | None:
        return POINTS.slug if house_rules["cards"] == SECOND_EDITION["cards"] else None

    @classmethod
    def describe(cls, options: Any) -> list[str]:
        lines = [
            *super().describe(options),
            gettext("Tokens %(values)s") % {"values": spell(options.scoring_tokens, NO_BREAK)},
            gettext("Bonus %(values)s") % {"values": spell(options.bonus_tokens, NO_BREAK)},
        ]
        if options.deck:
            lines.append(f"{options.deck_name}: {LEVEL_NAMES[options.level]}")
        if options.cards == SECOND_EDITION["cards"]:
            lines.append(gettext("3 word cards"))
        if options.unguessed_sheep == "zero":
            lines.append(gettext("An unguessed black sheep loses no bonus"))
        return lines
