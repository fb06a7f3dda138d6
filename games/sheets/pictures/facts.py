from collections.abc import Iterator

from games.rules.pictures.round import PicturesRound

from ..facts import GUESS, MATERIAL, Fact
from . import materials


def facts(detail: PicturesRound, index: int) -> Iterator[Fact]:
    for builder in detail.players:
        right, material = detail.right_guessers(builder), detail.material(builder, index)
        yield Fact(
            MATERIAL,
            len(right),
            len(detail.players) - 1,
            label=materials.label(detail.options, material),
        )
        for seat in detail.players:
            if seat != builder:
                yield Fact(GUESS, seat in right, 1, seat, builder)
