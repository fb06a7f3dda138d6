import pytest
from django.test import Client

from games.decks.files.card_files import CardEntry
from games.decks.models import WordDeck
from games.decks.roles import content_editor
from games.decks.shelves import CardShelf
from players.models import User


@pytest.fixture
def editor(db):
    user = User.objects.create_user("editor", is_staff=True)
    user.groups.add(content_editor())
    client = Client()
    client.force_login(user)
    return client


@pytest.fixture
def deck_of(db):
    """A deck with so many cards at each level."""

    def make(*counts):
        deck = WordDeck.objects.create(name="Ours")
        CardShelf(deck).add(
            CardEntry([f"word-{level}-{card}-{n}" for n in range(7)], f"Theme {card}", level)
            for level, count in enumerate(counts, 1)
            for card in range(count)
        )
        return deck

    return make
