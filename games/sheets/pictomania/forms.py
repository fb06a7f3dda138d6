from collections.abc import Iterator
from random import SystemRandom

from django import forms

from games.rules.moves import Origin, playing
from games.rules.pictomania.dealing import deal_hands

from ..move_forms import Entry, IndexField, MoveForm, SeatForm


class MarkForm(MoveForm):
    seat = IndexField()
    drawer = IndexField()
    right = forms.NullBooleanField()


class MarkFinishedForm(MoveForm):
    seat = IndexField()
    finished = forms.BooleanField(required=False)


class NumberForm(SeatForm):
    number = forms.IntegerField()


class OwnNumberForm(NumberForm):
    def entries(self) -> Iterator[Entry]:
        yield "number", {**self.cleaned_data, "public": bool(self.occasion.play.shown)}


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
    symbol = IndexField(required=False)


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
    "number": OwnNumberForm,
    "name_number": NameNumberForm,
    "deal": DealForm,
    "guess": GuessForm,
    "place_guess": PlaceGuessForm,
    "done": SeatForm,
    "void_pile": PileForm,
}
