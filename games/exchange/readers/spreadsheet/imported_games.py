"""Turns the rows of a table whose columns are known into imported games."""

from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cache, partial

from django.utils.translation import gettext as _

from config.common.files.tables import Row, by_column
from config.common.names import import_key
from config.common.text import same_word
from games.exchange import limits
from games.exchange.history import (
    BadGameError,
    History,
    ImportedGame,
    Named,
    SeatResult,
    check_seats,
)
from games.exchange.readers import values
from games.models.game import Scoring
from games.models.night import UNDATED

from .columns import ABSENT, PACKING, Table
from .dates import SERIAL_ZERO, read_date
from .numbers import plain_number
from .words import OWN_SCORES, yes_or_no


@dataclass
class GameRows:
    """The rows that describe one game."""

    date: str
    game: str
    label: str
    rows: list[Row] = field(default_factory=list)
    names: set[str] = field(default_factory=set)


class SheetReader:
    def __init__(self, history: History, table: Table, order: str, mark: str, game: str) -> None:
        self.history, self.table, self.mark, self.only_game = history, table, mark, game
        self.cell = table.cell
        filled = by_column(table.rows) if table.columns(OWN_SCORES) else {}
        self.with_scores = {
            column
            for column in table.columns(OWN_SCORES)
            if not all(map(ABSENT.fullmatch, filled[column]))
        }
        self.read_date = cache(partial(read_date, order=order))

    def read(self) -> None:
        for block in self.blocks():
            lines = ", ".join(str(row.line) for row in block.rows[:20])
            where = _("Line %(line)s") % {"line": lines}
            with self.history.reading(where):
                self.history.add(self.imported_game(block, where))

    def when(self, cell: str) -> tuple[date, datetime]:
        return self.read_date(cell) if self.table.columns("date") else (UNDATED, SERIAL_ZERO)

    def night(self, cell: str) -> date | None:
        try:
            return self.when(cell)[0]
        except BadGameError:
            return None

    def blocks(self) -> list[GameRows]:
        found: list[GameRows] = []
        labelled: dict[tuple[object, ...], GameRows] = {}
        last = GameRows("", "", "")
        for row in self.table.rows:
            new, name = self.heading(row, last), import_key(self.cell(row, "player"))
            if not self.table.row_per_seat or not (name or self.cell(row, "seat")):
                last = new
            elif new.label:
                key = (new.label.lower(), self.night(new.date), import_key(new.game))
                last = labelled.setdefault(key, new)
            elif name in last.names or not self.continues(last, new):
                last = new
            if not last.rows:
                found.append(last)
            last.rows.append(row)
            last.names.add(name)
        return found

    def heading(self, row: Row, above: GameRows) -> GameRows:
        """Fill empty cells from the row above, as people and merged cells imply."""
        own = GameRows(self.cell(row, "date"), self.cell(row, "game"), self.cell(row, "session"))
        own.game = own.game or self.only_game
        is_seat = self.table.row_per_seat and self.cell(row, "player")
        same = own.date in ("", above.date) and own.game in ("", above.game)
        if is_seat and same and not own.label and import_key(is_seat) not in above.names:
            own.label = above.label
        if is_seat and not own.game:
            own.game = above.game
        if above.date and not own.date and (is_seat or self.cell(row, "game")):
            own.date = above.date
            self.history.note(_("Rows without a date take the one above them."))
        return own

    def continues(self, last: GameRows, new: GameRows) -> bool:
        """A row with a broken date stays in its game, whose result would be wrong without it."""
        nights = {self.night(last.date), self.night(new.date)} - {None}
        same_game = import_key(last.game) == import_key(new.game)
        return same_game and len(nights) <= 1 and "" not in last.names and not last.label

    def imported_game(self, block: GameRows, where: str) -> ImportedGame:
        first, cell = block.rows[0], self.cell
        if not import_key(block.game):
            raise BadGameError(_("It names no game."))
        day, moment = self.when(block.date)
        for row in block.rows:
            self.when(cell(row, "date") or block.date)
        scoring = cell(first, "game_scoring")
        game = self.history.games.get(
            block.game, **{"scoring": scoring} if scoring in Scoring.values else {}
        )
        night = self.history.night(day, cell(first, "location"), cell(first, "night_id")[:60])
        comments = dict.fromkeys(cell(row, "comment") for row in block.rows)
        imported = ImportedGame(
            where,
            night,
            game,
            self.results(block),
            key=str(values.as_uuid(block.label) or ""),
            order=(moment,),
            winners_given=bool(self.table.columns("winner")),
            fields={
                "excluded": self.says(first, "counts") is False,
                "standard_rules": self.says(first, "sets_records") is not False,
                "partial": bool(self.says(first, "is_partial")),
                "minutes": values.count(cell(first, "minutes"), limits.MOST),
                "quantity": values.count(cell(first, "quantity"), limits.MOST) or 1,
                "comment": "\n".join(filter(None, comments))[: values.COMMENT_LENGTH],
            },
        )
        if (cooperative := self.says(first, "cooperative")) is not None:
            competitive = Scoring.HIGHEST if scoring == Scoring.COOPERATIVE else ""
            imported.scoring = Scoring.COOPERATIVE if cooperative else competitive
        return imported

    def says(self, row: Row, role: str) -> bool | None:
        return yes_or_no(self.cell(row, role)) if self.cell(row, role) else None

    def person(self, name: str) -> Named | None:
        return self.history.players.get(name) if import_key(name) else None

    def results(self, block: GameRows) -> list[SeatResult]:
        results: list[SeatResult] = []
        winners: list[tuple[str, SeatResult | None]] = []
        for row in block.rows:
            named = self.named_seats(row)
            results += [*named.values(), *self.other_seats(row)]
            check_seats(len(results))
            marks = range(len(self.table.columns("winner")))
            per_seat = len(marks) == len(self.table.columns("player"))
            winners += [
                (self.cell(row, "winner", n), named.get(n) if per_seat else None) for n in marks
            ]
        for text, own in winners:
            self.mark_winners(text, own, results)
        if not results and not self.table.columns("seat"):
            raise BadGameError(_("It names no player."))
        people = [each.player for each in results if each.player]
        if len(set(people)) < len(people):
            raise BadGameError(_("It names a player twice."))
        return results

    def named_seats(self, row: Row) -> dict[int, SeatResult]:
        found = {}
        for nth in range(len(self.table.columns("player"))):
            cell = partial(self.cell, row, nth=nth)
            if not (cell("player") or cell("seat")):
                if cell("score") and not self.table.row_per_seat:
                    raise BadGameError(_("A score has no player."))
                continue
            result = found[nth] = self.scored(self.person(cell("player")), cell("score"))
            result.rank = values.count(cell("rank").rstrip("."), 999)
            result.team, result.role = cell("team")[:40], cell("role")[:200]
            result.partner = self.person(cell("partner"))
            result.text = cell("score_as_typed")[:200] or result.text
            for role in cell("one_off_guests").split():
                if guest := result.partner if role == "partner" else result.player:
                    guest.fields["one_off"] = True
        return found

    def other_seats(self, row: Row) -> list[SeatResult]:
        names = [name for name in PACKING.split(self.cell(row, "players")) if name]
        check_seats(len(names))
        packed = self.cell(row, "score") if names else ""
        scores = self.unpack(packed, len(names)) if packed else [""] * len(names)
        found = [
            self.scored(self.person(name), text) for name, text in zip(names, scores, strict=True)
        ]
        for column in self.table.columns(OWN_SCORES):
            if (cell := row.cell(column)) and not self.sat_out(cell, column):
                found.append(self.scored(self.person(self.table.header[column]), cell))
        return found

    def sat_out(self, cell: str, column: int) -> bool:
        """In a column with no scores at all, a cross says that the player took part."""
        return bool(ABSENT.fullmatch(cell)) and (cell.lower() != "x" or column in self.with_scores)

    def unpack(self, scores: str, count: int) -> list[str]:
        for sign in "/|;:+, ":
            if len(parts := scores.split(sign)) == count:
                return [part.strip() for part in parts]
        raise BadGameError(_("“%(value)s” is not one score for each name.") % values.quoted(scores))

    def scored(self, person: Named | None, text: str) -> SeatResult:
        result = values.scored(SeatResult(person), plain_number(text, self.mark))
        decides = not (self.table.columns("winner") or self.table.columns("rank"))
        if result.score is None and text.strip("-−–—+ ") and decides:
            raise BadGameError(_("“%(value)s” is not a score.") % values.quoted(text))
        return result

    def mark_winners(self, text: str, own: SeatResult | None, results: list[SeatResult]) -> None:
        """A winner's cell says yes or no beside a player, or names players or a team."""
        if own and (answer := yes_or_no(text)) is not None:
            own.winner |= answer
            return
        only_winners = not any(map(self.table.columns, ("player", "players", OWN_SCORES)))

        def called(name: str) -> list[SeatResult]:
            person = self.history.players.by_name.get(import_key(name))
            found = [
                r
                for r in results
                if (person and r.player is person) or (r.team and same_word(name, r.team))
            ]
            return found or [r for r in results if r.player and same_word(name, r.player.name)]

        names = [text] if text and called(text) else filter(None, PACKING.split(text))
        for name in dict.fromkeys(names):
            if only_winners and not called(name):
                results.append(SeatResult(self.person(name)))
                check_seats(len(results))
            if not called(name) and yes_or_no(name) is not False:
                raise BadGameError(_("The winner “%(value)s” did not play.") % values.quoted(name))
            for result in called(name):
                result.winner = True
