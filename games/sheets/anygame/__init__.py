"""The sheet of every game that a group adds by name."""

import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, cast

from django import forms

from games.models.game import Scoring
from games.rules.anygame import RULES
from games.rules.anygame.play import CATEGORIES, ROUNDS, Grid
from games.rules.anygame.ranking import NO_POINTS
from games.rules.anygame.scores import LONGEST, parse_score
from games.rules.engine import State

from ..base import Sheet, Way
from ..house_rules import HouseRulesForm
from ..move_forms import Entry, IndexField, MoveForm, SeatForm, SeatsField
from ..screen import Screen, say

SIGN_INSIDE = re.compile(r"\d[ .,]*[-+−–—]")


class GridHouseRules(HouseRulesForm):
    @classmethod
    def describe(cls, options: Any) -> list[str]:
        return [str(Scoring(options.scoring).label)]


class CellForm(MoveForm):
    seat = IndexField()
    row = IndexField()
    text = forms.CharField(max_length=LONGEST, required=False, strip=False)

    def entries(self) -> Iterator[Entry]:
        yield "cell", self.cleaned_data


class OwnCellForm(SeatForm, CellForm):
    pass


class WinnersForm(MoveForm):
    winners = SeatsField()


def present(screen: Screen[Grid]) -> Mapping[str, Any]:
    grid, options = screen.play, screen.play.options

    def cell(row: int, side: tuple[int, ...]) -> dict[str, Any]:
        fault, text = grid.fault(row, side[0]), grid.cells.get((row, side[0]), "")
        return {
            "seats": screen.seats(side),
            "mine": screen.seat in side,
            "text": text,
            # A narrow cell would cut a sum short, and seem to hold another number.
            "sum": parse_score(text) if not fault and SIGN_INSIDE.search(text) else None,
            "fault": say(fault.phrase, screen.seating) if fault else "",
        }

    rows = [
        {
            "index": row,
            "category": options.categories[row] if options.layout == CATEGORIES else "",
            "cells": [cell(row, side) for side in grid.sides],
        }
        for row in grid.rows
        if options.scoring != NO_POINTS
    ]
    return {
        "rows": rows,
        "numbered": options.layout == ROUNDS,
        "sides": [(screen.seats(side), not grid.named.isdisjoint(side)) for side in grid.sides],
    }


def stages(state: State) -> list[dict[int, Decimal]]:
    grid = cast(Grid, state.rounds[0].play)
    values = {seat: grid.values(side) for side in grid.sides for seat in side}
    rows = [{seat: each[row] for seat, each in values.items() if row in each} for row in grid.rows]
    return [row for row in rows if row]


GRID = Way("grid", "", "games/any/grid.html", present)
SHEET = Sheet(
    rules=RULES,
    name="",
    tagline="",
    house_rules=GridHouseRules,
    ways=(GRID,),
    watching=GRID,
    stages=stages,
    moves={"cell": CellForm, "own_cell": OwnCellForm, "winners": WinnersForm},
)
