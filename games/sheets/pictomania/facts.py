from collections.abc import Iterator

from games.rules.pictomania.play import PictomaniaRound

from ..facts import GUESS, SHEEP, SUBJECT, Fact


def facts(play: PictomaniaRound, index: int) -> Iterator[Fact]:
    payout = play.payout(play.players)
    for drawer in play.players:
        right = payout.earned(drawer)
        yield Fact(SHEEP, drawer == payout.black_sheep, 1, drawer)
        if word := play.word(drawer):
            yield Fact(SUBJECT, len(right), len(play.players) - 1, label=word)
        for seat in play.players:
            if seat != drawer:
                yield Fact(GUESS, seat in right, 1, seat, drawer)
