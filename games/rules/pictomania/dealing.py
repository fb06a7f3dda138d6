from collections import Counter
from collections.abc import Sequence
from random import Random

from .round import NUMBERS, PictomaniaRound

SYMBOL_CARDS = 6


def deal_hands(detail: PictomaniaRound, seats: Sequence[int], chance: Random) -> list[list[int]]:
    """Deal a free symbol and number to each seat. With three cards, each symbol exists twice."""
    waiting = [seat for seat in seats if seat not in detail.symbols]
    every_symbol = Counter(n % detail.options.cards + 1 for n in range(SYMBOL_CARDS))
    free_symbols = sorted((every_symbol - Counter(detail.symbols.values())).elements())
    held = {number for seat, number in detail.numbers.items() if seat not in waiting}
    symbols = chance.sample(free_symbols, len(waiting))
    numbers = chance.sample([number for number in NUMBERS if number not in held], len(waiting))
    return [list(hand) for hand in zip(waiting, symbols, numbers, strict=True)]
