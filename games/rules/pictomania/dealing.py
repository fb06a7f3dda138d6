from random import Random

from .play import NUMBERS, PictomaniaRound

SYMBOL_CARDS = 6


def deal_hands(play: PictomaniaRound, chance: Random) -> list[list[int]]:
    """Seat, symbol and number per player. With three word cards, each symbol comes twice."""
    count = len(play.players)
    symbols = chance.sample([n % play.options.cards + 1 for n in range(SYMBOL_CARDS)], count)
    numbers = chance.sample(NUMBERS, count)
    return [list(hand) for hand in zip(play.players, symbols, numbers, strict=True)]
