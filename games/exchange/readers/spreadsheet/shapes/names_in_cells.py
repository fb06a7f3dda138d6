"""A row for each play, with names in its cells: by seat, by place, by side, or all in one."""

from collections import defaultdict
from collections.abc import Iterator

from django.utils.translation import gettext as _

from ..columns import Column, Holds, Reading, are_places
from ..headers import keys_of
from .people import People

Roles = dict[Column, str]
MOST_GUESSES = 3
GAMES_WON = frozenset({"wins", "won", "games", "sets", "legs", "frames", "siege", "satze"})


def with_scores(entries: list[Column], free: list[Column]) -> Reading:
    seats = [column for column in entries if column.hint != "winner"] or entries
    winners = [c for c in free if c.hint == "winner" and c.holds is Holds.NAMES][:1]
    return Reading(dict.fromkeys(seats, "entries") | dict.fromkeys(winners, "winner"), choice=-1)


def propose(people: People, free: list[Column]) -> Iterator[Reading]:
    free = [column for column in free if column not in people.losers]
    for reading in _readings(people, free):
        decided = {"winner", "placed"} & set(reading.roles.values())
        has_result = {"score", "rank", "outcome"} & set(reading.roles.values())
        for pointer in [] if decided else people.pointers[:MOST_GUESSES]:
            doubt = reading.doubt if has_result else _("No header says who won.")
            yield Reading(reading.roles | {pointer: "winner"}, doubt, reading.choice - 1, True)
        yield reading


def _readings(people: People, free: list[Column]) -> Iterator[Reading]:
    seats = people.seats
    if people.losers:
        yield from _winner_and_loser(people, free)
        return
    winner = _winner(free)
    if len(seats) == 1:
        yield from _packed(seats[0], free, winner)
        return
    scores, others = _families(free, seats, len(seats))
    if _are_by_place(seats, has_result=bool(scores or winner)):
        yield Reading(dict.fromkeys(seats, "placed") | others | (scores[0] if scores else {}))
        return
    in_teams = len(seats) == 2 and any(column.is_packed for column in seats)
    splits = [] if scores and not in_teams and len(seats) == 2 else _splits(seats, free)
    two_sided = [reading for sides in splits for reading in _two_sides(sides, free, winner)]
    # With a score for each name, the sides matter only if the headers show them.
    if two_sided and (not scores or in_teams):
        yield from two_sided
        return
    doubt = _("Cells seem to hold several names. Say if that is so.")
    doubt = doubt if any(column.is_packed for column in seats) else ""
    roles = dict.fromkeys(seats, "player") | winner | others
    for scored in scores or [{}]:
        yield Reading(roles | scored, doubt)
    if not (scores or winner or {"winner", "rank"} & set(others.values())):
        yield from _by_order(seats)


def _by_order(seats: list[Column]) -> Iterator[Reading]:
    """With no result anywhere, the order of the names may be it."""
    doubt, half = _("No header says who won."), len(seats) // 2
    if len(seats) in (4, 6) and all(all(column.cells) for column in seats):
        sides = dict.fromkeys(seats[:half], "winner") | dict.fromkeys(seats[half:], "loser")
        yield Reading(sides, doubt)
    yield Reading(dict.fromkeys(seats, "placed"), doubt)


def _winner(free: list[Column]) -> Roles:
    named = [c for c in free if c.hint in ("winner", "result") and c.holds is Holds.NAMES]
    numbered = [c for c in free if c.hint == "winner" and not c.rest and c.holds is Holds.NUMBERS]
    found = sorted([*named, *(c for c in numbered if min(c.numbers, default=0) > 0)], key=_is_vague)
    alike = [column for column in found if column.stem == found[0].stem]
    return dict.fromkeys(alike, "winner")


def _is_vague(column: Column) -> tuple[bool, bool]:
    return bool(column.rest), column.hint != "winner"


def _are_by_place(seats: list[Column], *, has_result: bool) -> bool:
    hinted = sum(column.hint in ("placed", "rank", "place") for column in seats)
    only_numbers = all(column.header.isdigit() for column in seats)
    return 2 * hinted >= len(seats) or (only_numbers and not has_result)


