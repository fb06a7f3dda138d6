"""Content: word lists, word decks and picture decks, with their admin and their files."""
