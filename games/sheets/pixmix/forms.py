from collections.abc import Iterator
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.decks.models import PictureDeck
from games.rules.moves import Origin, playing
from games.rules.pixmix.envelope import PICTURES
from games.rules.pixmix.play import SECONDS, turn_over

from ..house_rules import NAMED_PICTURES, DeckField, HouseRulesWithDeck, too_few
from ..move_forms import Entry, IndexField, MoveForm, Occasion, RevealForm, SeatForm
from . import names, tangles, turns

LINES = tuple(f"line-{number}" for number in range(PICTURES))
LINE_LENGTH = 100


class PixMixHouseRules(HouseRulesWithDeck):
    prominent = ("without_box", "deck")
    deck_label_without_box = _("Drawings")

    deck = DeckField(
        label=_("Official names"),
        empty_label=_("No list"),
        help_text=_("A list suggests names as you type them, and accepts its synonyms."),
    )
    seconds = forms.IntegerField(
        label=_("Seconds per turn"), min_value=SECONDS[0], max_value=SECONDS[-1]
    )

    def decks(self) -> QuerySet[PictureDeck]:
        return PictureDeck.objects.open_to([self.group])

    def shortage(self, deck: str) -> str:
        usable = tangles.count_usable(self.group.pk, deck)
        return too_few(tangles.MOST_IN_A_ROUND, usable, NAMED_PICTURES)

    @classmethod
    def describe(cls, options: Any) -> list[str]:
        text = ngettext("%(count)s second a turn", "%(count)s seconds a turn", options.seconds)
        deck = [options.deck_name] if options.deck else []
        return [*super().describe(options), text % {"count": options.seconds}, *deck]


class TurnForm(MoveForm):
    turn = IndexField()


class CountForm(MoveForm):
    envelope = IndexField()
    seat = IndexField()
    count = forms.IntegerField()


class OwnCountForm(SeatForm, CountForm):
    def entries(self) -> Iterator[Entry]:
        yield "count", self.cleaned_data


class ReadyForm(SeatForm, TurnForm):
    def entries(self) -> Iterator[Entry]:
        with_phones = self.occasion.session.seats_with_phones
        pencils = [seat for seat in self.occasion.play.players if seat not in with_phones]
        yield "ready", {**self.cleaned_data, "seats": [self.cleaned_data["seat"], *pencils]}


class EndTurnForm(TurnForm):
    def entries(self) -> Iterator[Entry]:
        occasion = self.occasion
        if not occasion.play.turns_over and occasion.play.turn == self.cleaned_data["turn"]:
            yield turns.bell(occasion.session, occasion.index, occasion.play)


class OpenEnvelopeForm(RevealForm):
    """Opening envelopes in the middle of a turn must not lose what is being typed."""

    def entries(self) -> Iterator[Entry]:
        occasion = self.occasion
        if occasion.play.timer.started:
            yield turns.bell(occasion.session, occasion.index, occasion.play)
        yield from super().entries()


class SixLinesForm(MoveForm):
    def __init__(self, data: QueryDict, occasion: Occasion) -> None:
        super().__init__(data, occasion)
        for name in LINES:
            self.fields[name] = forms.CharField(max_length=LINE_LENGTH, required=False, strip=False)

    @property
    def lines(self) -> list[str]:
        return [self.cleaned_data[name] for name in LINES]


class DraftForm(SeatForm, TurnForm, SixLinesForm):
    origins = (Origin.PLAYER,)
    by_partner = forms.BooleanField(required=False)

    def entries(self) -> Iterator[Entry]:
        session, index, play = self.occasion.session, self.occasion.index, self.occasion.play
        seat, turn = playing(self.cleaned_data["seat"], play.players), self.cleaned_data["turn"]
        by_partner = self.cleaned_data["by_partner"]
        saved = turns.drafts(session, index, turn).get((seat, by_partner), [""] * PICTURES)
        if saved != self.lines:
            if turn != play.turn or not play.timer.started:
                raise turn_over()
            session.drafts.update_or_create(
                round=index,
                turn=turn,
                seat=seat,
                by_partner=by_partner,
                defaults={"answers": self.lines},
            )
        yield from ()


class PicturesForm(SixLinesForm):
    envelope = IndexField()

    def entries(self) -> Iterator[Entry]:
        known = names.known(self.occasion.session, self.occasion.play)
        yield (
            "pictures",
            {"envelope": self.cleaned_data["envelope"], **names.look_up(self.lines, known)},
        )


class LineForm(MoveForm):
    envelope = IndexField()
    seat = IndexField()
    line = IndexField()


class ClaimForm(SeatForm, LineForm):
    right = forms.BooleanField(required=False)
    picture = forms.CharField(max_length=LINE_LENGTH, required=False)


class ChallengeForm(SeatForm, LineForm):
    author = IndexField()


class VoteForm(ChallengeForm):
    agrees = forms.BooleanField(required=False)


MOVES: dict[str, type[MoveForm]] = {
    "ready": ReadyForm,
    "start": TurnForm,
    "pause": TurnForm,
    "resume": TurnForm,
    "end_turn": EndTurnForm,
    "draft": DraftForm,
    "reveal": OpenEnvelopeForm,
    "count": CountForm,
    "own_count": OwnCountForm,
    "pictures": PicturesForm,
    "claim": ClaimForm,
    "challenge": ChallengeForm,
    "vote": VoteForm,
    "official": LineForm,
}
