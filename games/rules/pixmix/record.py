from collections.abc import Iterator, Mapping

from ..phrases import RuleError, gettext_noop
from ..reading import Fields
from . import matching
from .envelope import Envelope
from .round import PixMixRound

Entries = Iterator[tuple[str, Mapping[str, object]]]


def read_round(entry: Fields, detail: PixMixRound) -> Entries:
    envelopes = entry["envelopes"].items()
    if len(envelopes) != len(detail.envelopes):
        raise RuleError(
            "envelope_count",
            gettext_noop("%(players)s players use %(needed)s envelopes, not %(count)s."),
            players=len(detail.players),
            needed=len(detail.envelopes),
            count=len(envelopes),
        )
    yield "reveal", {"stage": detail.last_stage}
    for empty, recorded in zip(detail.envelopes, envelopes, strict=True):
        for kind, data in _read_envelope(recorded, empty, detail.players):
            yield kind, {"envelope": empty.number, **data}


def _read_envelope(recorded: Fields, envelope: Envelope, players: tuple[int, ...]) -> Entries:
    answers: dict[int, list[str]] = {seat: [] for seat in players}
    for seat, written in recorded["answers"].by_seat():
        answers[seat] = [answer.text() for answer in written.items() if answer]
    if recorded["pictures"] or not recorded["counts"] or any(answers.values()):
        pictures = [name.text() for name in recorded["pictures"].items()]
        yield "pictures", {"pictures": pictures, "folds": True}
    for seat, texts in answers.items():
        envelope = envelope.with_answers(seat, texts)
        yield "answers", {"seat": seat, "answers": texts}
    for seat, accepted in recorded["accepted"].by_seat():
        for answer in accepted.mapping():
            written_down = envelope.answers.get(seat, ())
            if (text := matching.exact(answer, written_down)) is None:
                raise envelope.not_written(seat)
            line, picture = written_down.index(text), accepted[answer].text()
            yield "claim", {"seat": seat, "line": line, "right": True, "picture": picture}
            for voter in players:
                if voter != seat:
                    yield "vote", {"seat": voter, "author": seat, "line": line, "agrees": True}
    for seat, count in recorded["counts"].by_seat():
        yield "count", {"seat": seat, "count": count.value}
