"""Whether a move would undo or overwrite something that its author had not seen."""

from collections.abc import Sequence

from games.rules.engine import OWN_MOVES, State
from games.rules.moves import HOLD, NOTES, UNDO, Move, Origin
from games.rules.phrases import RuleError, gettext_noop
from games.sheets.base import Sheet


def overwrites(sheet: Sheet, state: State, move: Move, unseen: Sequence[Move]) -> bool:
    """`unseen` are the moves that other pages have made since this page was rendered."""
    by_people = (m for m in unseen if m.origin != Origin.SITE and m.kind not in NOTES)
    return move.kind not in NOTES and any(_compete(sheet, state, move, m) for m in by_people)


def _compete(sheet: Sheet, state: State, move: Move, other: Move) -> bool:
    if move.kind == "lineup" and move.data.get("from_next"):
        return other.kind in ("lineup", UNDO)
    if move.kind in (UNDO, "lineup"):
        return True
    if other.kind == "lineup" and other.data.get("from_next"):
        return False
    if other.kind == "lineup" and not sheet.is_one_grid:
        return True
    detail = state.rounds[min(move.round, len(state.rounds) - 1)].detail
    own, others = sheet.field_of(detail, move), sheet.field_of(detail, other)
    if own and others:
        return (move.round, own) == (other.round, others)
    if move.allowed and other.origin == Origin.KEEPER:
        return True
    if move.origin != Origin.KEEPER:
        same_act = (move.kind, move.data.get("seat")) == (other.kind, other.data.get("seat"))
        return same_act and other.origin != Origin.KEEPER
    return other.origin == Origin.KEEPER


def overtaken(state: State, move: Move, unseen: Sequence[Move]) -> RuleError | None:
    """Refuse a move that a later event has overtaken, such as the end of its round.

    Here `unseen` includes the page's own moves, since a page that is offline does not show them.
    """
    if move.kind == UNDO:
        if any(other.kind == HOLD and other.data["origin"] != Origin.PLAYER for other in unseen):
            return RuleError("too_late", gettext_noop("Nothing was undone: your last entry waits."))
        return None
    if move.allowed or move.kind in (*OWN_MOVES, *NOTES) or move.round >= len(state.rounds) - 1:
        return None
    if any((other.kind, other.round) == ("close", move.round) for other in unseen):
        return RuleError("too_late", gettext_noop("Too late: that round is over."))
    return None
