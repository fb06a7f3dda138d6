from collections.abc import Iterator

from games.rules.pixmix.play import PixMixRound

from ..facts import SUBJECT, Fact


def facts(play: PixMixRound, index: int) -> Iterator[Fact]:
    for envelope in play.envelopes:
        written = [envelope.recognised(s) for s in envelope.answers if s not in envelope.counts]
        for picture in envelope.pictures if written else ():
            found = sum(picture in recognised for recognised in written)
            yield Fact(SUBJECT, found, len(written), label=picture)
