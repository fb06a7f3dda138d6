"""Forms turn a tap into moves. They check its shape; the rules check its sense."""

from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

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


class MoveForm(forms.Form):
    """By default, one move of the posted kind whose data are the form's fields."""

    origin: ClassVar[Origin] = Origin.KEEPER

    def __init__(self, data: QueryDict | None, state: State, index: int) -> None:
        super().__init__(data)
        self.state = state
        self.index = index

    @property
    def play(self) -> Any:
        return self.state.round_for(self.index).play

    def usable(self) -> bool:
        return self.is_valid()

    def entries(self) -> Iterator[Entry]:
        yield self.data["kind"], self.cleaned_data


class SeatForm(MoveForm):
    """A player's own act."""

    origin = Origin.PLAYER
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
