from collections.abc import Iterable
from datetime import date

from .models import Tally
from .outcomes import Outcome


def tallies(group_id: int, outcomes: Iterable[Outcome]) -> list[Tally]:
    found: dict[tuple[int | None, int, date, int, bool], Tally] = {}

    def counted(outcome: Outcome, player: int | None) -> Tally:
        key = (
            player,
            outcome.game_id,
            outcome.date.replace(day=1),
            outcome.size,
            outcome.contested,
        )
        if key not in found:
            names = ("player_id", "game_id", "month", "size", "contested")
            found[key] = Tally(group_id=group_id, **dict(zip(names, key, strict=True)))
        found[key].played += 1
        return found[key]

    for outcome in outcomes:
        counted(outcome, None)
        for player, side in outcome.people():
            tally = counted(outcome, player)
            tally.wins += side.won
            tally.chance += outcome.chance
            tally.places += side.rank
            tally.placing += outcome.placing(side)
            if (score := side.score) is None:
                continue
            tally.scored += 1
            tally.scores += score
            if outcome.sets_records:
                tally.highest = score if tally.highest is None else max(score, tally.highest)
                tally.lowest = score if tally.lowest is None else min(score, tally.lowest)
    return list(found.values())
