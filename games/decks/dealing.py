"""Which cards a group gets next."""

from random import Random

from django.db.models import QuerySet

from .models import Card, Sighting
from .words import word_key

# Enough to choose cards that share no word from, without loading a huge deck.
CANDIDATES = 40


def in_play(deck_uuid: str) -> QuerySet[Card]:
    return Card.objects.filter(deck__uuid=deck_uuid, retired=False)


def deal(
    group_id: int, deck_uuid: str, level: int | None, count: int, chance: Random
) -> list[Card]:
    """No card comes twice until all of its level have come. A short level borrows from others."""
    pool = in_play(deck_uuid)
    if level and pool.filter(level=level).count() >= count:
        pool = pool.filter(level=level)
    sightings = Sighting.objects.filter(group=group_id, card__in=pool)
    seen = list(sightings.order_by("pk").values_list("card", flat=True))
    unseen = sorted(set(pool.values_list("pk", flat=True)) - set(seen))
    cards = _choose(unseen, count, chance)
    if len(cards) < count:
        # The deck starts over, with the cards that were seen longest ago.
        cards += _choose(seen[: max(count, len(seen) // 2)], count - len(cards), chance)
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
        words = set(map(word_key, card.words))
        (clear if words.isdisjoint(on_table) else clashing).append(card)
        on_table |= words
    return [*clear, *clashing][:count]
