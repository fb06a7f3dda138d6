"""The end of a turn. No timer runs on the server: the first request after it rings the bell."""

from games.models import GameSession
from games.rules.pixmix.play import PixMixRound

from ..move_forms import Entry


def due_bell(session: GameSession, index: int, play: PixMixRound, now: float) -> Entry | None:
    if play.timer.deadline is None or now < play.timer.deadline:
        return None
    return "bell", {"turn": play.turn, "answers": []}