def _families(free: list[Column], seats: list[Column], size: int) -> tuple[list[Roles], Roles]:
    """Sets of like columns with one for each side: those that may be the result, and the rest."""
    theirs = {key for column in seats for key in keys_of(column.header)}
    alike: dict[object, list[Column]] = defaultdict(list)
    for column in free:
        before = [seat.index for seat in seats if seat.index < column.index]
        after = column.index - before[-1] if before else None
        stem = tuple(word for word in column.stem if word not in theirs)
        is_words = column.holds in (Holds.NAMES, Holds.TEXT)
        alike[stem if column.header else (is_words, after if is_words else 0)].append(column)
    # A plain "Score" may stand beside "Score 1" and "Score 2".
    trimmed = ([c for c in f if len(f) == size or not c.header.isalpha()] for f in alike.values())
    families = [family for family in trimmed if len(family) == size]
    if hinted := [c for c in free if c.hint in ("score", "total") and not c.rest]:
        families += [hinted] * (len(hinted) == size and hinted not in families)

    def first(role: str, hints: tuple[str, ...], *kinds: Holds) -> Roles:
        fitting = (f for f in families if f[0].hint in hints and f[0].holds in kinds)
        return dict.fromkeys(next(fitting, []), role)

    others = first("role", ("role",), Holds.NAMES) | first("team", ("team",), Holds.NAMES)
    others |= first("rank", ("rank", "place"), Holds.NUMBERS, Holds.PLACES)
    others |= first("winner", ("winner", "result"), Holds.MARKS)
    numeric = [f for f in families if f[0].holds is Holds.NUMBERS and f[0] not in others]
    unhinted = [f for f in numeric if f[0].hint in ("", "player", "side", "team", "placed")]
    tiers = (
        [f for f in numeric if f[0].hint == "total" and not f[0].only_grows],
        [f for f in numeric if f[0].hint in ("score", "result") and not _rest(f, theirs)],
        [f for f in numeric if f[0].hint in ("score", "result")],
        sorted(unhinted, key=lambda family: -len(set(family[0].numbers))),
        [f for f in numeric if GAMES_WON.intersection(keys_of(f[0].header))],
    )
    scores: list[Roles] = []
    for family in next(filter(None, tiers), [])[:MOST_GUESSES]:
        scores.append(dict.fromkeys(family, "score"))
        rows = [list(filter(None, row)) for row in zip(*(c.cells for c in family), strict=True)]
        if family[0].hint not in ("score", "total") and len(rows) > 1 and are_places(rows):
            scores += [dict.fromkeys(family, "rank")] * (not family[0].is_binary)
    return scores, others


def _rest(family: list[Column], theirs: set[str]) -> set[str]:
    return set(keys_of(family[0].rest)) - theirs


def _winner_and_loser(people: People, free: list[Column]) -> Iterator[Reading]:
    winners, losers = people.seats, people.losers
    roles = dict.fromkeys(winners, "winner") | dict.fromkeys(losers, "loser")
    sides = 2 if len(winners) > 1 and len(losers) > 1 else len(roles)
    scores, others = _families(free, list(roles), sides)
    pairs = [{column: "outcome"} for column in free if column.holds is Holds.PAIRS and sides == 2]
    parts = {column: role for column, role in others.items() if role == "role"}
    for choice, scored in enumerate([*(scores or pairs)[:1], {}]):
        yield Reading(roles | parts | scored, choice=choice)


def _packed(names: Column, free: list[Column], winner: Roles) -> Iterator[Reading]:
    roles = {names: "players"} | winner
    scores = [c for c in free if c.hint in ("score", "result") and c.holds is not Holds.MARKS]
    for column in scores[:1]:
        yield Reading(roles | {column: "score"}, choice=-1)
    marks = [c for c in free if c.hint in ("winner", "result") and c.holds is Holds.MARKS]
    if marks and not winner:
        doubt = _("The whole table seems to win or lose together. Say if that is so.")
        yield Reading(roles | {marks[0]: "winner"}, doubt)
    elif winner:
        yield Reading(roles)
    else:
        yield from _by_order([names])
        yield Reading(roles)


def _splits(seats: list[Column], free: list[Column]) -> list[list[list[Column]]]:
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


def _two_sides(sides: list[list[Column]], free: list[Column], winner: Roles) -> Iterator[Reading]:
    def seated(home: list[Column], away: list[Column]) -> Roles:
        return dict.fromkeys(home, "home") | dict.fromkeys(away, "away") | winner

    scores, others = _families(free, [*sides[0], *sides[1]], 2)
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
