from collections.abc import Mapping
from math import ceil
from typing import Any

from games.rules.pixmix.envelope import PICTURES
from games.rules.pixmix.play import PixMixRound

from ..screen import Screen


def turn(screen: Screen[PixMixRound]) -> dict[str, Any]:
    play = screen.play
    left = play.timer.left(screen.now)
    seconds = play.options.seconds if left is None else left
    holders = [
        {
            "seat": seat,
            "envelope": play.holds(seat.index, play.turn),
            "fills": play.fills(seat.index),
            "turns": [play.holds(seat.index, n) for n in range(len(play.envelopes))],
        }
        for seat in screen.players
    ]
    held = {holder["envelope"] for holder in holders}
    return {
        "holders": holders,
        "in_middle": [each.number for each in play.envelopes if each.number not in held],
        "running": play.timer.deadline is not None,
        "paused": play.timer.paused_with is not None,
        "seconds_left": ceil(seconds),
        "milliseconds_left": round(seconds * 1000),
    }


def counts(screen: Screen[PixMixRound]) -> Mapping[str, Any]:
    envelopes = [
        {
            "number": envelope.number,
            "rows": [{"seat": s, "count": envelope.points(s.index)} for s in screen.players],
        }
        for envelope in screen.play.envelopes
    ]
    return {**turn(screen), "envelopes": envelopes, "choices": range(PICTURES + 1)}
