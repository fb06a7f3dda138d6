"""What a game supplies. Rounds, plain points, undo and winners are the same for all."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol, Self

from .moves import Move
from .phrases import Points, Reason, RuleError, gettext_noop
from .reading import Fields

Scores = Mapping[int, tuple[Reason, ...]]


class Options(Protocol):
    """House rules, as a frozen dataclass whose fields are the keys of a record's `options`."""

    @property
    def rounds(self) -> int: ...

    @property
    def deciding_round(self) -> bool: ...


class Play(Protocol):
    """What happened in one round."""

    @property
    def players(self) -> tuple[int, ...]:
        """The seats taking part, clockwise."""

    @property
    def deal(self) -> str:
        """An id for what the site has laid out, or nothing. Drawings and pictures go by it."""

    @property
    def has_secrets(self) -> bool:
        """Whether something has been entered that is not revealed yet."""

    @property
    def points_range(self) -> range:
        """The scores one player can reach."""

    def apply(self, move: Move) -> Self:
        """Raise RuleError for an illegal move, without giving a secret away."""

    def view(self, viewer: int | None) -> Self:
        """The round without what this seat, or an onlooker, may not know."""

    def revealed(self) -> Self: ...

    def check(self) -> None:
        """Raise RuleError if the revealed round cannot be scored."""

    def score(self) -> Scores: ...

    def score_so_far(self) -> Scores:
        """What is settled while the round is still open."""


class OpenPlay:
    """The parts of `Play` that a game without secrets need not write."""

    deal = ""
    has_secrets = False

    def view(self, viewer: int | None) -> Self:
        return self

    def revealed(self) -> Self:
        return self

    def check(self) -> None:
        pass

    def score_so_far(self) -> Scores:
        return {}


def _only_points(entry: Fields, play: Any) -> Iterable[tuple[str, Mapping[str, object]]]:
    return ()


@dataclass(frozen=True)
class Result:
    """Seats that played no finished round are left out. Only a game that is over has winners."""

    totals: Mapping[int, Points]
    ranks: Mapping[int, int]
    winners: tuple[int, ...]
    partial: bool = False  # Somebody joined, left or sat out.


@dataclass(frozen=True)
class Rules:
    slug: str
    players: range
    read_options: Callable[[Mapping[str, object], int], Options]
    new_round: Callable[[tuple[int, ...], Any], Play]
    read_round: Callable[[Fields, Any], Iterable[tuple[str, Mapping[str, object]]]] = _only_points
    # For a game that is a single sheet: its own result, and the sheet after a `lineup` move.
    decide: Callable[[Any], Result] | None = None
    reseat: Callable[[Any, Move], Play] | None = None

    def check_head_count(self, count: int) -> None:
        if count not in self.players:
            raise RuleError(
                "head_count",
                gettext_noop("This game takes %(least)s to %(most)s players, not %(count)s."),
                field="players",
                least=self.players[0],
                most=self.players[-1],
                count=count,
            )


def reveal_first() -> RuleError:
    return RuleError("secrets", gettext_noop("This round still has secrets. Reveal them first."))


def reveal_begun() -> RuleError:
    return RuleError(
        "too_late", gettext_noop("Too late: the reveal has begun. The scorekeeper can correct it.")
    )
