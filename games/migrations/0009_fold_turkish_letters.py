"""Stored keys are made again by the rule that knows the Turkish İ and ı.

Of two rows that now fold alike, neither is lost. One of two names gets a number, as in an import,
and one of two words or cards keeps its old key.
"""

from typing import Any

from django.db import migrations

from config.common.text import fold
from games.decks.words import card_key

# Each model, and the field within which its names are unique.
NAMED = {
    "players.Player": "group_id",
    "games.Game": "group_id",
    "decks.PictureDeck": "group_id",
    "decks.WordList": None,
    "decks.WordDeck": None,
}


def _table(row: Any) -> Any:
    """A backup is migrated in a database of its own."""
    return type(row)._base_manager.using(row._state.db)


def _store(row: Any, **values: str) -> None:
    if any(getattr(row, name) != value for name, value in values.items()):
        _table(row).filter(pk=row.pk).update(**values)


def _is_taken(row: Any, scope: str | None, **key: str) -> bool:
    within = {scope: getattr(row, scope)} if scope else {}
    return bool(_table(row).filter(**within, **key).exclude(pk=row.pk))


def _free_key(row: Any, scope: str, key: str) -> Any:
    return row.key if key == row.key or _is_taken(row, scope, key=key) else key


def refold(apps: Any, schema_editor: Any) -> None:
    def rows(label: str) -> Any:
        return (
            apps.get_model(label)._base_manager.using(schema_editor.connection.alias).order_by("pk")
        )

    for label, scope in NAMED.items():
        for row in rows(label):
            name, number, longest = row.name, 1, row._meta.get_field("name").max_length
            while fold(name) != row.name_key and _is_taken(row, scope, name_key=fold(name)):
                number += 1
                name = f"{row.name[: longest - 7].strip()} ({number})"
            _store(row, name=name, name_key=fold(name))
    languages = dict(rows("decks.WordList").values_list("pk", "language"))
    for word in rows("decks.Word").iterator():
        key = _free_key(word, "word_list_id", fold(word.text, languages[word.word_list_id]))
        _store(word, key=key, theme_key=fold(word.theme))
    for card in rows("decks.Card").iterator():
        search = "\n".join(map(fold, [card.theme, *card.words]))
        _store(card, key=_free_key(card, "deck_id", card_key(card.words)), search=search)
    for name in rows("decks.PictureName").iterator():
        _store(name, search="\n".join(map(fold, [name.name, *name.synonyms])))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0008_late_entries_and_requests"),
        ("players", "0005_invitation_made_by"),
        ("decks", "0002_without_box"),
    ]

    operations = [migrations.RunPython(refold, migrations.RunPython.noop)]
