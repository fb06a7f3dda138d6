"""The starter decks: plain files beside this one, loaded once."""

from pathlib import Path

from django.db import transaction

from .files.reading import Source
from .models import StarterDeck, WordDeck
from .shelves import CardShelf

FOLDER = Path(__file__).parent / "starter"
NAMES = {
    "en": "Starter cards (English)",
    "de": "Startkarten (Deutsch)",
    "es": "Cartas iniciales (español)",
    "pl": "Karty startowe (polski)",
}


def load_starter_decks() -> None:
    """Each is loaded once, so that editing or deleting it lasts."""
    for language, name in NAMES.items():
        with transaction.atomic():
            if StarterDeck.objects.get_or_create(name=f"words-{language}")[1]:
                shelf = CardShelf(WordDeck.objects.create(name=name, language=language))
                shelf.add(shelf.read(Source((FOLDER / f"{language}.csv").read_bytes())).entries)
