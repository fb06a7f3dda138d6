"""Places from scores, and from winners that were named by hand."""

from collections.abc import Collection, Mapping, Sequence
from decimal import Decimal

from ..endings import Result

HIGHEST, LOWEST, NO_POINTS, COOPERATIVE = SCORINGS = ("highest", "lowest", "none", "cooperative")
Side = tuple[int, ...]


def sides_of(players: Sequence[int], teams: Sequence[str]) -> list[Side]:
    """`teams` is by seat. A seat without a team is a side of its own."""
    sides: dict[object, list[int]] = {}
    for seat in players:
        sides.setdefault(teams[seat] if seat < len(teams) and teams[seat] else seat, []).append(
            seat
        )
    return [tuple(side) for side in sides.values()]


def rank(
    sides: Sequence[Side], scores: Mapping[Side, Decimal], named: Collection[int], scoring: str
) -> Result:
    """Named winners come first, then scores in order, then sides without a score."""
    totals = {seat: score for side, score in scores.items() for seat in side}
    everybody = tuple(seat for side in sides for seat in side)
    if scoring == COOPERATIVE:
        return Result(totals, dict.fromkeys(everybody, 1), everybody if named else ())

    def standing(side: Side) -> tuple[int, Decimal]:
        if not set(side).isdisjoint(named):
            return 0, Decimal(0)
        if side not in scores or scoring == NO_POINTS:
            return 2, Decimal(0)
        return 1, scores[side] if scoring == LOWEST else -scores[side]

    standings = [standing(side) for side in sides]
    ranks = {
        seat: 1 + sum(other < own for other in standings)
        for side, own in zip(sides, standings, strict=True)
        for seat in side
    }
    # A solo player has nobody to beat, so they win only if they are named as the winner.
    decided = bool(named) or (len(sides) > 1 and min(standings)[0] == 1)
    return Result(totals, ranks, tuple(s for s in sorted(everybody) if decided and ranks[s] == 1))
