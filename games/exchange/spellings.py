"""Finds the names in one file that may be two spellings of the same."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from rapidfuzz.distance import OSA

from config.common.names import bare

# Tom and Tim are two people, and so are Anna and Anne.
SHORTEST_WITH_TYPO = 5
# Among more namesakes than this, a likeness says nothing.
MOST_ALIKE = 6


def alike(names: Iterable[str], *, first_names: bool) -> Iterator[tuple[str, str]]:
    """Pairs that differ in accents, signs or one letter, or where one is the other's first word.

    Names are filed under each of their spellings with a letter left out, so that thousands of them
    need not be compared pair by pair.
    """
    letters = {name: re.sub(r"[\W_]", "", bare(name)) for name in names}
    filed, by_first_word = defaultdict(list), defaultdict(list)
    for name, own in letters.items():
        shorter = (own[:n] + own[n + 1 :] for n in range(len(own)))
        for key in dict.fromkeys([own, *(shorter if len(own) >= SHORTEST_WITH_TYPO else ())]):
            filed[key].append(name)
        if first_names and " " in name:
            by_first_word[bare(name).partition(" ")[0]].append(name)
    pairs = [
        (one, other)
        for key, near in filed.items()
        if key and len(near) <= MOST_ALIKE
        for one, other in combinations(near, 2)
        if _is_slip(letters[one], letters[other])
    ]
    for name in letters:
        longer = by_first_word.get(bare(name), [])
        pairs += [(name, other) for other in longer if len(longer) <= MOST_ALIKE]
    yield from {frozenset(pair): pair for pair in pairs}.values()


def _is_slip(one: str, other: str) -> bool:
    """Another number makes another name, as in Player 1 and Player 2."""
    return re.findall(r"\d", one) == re.findall(r"\d", other) and OSA.distance(one, other) <= 1
