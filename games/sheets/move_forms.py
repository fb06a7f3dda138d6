"""Forms turn a tap into moves. They check its shape; the rules check its sense."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from games.models import GameSession
from games.rules.engine import State
from games.rules.moves import UNDO, Origin

Entry = tuple[str, Mapping[str, Any]]
MOST_SEATS = 100


class IndexField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=1000, **kwargs)


class SeatsField(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        choices = [(seat, seat) for seat in range(MOST_SEATS)]
        super().__init__(choices=choices, coerce=int, required=False)


@dataclass(frozen=True)
class Occasion:
    """The game and round of an entry. Unlike a screen, it holds every secret."""

    session: GameSession
    state: State
    index: int
    played_on_phone: frozenset[int]

    @property
    def play(self) -> Any:
        return self.state.round_for(self.index).play


class MoveForm(forms.Form):
    """By default, one move of the posted kind whose data are the form's fields."""

    origins: ClassVar[tuple[Origin, ...]] = (Origin.KEEPER,)

    def __init__(self, data: QueryDict, occasion: Occasion) -> None:
        super().__init__(data)
        self.occasion = occasion

    def usable(self) -> bool:
        return self.is_valid()

    def entries(self) -> Iterator[Entry]:
        yield self.data["kind"], self.cleaned_data


class SeatForm(MoveForm):
    """A player's own act."""

    origins: ClassVar[tuple[Origin, ...]] = (Origin.PLAYER, Origin.PROXY)
    seat = IndexField()


class RevealForm(MoveForm):
    stage = IndexField()


COMMON_MOVES: dict[str, type[MoveForm]] = {
    "close": MoveForm,
    "end": MoveForm,
    "abandon": MoveForm,
    UNDO: MoveForm,
    "reveal": RevealForm,
}
