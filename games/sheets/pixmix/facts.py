from collections.abc import Iterator

from games.rules.pixmix.envelope import COUNTING
from games.rules.pixmix.round import PixMixRound

from ..facts import SUBJECT, Fact


def facts(detail: PixMixRound, index: int) -> Iterator[Fact]:
    for envelope in detail.envelopes:
        written = [
            [line.picture for line in envelope.judged(seat) if line.standing in COUNTING]
            for seat in envelope.answers
            if seat not in envelope.counts
        ]
        for picture in envelope.pictures if written else ():
            found = sum(picture in recognised for recognised in written)
            yield Fact(SUBJECT, found, len(written), label=picture)
