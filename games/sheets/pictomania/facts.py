from collections.abc import Iterator

from games.rules.pictomania.round import PictomaniaRound

from ..facts import GUESS, SHEEP, SUBJECT, Fact


def facts(detail: PictomaniaRound, index: int) -> Iterator[Fact]:
    payout = detail.payout(detail.players)
    for drawer in detail.players:
        right = payout.earned(drawer)
        yield Fact(SHEEP, drawer == payout.black_sheep, 1, drawer)
        if word := detail.word(drawer):
            yield Fact(SUBJECT, len(right), len(detail.players) - 1, label=word)
        for seat in detail.players:
            if seat != drawer:
                yield Fact(GUESS, seat in right, 1, seat, drawer)
