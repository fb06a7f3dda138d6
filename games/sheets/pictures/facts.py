from collections.abc import Iterator

from games.rules.pictures.play import PicturesRound

from ..facts import GUESS, MATERIAL, Fact
from . import materials


def facts(play: PicturesRound, index: int) -> Iterator[Fact]:
    for builder in play.players:
        right, material = play.right_guessers(builder), play.material(builder, index)
        yield Fact(
            MATERIAL,
            len(right),
            len(play.players) - 1,
            label=materials.label(play.options, material),
        )
        for seat in play.players:
            if seat != builder:
                yield Fact(GUESS, seat in right, 1, seat, builder)
