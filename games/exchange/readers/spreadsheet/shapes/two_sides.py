"""A row for each play between two sides, with a score for each or one result for both."""

from collections.abc import Iterator

from ..columns import Column, Holds, Reading
from ..headers import keys_of
from .families import MOST_GUESSES, Roles, families_of


def splits(seats: list[Column], free: list[Column]) -> list[list[list[Column]]]:
    """The ways in which the seats may form two sides: one, if the headers or their order tell."""
    half = len(seats) // 2
    if len(seats) % 2 or half > 4:
        return []
    halves = [seats[:half], seats[half:]]
    if half == 1:
        return [halves]
    words = [keys_of(column.header) for column in seats]
    by_word = []
    for at in range(min(map(len, words))):
        ours = [seat for seat, own in zip(seats, words, strict=True) if own[at] == words[0][at]]
        if len(ours) == half and len({own[at] for own in words}) == 2:
            by_word.append((words[0][at], [ours, [seat for seat in seats if seat not in ours]]))
    scored = {key for c in free if c.hint in ("score", "total") for key in keys_of(c.header)}
    if by_word:
        return [min(by_word, key=lambda split: split[0] not in scored or split[0].isdigit())[1]]
    if not any(c.holds in (Holds.NUMBERS, Holds.PAIRS) and c.hint != "winner" for c in free):
        return []
    apart = seats[half].index - seats[half - 1].index > seats[1].index - seats[0].index
    return [halves] if apart else [halves, [seats[::2], seats[1::2]]]


def propose(sides: list[list[Column]], free: list[Column], winner: Roles) -> Iterator[Reading]:
    def seated(home: list[Column], away: list[Column]) -> Roles:
        return dict.fromkeys(home, "home") | dict.fromkeys(away, "away") | winner

    scores, others = families_of(free, [*sides[0], *sides[1]], 2)
    for scored in scores:
        yield Reading(seated(*sides) | others | scored)
    if scores:
        return
    outcomes = [
        column
        for column in free
        if column.holds in (Holds.PAIRS, Holds.MARKS) or column.is_binary
        if column.hint in ("result", "score", "total", "winner", "") and column not in others
    ]
    hinted = [column for column in outcomes if column.hint][:1]
    pairs = [column for column in outcomes if column.holds is Holds.PAIRS]
    if len(pairs) > 1 and pairs[0].stem == pairs[1].stem:  # a column for each set
        yield Reading(seated(*sides) | dict.fromkeys(pairs, "outcome"))
        return
    for column in (pairs if winner else hinted or pairs or outcomes)[:MOST_GUESSES]:
        own, other = ({key for c in side for key in keys_of(c.header)} for side in sides)
        words = set() if column.holds is Holds.PAIRS else set(keys_of(column.header))
        is_reversed = bool(words & (other - own))
        yield Reading(seated(*sides[:: -1 if is_reversed else 1]) | {column: "outcome"})
        # Under "Winner", a 1 may be the first side's win, or the second side counted from 0.
        says_whose = words & (own ^ other) or column.hint in ("result", "score")
        if column.holds is not Holds.PAIRS and not says_whose and 0.5 not in column.numbers:
            yield Reading(seated(*sides[::-1]) | {column: "outcome"})
    by_headers = len(sides[0]) > 1 and sides[0][0].stem != sides[1][0].stem
    by_numbers = sum(key.isdigit() or len(key) == 1 for key in keys_of(sides[0][0].header)) > 1
    if winner and not pairs and (by_headers or by_numbers or any(c.is_packed for c in sides[0])):
        yield Reading(seated(*sides))
