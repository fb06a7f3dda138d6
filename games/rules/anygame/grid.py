"""Any game, as one grid of typed scores: a single row, open-ended rounds, or categories."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Self

from games.rules.endings import Result
from games.rules.moves import Move, unknown
from games.rules.options import one_of
from games.rules.phrases import Reason, RuleError, gettext_noop, reason
from games.rules.protocol import OpenDetail, Scores

from .ranking import SCORINGS, Side, rank, sides_of
from .scores import check_size, parse_score

FINAL, ROUNDS, CATEGORIES = LAYOUTS = ("final", "rounds", "categories")
MOST_ROWS = 100


@dataclass(frozen=True)
class GridOptions:
    scoring: str
    layout: str
    categories: tuple[str, ...]
    teams: tuple[str, ...]
    rounds = 1  # The whole grid is one round to the engine, however many rows it grows.
    deciding_round = False

    @classmethod
    def read(cls, raw: Mapping[str, Any], head_count: int) -> Self:
        return cls(
            one_of(raw, "scoring", SCORINGS),
            one_of(raw, "layout", LAYOUTS),
            tuple(raw.get("categories", ())),
            tuple(raw.get("teams", ())),
        )


@dataclass(frozen=True)
class Grid(OpenDetail):
    """A cell keeps text that is not a valid score yet. Only finishing needs valid scores."""

    players: tuple[int, ...]
    options: GridOptions
    # Keyed by row and the side's first seat.
    cells: Mapping[tuple[int, int], str] = field(default_factory=dict)
    named: frozenset[int] = frozenset()
    left: frozenset[int] = frozenset()  # Seats that have left the game keep their column.
    joined_late: bool = False
    points_range = range(0)

    @property
    def everybody(self) -> tuple[int, ...]:
        return tuple(sorted({*self.players, *self.left}))

    @property
    def sides(self) -> list[Side]:
        return sides_of(self.everybody, self.options.teams)

    @property
    def rows(self) -> range:
        """Open-ended rounds always end in an empty row."""
        if self.options.layout == ROUNDS:
            return range(min(MOST_ROWS, 2 + max((row for row, _ in self.cells), default=-1)))
        return range(len(self.options.categories) if self.options.layout == CATEGORIES else 1)

    def reseated(self, move: Move) -> Self:
        """A seat that leaves before its side has a score or a crown is dropped from the game."""
        players = tuple(move.data["players"])
        marked = {seat for _, seat in self.cells} | self.named
        scored = {seat for side in self.sides if marked.intersection(side) for seat in side}
        newcomers = set(players) - set(self.everybody)
        teams = dict(enumerate(self.options.teams))
        teams |= {seat: team for seat, team in move.data.get("teams", ()) if seat in newcomers}
        by_seat = tuple(teams.get(seat, "") for seat in range(max(*teams, *players, 0) + 1))
        moved = replace(
            self,
            players=players,
            options=replace(self.options, teams=by_seat),
            left=frozenset(scored - set(players)),
            joined_late=self.joined_late
            or bool(newcomers and self.cells and self.options.layout == ROUNDS),
        )
        # Cells are keyed by a team's first seat, which can change when somebody comes back.
        firsts = {seat: side[0] for side in moved.sides for seat in side}
        return replace(moved, cells={(r, firsts[s]): text for (r, s), text in self.cells.items()})

    def apply(self, move: Move) -> Self:
        if move.kind == "winners":
            return replace(self, named=frozenset(move.seats("winners", self.everybody)))
        if move.kind != "cell":
            raise unknown(move)
        seat, row, text = move.seat("seat", self.everybody), move.data["row"], move.data["text"]
        if row not in (range(MOST_ROWS) if self.options.layout == ROUNDS else self.rows):
            raise RuleError("row", gettext_noop("The sheet has no such row."))
        key = self.cell_of(row, seat)
        cells = {cell: typed for cell, typed in {**self.cells, key: text}.items() if typed.strip()}
        return replace(self, cells=cells)

    def cell_of(self, row: int, seat: int) -> tuple[int, int]:
        """The key of the cell. A team shares the column of its first seat."""
        return row, next((side[0] for side in self.sides if seat in side), seat)

    def gaps(self) -> list[int]:
        """The first seat of each playing side that lacks a score. Some categories may be blank."""
        begun = {row for row, _ in self.cells}
        lacks = all if self.options.layout == CATEGORIES else any
        playing = (side[0] for side in self.sides if not self.left.issuperset(side))
        return [seat for seat in playing if lacks((row, seat) not in self.cells for row in begun)]

    def fault(self, row: int, seat: int) -> RuleError | None:
        try:
            parse_score(self.cells.get((row, seat), ""))
        except RuleError as error:
            return error
        return None

    def check(self) -> None:
        for side in self.sides:
            for row in self.rows:
                if fault := self.fault(row, side[0]):
                    raise fault
            check_size(sum(self.values(side).values(), Decimal(0)))

    def values(self, side: Side) -> dict[int, Decimal]:
        rows = [row for row in self.rows if not self.fault(row, side[0])]
        parsed = {row: parse_score(self.cells.get((row, side[0]), "")) for row in rows}
        return {row: value for row, value in parsed.items() if value is not None}

    def result(self) -> Result:
        values = {side: self.values(side) for side in self.sides}
        scores = {side: sum(rows.values(), Decimal(0)) for side, rows in values.items() if rows}
        ranked = rank(self.sides, scores, self.named, self.options.scoring)
        return replace(ranked, partial=self.joined_late or bool(self.left))

    def score(self) -> Scores:
        return {
            seat: tuple(self._reason(row, value) for row, value in values.items())
            for side in self.sides
            if (values := self.values(side))
            for seat in side
        }

    def _reason(self, row: int, value: Decimal) -> Reason:
        if self.options.layout == CATEGORIES:
            return reason(value, "%(name)s", name=self.options.categories[row])
        if self.options.layout == ROUNDS:
            return reason(value, gettext_noop("round %(number)s"), number=row + 1)
        return reason(value, gettext_noop("final score"))
