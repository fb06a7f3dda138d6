"""When a game is over, and who has won. These are the defaults; `Rules` can name others."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from .phrases import Points


@dataclass(frozen=True)
class Result:
    """Seats that played no finished round are left out. Only a game that is over has winners."""

    totals: Mapping[int, Points]
    ranks: Mapping[int, int]
    winners: tuple[int, ...]
    partial: bool = False  # Somebody joined, left or sat out.


class ScoredRound(Protocol):
    @property
    def detail(self) -> Any: ...
    @property
    def players(self) -> tuple[int, ...]: ...
    @property
    def scores(self) -> Mapping[int, Points]: ...


def totals(rounds: Sequence[ScoredRound]) -> dict[int, Points]:
    seats = sorted({seat for played in rounds for seat in played.players})
    return {seat: sum(played.scores.get(seat, 0) for played in rounds) for seat in seats}


def ranked(finished: Sequence[ScoredRound], strengths: Mapping[int, Any]) -> Result:
    """The greatest strength wins, and equal ones share a place. Tuples make tie-breaks."""
    ranks = {
        seat: 1 + sum(other > own for other in strengths.values())
        for seat, own in strengths.items()
    }
    winners = tuple(seat for seat, rank in ranks.items() if rank == 1)
    line_ups = {frozenset(played.players) for played in finished}
    return Result(totals(finished), ranks, winners, partial=len(line_ups) > 1)


def highest_total(finished: Sequence[ScoredRound], open_round: ScoredRound) -> Result:
    return ranked(finished, totals(finished))


def after_its_rounds(finished: Sequence[ScoredRound], options: Any) -> bool:
    """With `options.deciding_round`, the game goes on for as long as the lead is shared."""
    if len(finished) < options.rounds:
        return False
    return not options.deciding_round or len(ranked(finished, totals(finished)).winners) == 1
