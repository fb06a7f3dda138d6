"""The plays that an import would write, placed as they would be stored."""

from collections.abc import Iterator
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from config.common.web.tags import points
from games.models import Game
from games.models.game import Scoring
from games.models.night import day
from games.models.session import Status
from games.rules.anygame.ranking import Side, sides_of
from players.colours import Colour
from players.models import Player

from .building import ranked_results
from .extras import WithExtras
from .history import ImportedGame, SeatResult
from .planning import Plan

SEATS_SHOWN = 12


class PlacedPlay(NamedTuple):
    imported: ImportedGame
    game: Game
    scoring: str
    results: list[SeatResult]
    people: list[list[Player]]  # by seat
    replaces: int | None

    @property
    def counts(self) -> bool:
        fields = self.imported.fields
        is_over = fields.get("status", Status.FINISHED) == Status.FINISHED
        return is_over and not fields.get("excluded") and not fields.get("deleted_at")

    @property
    def is_cooperative(self) -> bool:
        return bool(self.imported.fields.get("cooperative", self.scoring == Scoring.COOPERATIVE))

    @property
    def has_winner(self) -> bool:
        return any(result.winner for result in self.results)

    @property
    def sides(self) -> list[Side]:
        return sides_of(range(len(self.results)), [result.team for result in self.results])

    def shown(self) -> dict[str, Any]:
        """As plain values, with the seats from first place to last."""
        seats = sorted(zip(self.results, self.people, strict=True), key=lambda seat: seat[0].rank)
        return {
            "where": self.imported.where,
            "date": str(self.imported.night.date),
            "game": self.game.name,
            "updates": self.replaces is not None,
            "cooperative": self.is_cooperative,
            "more": max(0, len(seats) - SEATS_SHOWN),
            "seats": [
                {
                    "name": " & ".join(person.name for person in people) or _("Guest"),
                    "colour": str(people[0].colour if people else Colour.GREY),
                    "score": None if result.score is None else str(result.score),
                    "rank": result.rank,
                    "team": result.team,
                    "won": result.winner,
                }
                for result, people in seats[:SEATS_SHOWN]
            ],
        }


def placed_plays(plan: Plan) -> Iterator[PlacedPlay]:
    for planned, _mark, replaces in plan.steps:
        imported = planned.in_full() if isinstance(planned, WithExtras) else planned
        game = plan.games[imported.game]
        scoring = str(imported.scoring or game.scoring)
        if all(result.fields for result in imported.results):  # Our own export has placed them.
            results = [r for r in imported.results if (r.fields or {}).get("took_part", True)]
        else:
            results = ranked_results(imported, scoring)
        people = [[plan.players[each] for each in (r.player, r.partner) if each] for r in results]
        yield PlacedPlay(imported, game, scoring, results, people, replaces)


def in_words(shown: dict[str, Any]) -> str:
    """One line for what `PlacedPlay.shown` gives."""
    seats = []
    for seat in shown["seats"]:
        text = seat["name"] if seat["score"] is None else f"{seat['name']} {points(seat['score'])}"
        seats.append(_("%(name)s (won)") % {"name": text} if seat["won"] else text)
    when = day(date.fromisoformat(shown["date"]))
    names = ", ".join(seats) + " …" * bool(shown["more"])
    return f"{shown['where']}: {shown['game']}, {when}: {names}"
