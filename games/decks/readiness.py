"""Whether a deck is big enough for a game, and what is missing."""

from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from .models import Level, PictureDeck, WordDeck

CARDS_IN_A_ROUND = 6
CARDS_IN_A_GAME = 5 * CARDS_IN_A_ROUND
PHOTOS_IN_A_GRID = 16
NAMES_IN_A_ROUND = 4 * 6  # envelopes, pictures
NAMES_IN_A_GAME = 2 * NAMES_IN_A_ROUND


class Verdict(NamedTuple):
    subject: str
    ready: bool
    detail: str


def _cards(subject: str, count: int) -> Verdict:
    numbers = {"count": count, "more": CARDS_IN_A_GAME - count, "first": CARDS_IN_A_ROUND - count}
    if count >= CARDS_IN_A_GAME:
        detail = _("%(count)s: enough for a game")
    elif count >= CARDS_IN_A_ROUND:
        detail = _("%(count)s: playable; %(more)s more for a game without repeats")
    else:
        detail = _("%(count)s: needs %(first)s more for a round, %(more)s for a game")
    return Verdict(subject, count >= CARDS_IN_A_GAME, detail % numbers)


def of_word_deck(deck: WordDeck) -> list[Verdict]:
    counts = dict(
        deck.cards.filter(retired=False).order_by().values_list("level").annotate(Count("pk"))
    )
    levels = [_cards(str(label), counts.get(level, 0)) for level, label in Level.choices]
    return [_cards(_("Any level"), sum(counts.values())), *levels]


def of_picture_deck(deck: PictureDeck) -> list[Verdict]:
    shown, named = Q(image__isnull=False) | ~Q(drawing=""), Q(names__isnull=False)
    counts = deck.pictures.filter(retired=False).aggregate(
        photos=Count("pk", filter=shown, distinct=True),
        named=Count("pk", filter=named, distinct=True),
        both=Count("pk", filter=shown & named, distinct=True),
    )
    verdicts = []
    for subject, count, needed in (
        (_("Photos for Pictures"), counts["photos"], PHOTOS_IN_A_GRID),
        (_("Names for Pix Mix"), counts["named"], NAMES_IN_A_GAME),
        (_("Named pictures for Pix Mix without the box"), counts["both"], NAMES_IN_A_ROUND),
    ):
        detail = (
            _("%(count)s: enough for a game")
            if count >= needed
            else _("%(count)s: needs %(more)s more")
        )
        verdicts.append(
            Verdict(subject, count >= needed, detail % {"count": count, "more": needed - count})
        )
    return verdicts
