"""Forms turn a tap into moves. They validate the fields, and the rules validate the move."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django_stubs_ext import StrOrPromise

from games.models import GameSession
from games.rules.engine import State
from games.rules.moves import DECLINE, UNDO, Origin
from games.rules.phrases import RuleError

Entry = tuple[str, Mapping[str, Any]]
MOST_SEATS = 100
SEAT_FIELDS = ("seat", "drawer", "builder", "author", "guessers", "winners")


class IndexField(forms.IntegerField):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=1000, **kwargs)


class SeatsField(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        choices = [(seat, seat) for seat in range(MOST_SEATS)]
        super().__init__(choices=choices, coerce=int, required=False)


@dataclass(frozen=True)
class Occasion:
    """The game and round that an entry is for. Unlike a `Screen`, it holds every secret."""

    session: GameSession
    state: State
    index: int
    played_on_phone: frozenset[int]
    allowed: bool = False  # The entry came late, and the scorekeeper is letting it in.

    @property
    def detail(self) -> Any:
        return self.state.round_for(self.index).detail


class MoveForm(forms.Form):
    """By default, one move of the posted kind whose data are the form's fields."""

    origins: ClassVar[tuple[Origin, ...]] = (Origin.KEEPER,)
    # An entry with a summary is kept for the scorekeeper when it comes late. The summary names
    # fields as `%(seat)s`, and no secret; `secrets` are added to it once the round is finished.
    summary: ClassVar[StrOrPromise] = ""
    secrets: ClassVar[tuple[str, ...]] = ()
    # Of two entries that agree in these fields, the later replaces the earlier.
    about: ClassVar[tuple[str, ...]] = ()
    saves_in_part: ClassVar[bool] = False  # Some of an entry can be saved and the rest refused.

    def __init__(self, data: QueryDict, occasion: Occasion) -> None:
        super().__init__(data)
        self.occasion = occasion

    @classmethod
    def describe(cls, values: QueryDict, names: Mapping[str, str]) -> str:
        """Describe a waiting entry from its unvalidated values. `names` maps seat index to name."""
        spelt = {
            field: ", ".join(_spell(values.getlist(field), names if field in SEAT_FIELDS else {}))
            or "–"
            for field in cls.base_fields
        }
        return str(cls.summary) % spelt

    @classmethod
    def shown_already(cls, values: QueryDict, detail: Any) -> StrOrPromise:
        """What the open round has revealed that makes the entry's secrets none, if anything."""
        return ""

    def needs_allowing(self, refusal: RuleError) -> None:
        """Refuse unless the scorekeeper has allowed the entry.

        New deadlines go here and not into the rules, under which stored moves must stay valid.
        """
        if not self.occasion.allowed:
            raise refusal

    def usable(self) -> bool:
        return self.is_valid()

    def entries(self) -> Iterator[Entry]:
        yield self.data["kind"], self.cleaned_data


def _spell(texts: Sequence[str], names: Mapping[str, str]) -> Iterator[str]:
    return (names.get(text, text) for text in texts if text)


class CloseForm(MoveForm):
    """Finishes a round. A game can ask once whether that is really meant."""

    anyway = forms.BooleanField(required=False)

    def remark(self) -> RuleError | None:
        return None

    def entries(self) -> Iterator[Entry]:
        played = self.occasion.state.round_for(self.occasion.index)
        settled = played.closed or played.points is not None or self.cleaned_data["anyway"]
        if not settled and (remark := self.remark()):
            remark.field = "finish"
            raise remark
        yield "close", {}


class SeatForm(MoveForm):
    """A player's own act."""

    origins: ClassVar[tuple[Origin, ...]] = (Origin.PLAYER, Origin.PROXY)
    seat = IndexField()


class RevealForm(MoveForm):
    stage = IndexField()


class VerdictForm(MoveForm):
    """The scorekeeper's decision on late entries, or on players' entries that were undone."""

    def __init__(self, data: QueryDict, occasion: Occasion) -> None:
        super().__init__(data, occasion)
        self.fields["entries"] = forms.RegexField(r"^[0-9]{1,9}(,[0-9]{1,9})*$", max_length=20_000)

    @property
    def numbers(self) -> set[int]:
        return {int(number) for number in self.cleaned_data["entries"].split(",")}


ALLOW, PUT_BACK = "allow", "put_back"
COMMON_MOVES: dict[str, type[MoveForm]] = {
    "close": CloseForm,
    "detail": MoveForm,
    "end": MoveForm,
    "abandon": MoveForm,
    UNDO: MoveForm,
    "reveal": RevealForm,
    **dict.fromkeys((ALLOW, DECLINE, PUT_BACK), VerdictForm),
}
