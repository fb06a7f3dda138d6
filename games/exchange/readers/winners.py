"""What an app's win marks leave open: plays that everybody won, and plays that nobody did."""

from collections import defaultdict

from django.utils.translation import gettext as _

from games.models.game import Scoring

from ..history import History, ImportedGame, Named
from . import values

BY_SCORE = ("", Scoring.HIGHEST, Scoring.LOWEST)


def find_cooperative(history: History) -> None:
    """For a format that cannot say so: everybody winning is a co-operative win."""
    won: dict[Named, list[ImportedGame]] = defaultdict(list)
    contested = set()
    for play in history.imported_games:
        marks = {seat.winner for seat in play.results}
        if len(marks) > 1:
            contested.add(play.game)
        # A play without an id is known by its content, which must stay as it was always read.
        elif marks == {True} and len(play.results) > 1 and play.key:
            won[play.game].append(play)
    names = []
    for game, plays in won.items():
        for play in plays:
            if not (game in contested and _is_level(play)):
                play.scoring = Scoring.COOPERATIVE
        # One level play may have been a tie, which is too little to call the game co-operative.
        if game not in contested and (len(plays) > 1 or not _is_level(plays[0])):
            game.fields["scoring"] = Scoring.COOPERATIVE
        if any(play.scoring for play in plays):
            names.append(game.name)
    if names:
        message = _("Plays that everybody won are taken for co-operative wins, in: %(names)s.")
        history.note(message % {"names": ", ".join(sorted(names)[:30])})


def _is_level(play: ImportedGame) -> bool:
    scores = {seat.score for seat in play.results}
    return len(scores) == 1 and all(scores)


def settle_unmarked(history: History, *, best_score_wins: bool) -> None:
    unmarked = [play for play in history.imported_games if _lacks_a_winner(play)]
    if not unmarked:
        return
    if not best_score_wins:
        message = _(
            "Plays with scores and no winner: %(count)s. "
            "They stay so, unless you choose that the best score wins."
        )
        history.note(message % {"count": len(unmarked)})
        return
    for play in unmarked:
        play.winners_given = False
        if play.key:
            # Every imported game is logged. Saying it changes the digest, so that the choice
            # also updates the plays of an earlier import.
            play.fields["logged"] = True


def _lacks_a_winner(play: ImportedGame) -> bool:
    scoring = play.scoring or play.game.fields.get("scoring", "")
    if scoring not in BY_SCORE or play.fields["excluded"] or any(s.winner for s in play.results):
        return False
    return len({values.number_of(seat) for seat in play.results} - {None}) > 1
