from collections.abc import Mapping
from typing import Any

from games.rules.pictomania.play import PictomaniaRound

from ..screen import Screen


def piles(screen: Screen[PictomaniaRound]) -> Mapping[str, Any]:
    play = screen.play
    tally = play.tally(play.players)
    drawings = []
    for drawer in screen.players:
        verdicts, earned = dict(tally.piles[drawer.index]), tally.earned(drawer.index)
        guessers = [
            {"seat": seat, "right": verdicts.get(seat.index), "token": earned.get(seat.index)}
            for seat in screen.others(drawer.index)
        ]
        tokens = [(value, n < len(earned)) for n, value in enumerate(play.scoring_tokens)]
        drawings.append({"seat": drawer, "guessers": guessers, "tokens": tokens})
    finishers = [
        {
            "seat": seat,
            "place": play.finished.index(seat.index) + 1 if seat.index in play.finished else None,
            "bonus": tally.bonus(seat.index).points if seat.index in play.finished else None,
        }
        for seat in screen.players
    ]
    sheep = tally.black_sheep
    return {
        "drawings": drawings,
        "finishers": finishers,
        "sheep": None if sheep is None else screen.seating[sheep],
        "wrong_guesses": max(tally.wrong_guesses.values(), default=0),
    }
