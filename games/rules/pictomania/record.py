from collections.abc import Iterator, Mapping

from ..phrases import gettext_noop
from ..reading import Fields
from . import refusals
from .round import PictomaniaRound


def read_round(
    entry: Fields, detail: PictomaniaRound
) -> Iterator[tuple[str, Mapping[str, object]]]:
    for seat, number in entry["numbers"].by_seat():
        yield "number", {"seat": seat, "number": number.value}
    yield "reveal", {"stage": detail.last_stage}
    for drawer, pile in entry["piles"].by_seat():
        guessers: set[int] = set()
        for guess in pile.items():
            if len(guess.items()) != 2:
                raise guess.malformed(gettext_noop("“%(path)s” must be a player and a number."))
            guesser, said = guess.items()
            seat = guesser.seat()
            if seat in guessers:
                raise refusals.guessed_twice(seat, drawer)
            guessers.add(seat)
            if isinstance(said.value, bool):
                yield "mark", {"seat": seat, "drawer": drawer, "right": said.value}
            else:
                yield "place_guess", {"seat": seat, "drawer": drawer, "number": said.value}
    finished = entry["finished"].seats()
    for place, seat in enumerate(finished):
        if seat in finished[:place]:
            raise refusals.already_done(seat)
        yield "mark_finished", {"seat": seat, "finished": True}
