from collections.abc import Iterator, Mapping

from ..reading import Fields
from .round import PicturesRound


def read_round(entry: Fields, detail: PicturesRound) -> Iterator[tuple[str, Mapping[str, object]]]:
    for seat, photo in entry["photos"].by_seat():
        yield "photo", {"seat": seat, "photo": photo.value}
    for seat, guesses in entry["guesses"].by_seat():
        for builder, guess in guesses.by_seat():
            if guess and str(guess.value).strip():
                yield "guess", {"seat": seat, "builder": builder, "photo": guess.value}
    yield "reveal", {"stage": detail.last_stage}
    for builder, guessers in entry["right"].by_seat():
        yield "right", {"builder": builder, "guessers": guessers.seats()}
