"""The grid of sixteen pictures, where the site lays it out."""

from collections.abc import Callable
from random import SystemRandom
from typing import cast

from games.models import GameSession
from games.rules.engine import State
from games.rules.pictures import bag
from games.rules.pictures.round import COORDINATES, GUESSING, PicturesRound
from games.sheets import dealt_pictures

from ..base import Shown
from ..move_forms import Entry

SIZES = {"": "full", "small": "thumbnail"}


def due_grid(session: GameSession, state: State, now: float) -> Callable[[], Entry] | None:
    """As with the box, the same pictures stay for the whole game."""
    rounds = [cast(PicturesRound, each.detail) for each in state.rounds]
    detail = rounds[-1]
    if not detail.options.without_box or detail.photos or detail.stage > GUESSING:
        return None
    keys = (
        session.moves.filter(kind="lay_out").values_list("data__pictures", flat=True).first() or []
    )
    pools = (
        () if keys else dealt_pictures.pools_for_running_game(session.group_id, detail.options.deck)
    )
    draws = (list(pool.order_by("?")[: len(COORDINATES)]) for pool in pools)
    chosen = next((each for each in draws if len(each) == len(COORDINATES)), [])
    if len(keys or chosen) < len(COORDINATES):
        return None

    def lay_out() -> Entry:
        dealt_pictures.keep(session, chosen)
        return "lay_out", {
            "pictures": keys or [dealt_pictures.key_of(each) for each in chosen],
            "hands": [list(hand) for hand in bag.draw_for_all(rounds, SystemRandom())],
            "deal": dealt_pictures.new_deal(),
        }

    return lay_out


def picture(
    session: GameSession, detail: PicturesRound, seat: int | None, name: str
) -> Shown | None:
    coordinate, _, size = name.partition("-")
    if coordinate not in detail.grid or size not in SIZES:
        return None
    content = dealt_pictures.in_colour(session, detail.grid[coordinate], SIZES[size])
    return Shown(content) if content else None
