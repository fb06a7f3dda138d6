"""Scores such as `41,300` in files from apps, where a score is free text."""

import re
from collections import defaultdict

from django.utils.translation import gettext as _

from ..history import History, ImportedGame, Named
from . import values

MARKS = {"point": ".", "comma": ","}
EITHER = re.compile(r"(?<![\d.,])([1-9]\d{0,2})([.,])(\d{3})(?![\d.,])", re.ASCII)
FRACTION = re.compile(r"\d([.,])(?:\d{1,2}|\d{4,})(?![\d.,])")
# These can be nothing else: 1,234,567 or 1 234 or 1,234.5.
GROUPED = re.compile(
    r"(?<![\d.,])[1-9]\d{0,2}(?=[ '’]|([.,])\d{3}[.,])(?P<mark>[ '’.,])\d{3}(?:(?P=mark)\d{3})*+"
    r"(?!\d|(?P=mark)\d)"
)


def settle(history: History, decimal: str, *, usually_fractions: bool) -> None:
    """Read the scores again without their thousands separators. Each game is judged by itself."""
    by_game: dict[Named, list[ImportedGame]] = defaultdict(list)
    for play in history.imported_games:
        if play.key:  # A play without an id is known by its scores as they were always read.
            by_game[play.game].append(play)
    for game, plays in by_game.items():
        seats = [seat for play in plays for seat in play.results if not seat.text.isdigit()]
        marks = {found[2] for seat in seats for found in EITHER.finditer(seat.text)}
        separators = {
            mark
            for mark in marks
            if (mark != MARKS[decimal] if decimal else _separates(mark, plays, usually_fractions))
        }
        is_noted = bool(decimal)
        for seat in (seat for seat in seats if seat.text):
            typed, plain = seat.text, _without(separators, seat.text)
            # The text changes too, because a later correction of the result reads it again.
            if plain != typed and (values.large_number(plain) or values.is_score(plain)):
                values.scored_or_text(seat, plain)
            if not is_noted and EITHER.search(typed):
                is_noted = True
                message = _("In %(name)s, a score such as “%(value)s” is read as %(number)s.")
                number = seat.text if seat.score is None else f"{seat.score.normalize():f}"
                history.note(message % {"name": game.name, "value": typed, "number": number})


def _without(separators: set[str], text: str) -> str:
    text = GROUPED.sub(lambda found: found[0].replace(found["mark"], ""), text)
    return EITHER.sub(lambda n: n[1] + n[3] if n[2] in separators else n[0], text)


def _separates(mark: str, plays: list[ImportedGame], usually_fractions: bool) -> bool:
    texts = [seat.text for play in plays for seat in play.results if mark in seat.text]
    if any(mark in FRACTION.findall(text) for text in texts):
        return False
    # Nobody types a fraction with a zero at its end.
    if any(found[3][-1] == "0" for text in texts for found in EITHER.finditer(text)):
        return True
    return not usually_fractions and not any(map(_breaks_a_tie, plays))


def _breaks_a_tie(play: ImportedGame) -> bool:
    """`52.001` beside `48` is of the same size only as a fraction."""
    wholes = [int(found[1]) for seat in play.results if (found := EITHER.fullmatch(seat.text))]
    plain = [seat.score for seat in play.results if seat.score and seat.text.isdigit()]
    return any(whole <= 3 * other <= 9 * whole for whole in wholes for other in plain)
