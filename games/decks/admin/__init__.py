from . import picture_decks, word_decks, word_lists

__all__ = ["picture_decks", "word_decks", "word_lists"]
