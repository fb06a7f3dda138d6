from collections import Counter
from itertools import combinations

import pytest

from config.common.text import fold
from games.decks import loading
from games.decks.files.card_files import read_cards
from games.decks.files.reading import Source
from games.decks.models import Card, WordDeck


@pytest.mark.parametrize("language", ["en", "de", "es", "pl"])
def test_fifty_cards_a_level_each_of_seven_words_and_none_like_another(language):
    reading = read_cards(Source((loading.FOLDER / f"{language}.csv").read_bytes()))
    assert reading.refused == []
    assert Counter(card.level for card in reading.entries) == {1: 50, 2: 50, 3: 50, 4: 50}
    cards = [set(map(fold, card.words)) for card in reading.entries]
    assert {len(card) for card in cards} == {7}
    assert max(len(one & other) for one, other in combinations(cards, 2)) <= 2
    assert len({fold(card.theme) for card in reading.entries}) == 200


def test_loading_again_undoes_no_edit(db):
    loading.load_starter_decks()
    WordDeck.objects.get(language="de").delete()
    Card.objects.first().delete()
    loading.load_starter_decks()
    assert (WordDeck.objects.count(), Card.objects.count()) == (3, 599)
