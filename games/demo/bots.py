"""Players of a given skill, who make the moves of one round."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from games.rules.pictomania.play import NUMBERS, PictomaniaRound
from games.rules.pictures.play import COORDINATES, PicturesRound
from games.rules.pixmix.envelope import PICTURES
from games.rules.pixmix.play import PixMixRound
from games.sheets.move_forms import Entry

Skills = Mapping[int, float]  # by seat: the chance of getting something right


def pictomania(play: PictomaniaRound, skills: Skills, chance: Random) -> Iterator[Entry]:
    numbers = dict(zip(play.players, chance.sample(NUMBERS, len(play.players)), strict=True))
    for seat, number in numbers.items():
        yield "number", {"seat": seat, "number": number}
    unused = {seat: set(NUMBERS) for seat in play.players}
    pairs = [(seat, drawer) for seat in play.players for drawer in play.players if seat != drawer]
    for seat, drawer in chance.sample(pairs, len(pairs)):
        knows = chance.random() < (skills[seat] + skills[drawer]) / 2
        if knows or chance.random() < 0.6:
            right = knows and numbers[drawer] in unused[seat]
            number = numbers[drawer] if right else chance.choice(sorted(unused[seat]))
            unused[seat].remove(number)
            yield "guess", {"seat": seat, "drawer": drawer, "number": number}
    for seat in chance.sample(play.players, len(play.players) - 1):
        yield "done", {"seat": seat}
    yield "reveal", {"stage": play.last_stage}


def pictures(play: PicturesRound, skills: Skills, chance: Random) -> Iterator[Entry]:
    photos = dict(zip(play.players, chance.sample(COORDINATES, len(play.players)), strict=True))
    for seat in play.players:
        yield "photo", {"seat": seat, "photo": photos[seat]}
        for builder in play.players:
            if builder != seat:
                knows = chance.random() < (skills[seat] + skills[builder]) / 2
                photo = photos[builder] if knows else chance.choice(COORDINATES)
                yield "guess", {"seat": seat, "builder": builder, "photo": photo}
    yield "reveal", {"stage": play.last_stage}


def pixmix(play: PixMixRound, skills: Skills, chance: Random) -> Iterator[Entry]:
    for envelope in play.envelopes:
        for seat in play.players:
            count = sum(chance.random() < skills[seat] for _ in range(PICTURES))
            yield "count", {"envelope": envelope.number, "seat": seat, "count": count}


BOTS: dict[str, Callable[[Any, Skills, Random], Iterator[Entry]]] = {
    "pictomania": pictomania,
    "pictures": pictures,
    "pixmix": pixmix,
}
