"""Everything a sheet's templates are given. The full state does not get past this file."""

import time
from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.http import QueryDict
from django.urls import reverse
from django.utils.http import urlencode

from games.play.entering import Outcome
from games.play.journal import Journal, StaleError
from games.rules.engine import State
from games.sheets import pad
from games.sheets.base import Way
from games.sheets.points import POINTS
from games.sheets.screen import Screen, say


@dataclass(frozen=True)
class Refusal:
    field: str
    message: str


def sheet_context(query: QueryDict, outcome: Outcome) -> dict[str, Any]:
    journal = outcome.journal
    session, sheet = journal.session, journal.sheet
    corrected = _number(query, "round", range(1, len(journal.state.played) + 1))
    index = journal.state.current if corrected is None else corrected - 1
    seat = _number(query, "seat", journal.state.rounds[-1].players) if corrected is None else None
    state = journal.state.view(seat)
    totals = pad.totals(state, session.seating)
    columns = [total.seat for total in totals]
    kept_query = urlencode(
        {key: query.get(key, "") for key in ("round", "way", "seat") if key in query}
    )
    context = {
        "session": session,
        "group": session.group,
        "sheet": sheet,
        "state": state,
        "version": journal.version,
        "can_undo": journal.can_undo,
        "move_url": f"{session.get_absolute_url()}?{kept_query}",
        "way_url": reverse("choose_way", args=[session.uuid]),
        "refusal": _refusal(outcome),
        "totals": totals,
        "pad": [pad.cells(played, columns, session.seating) for played in state.played],
        "house_rules": sheet.house_rules.describe(state.options),
        "index": index,
    }
    if index is None:
        return context | _ending(state, totals)
    ways = [way for way in sheet.ways if corrected is None or not way.secret]
    way = (
        sheet.way(session.way)
        if corrected is None
        else _way_to_correct(journal, index, ways, query)
    )
    # After a conflict the sheet shows what is saved, not what was typed over it.
    submitted = None if isinstance(outcome.refusal, StaleError) else outcome.form
    screen: Screen[Any] = Screen(session, state, index, time.time(), seat, submitted)
    shown = {"screen": screen, "play": screen.play, "way": way, "ways": ways}
    return {**context, **shown, "correcting": corrected is not None, **way.present(screen)}


def _number(query: QueryDict, name: str, allowed: range | tuple[int, ...]) -> int | None:
    return next((number for number in allowed if str(number) == query.get(name)), None)


def _way_to_correct(journal: Journal, index: int, ways: list[Way], query: QueryDict) -> Way:
    """The one asked for or, at first, the one that shows what the round holds."""
    as_points = journal.state.rounds[index].points is not None
    fitting = next((way for way in ways if (way is POINTS) == as_points), ways[0])
    return next((way for way in ways if way.slug == query.get("way")), fitting)


def _ending(state: State, totals: list[pad.Total]) -> dict[str, Any]:
    ranked = sorted((total for total in totals if total.rank), key=lambda total: total.rank or 0)
    winners = [total for total in ranked if total.seat.index in state.result().winners]
    return {"ranked": ranked, "winners": winners, "new_id": uuid4()}


def _refusal(outcome: Outcome) -> Refusal | None:
    if error := outcome.refusal:
        return Refusal(error.field, say(error.phrase, outcome.journal.session.seating))
    for field, errors in outcome.form.errors.items() if outcome.form else ():
        return Refusal(field, str(errors[0]))
    return None
