"""Which cards a group gets next."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from django.db.models import Count, QuerySet

from config.common.text import fold

from .models import Card, Level, Sighting
from .words import card_key

# This is enough to find cards that share no word, without loading a huge deck.
CANDIDATES = 40


def in_play(deck_uuid: str) -> QuerySet[Card]:
    """What a new game can be dealt."""
    return Card.objects.filter(deck__uuid=deck_uuid, deck__retired=False, retired=False)


def pools_for_running_game(
    deck_uuid: str, dealt: Iterable[Sequence[str]]
) -> Iterator[QuerySet[Card]]:
    """The pools to deal from, best first. The deck may have been retired, emptied or merged."""
    own = Card.objects.filter(deck__uuid=deck_uuid)
    yield own.filter(retired=False)
    yield own
    # After a merge, the new deck is the one that holds the cards this game was dealt.
    same = Card.objects.filter(key__in={card_key(words) for words in dealt})
    for deck in same.values("deck").annotate(shared=Count("pk")).order_by("-shared", "deck"):
        yield Card.objects.filter(deck=deck["deck"], retired=False)


def deal(
    group_id: int,
    deck_uuid: str,
    level: int | None,
    count: int,
    chance: Random,
    *,
    strict: bool,
    pool: QuerySet[Card] | None = None,
) -> list[Card]:
    """No card repeats until all were dealt: those of the level if `strict`, else the deck's."""
    pool = in_play(deck_uuid) if pool is None else pool
    if strict and level and pool.filter(level=level).count() >= count:
        pool = pool.filter(level=level)
    sightings = Sighting.objects.filter(group=group_id, card__in=pool)
    seen = list(sightings.order_by("pk").values_list("card", flat=True))
    levels = dict(pool.values_list("pk", "level"))
    cards: list[Card] = []
    # When the unseen ones run out, the deck starts over with those seen longest ago.
    for ids in (sorted(levels.keys() - set(seen)), seen[: max(count, len(seen) // 2)]):
        for distance in range(len(Level)):
            near = [pk for pk in ids if (abs(levels[pk] - level) if level else 0) == distance]
            cards += _choose(near, count - len(cards), chance) if len(cards) < count else []
        if len(cards) == count:
            break
        sightings.delete()
    Sighting.objects.bulk_create(
        (Sighting(group_id=group_id, card=card) for card in cards), ignore_conflicts=True
    )
    return chance.sample(cards, len(cards))


def _choose(ids: list[int], count: int, chance: Random) -> list[Card]:
    """A word on two cards would have two numbers, so such pairs are avoided where possible."""
    candidates = chance.sample(ids, min(len(ids), CANDIDATES))
    cards = Card.objects.in_bulk(candidates)
    on_table: set[str] = set()
    clear: list[Card] = []
    clashing: list[Card] = []
    for card in (cards[pk] for pk in candidates):
        words = set(map(fold, card.words))
        (clear if words.isdisjoint(on_table) else clashing).append(card)
        on_table |= words
    return [*clear, *clashing][:count]
