"""Players of a given skill, who make the moves of one round."""

from collections.abc import Callable, Iterator, Mapping
from random import Random
from typing import Any

from games.rules.pictomania.round import NUMBERS, PictomaniaRound
from games.rules.pictures.round import COORDINATES, PicturesRound
from games.rules.pixmix.envelope import PICTURES
from games.rules.pixmix.round import PixMixRound
from games.sheets.move_forms import Entry

Skills = Mapping[int, float]  # by seat: the chance of getting something right


def pictomania(detail: PictomaniaRound, skills: Skills, chance: Random) -> Iterator[Entry]:
    numbers = dict(zip(detail.players, chance.sample(NUMBERS, len(detail.players)), strict=True))
    for seat, number in numbers.items():
        yield "number", {"seat": seat, "number": number}
    unused = {seat: set(NUMBERS) for seat in detail.players}
    pairs = [
        (seat, drawer) for seat in detail.players for drawer in detail.players if seat != drawer
    ]
    for seat, drawer in chance.sample(pairs, len(pairs)):
        knows = chance.random() < (skills[seat] + skills[drawer]) / 2
        if knows or chance.random() < 0.6:
            right = knows and numbers[drawer] in unused[seat]
            number = numbers[drawer] if right else chance.choice(sorted(unused[seat]))
            unused[seat].remove(number)
            yield "guess", {"seat": seat, "drawer": drawer, "number": number}
    for seat in chance.sample(detail.players, len(detail.players) - 1):
        yield "done", {"seat": seat}
    yield "reveal", {"stage": detail.last_stage}


def pictures(detail: PicturesRound, skills: Skills, chance: Random) -> Iterator[Entry]:
    photos = dict(zip(detail.players, chance.sample(COORDINATES, len(detail.players)), strict=True))
    for seat in detail.players:
        yield "photo", {"seat": seat, "photo": photos[seat]}
        for builder in detail.players:
            if builder != seat:
                knows = chance.random() < (skills[seat] + skills[builder]) / 2
                photo = photos[builder] if knows else chance.choice(COORDINATES)
                yield "guess", {"seat": seat, "builder": builder, "photo": photo}
    yield "reveal", {"stage": detail.last_stage}


def pixmix(detail: PixMixRound, skills: Skills, chance: Random) -> Iterator[Entry]:
    for envelope in detail.envelopes:
        for seat in detail.players:
            count = sum(chance.random() < skills[seat] for _ in range(PICTURES))
            yield "count", {"envelope": envelope.number, "seat": seat, "count": count}


BOTS: dict[str, Callable[[Any, Skills, Random], Iterator[Entry]]] = {
    "pictomania": pictomania,
    "pictures": pictures,
    "pixmix": pixmix,
}
