"""What makes a word, and when two are the same."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

WORD_LENGTH = 100
THEME_LENGTH = 60
WORDS_ON_A_CARD = 7
# Joiners and non-joiners are not among these: in Persian, they are spelling.
INVISIBLE = dict.fromkeys([0x200B, 0x2060, 0xFEFF, 0xAD])
NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ufffd-\uffff\ud800-\udfff]")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.translate(INVISIBLE)).split())


def word_key(text: str) -> str:
    """Not `casefold`, which would make "Maße" the same as "Masse"."""
    return tidy(text).lower()


def checked(text: str, length: int = WORD_LENGTH) -> str:
    """No message repeats the text, so that one can be shown for words that are added unseen."""
    text = tidy(text)
    if len(text) > length:
        raise ValidationError(_("It is longer than %(length)s characters.") % {"length": length})
    if NOT_TEXT.search(text):
        raise ValidationError(_("It holds a character that is not text."))
    return text


def card_words(lines: Iterable[str]) -> list[str]:
    words = [word for line in lines if (word := checked(line))]
    if len(words) != WORDS_ON_A_CARD:
        raise ValidationError(_("A card has seven words, not %(count)s.") % {"count": len(words)})
    keys = [word_key(word) for word in words]
    for position, key in enumerate(keys):
        if (first := keys.index(key)) < position:
            numbers = {"first": first + 1, "second": position + 1}
            raise ValidationError(_("Words %(first)s and %(second)s are the same.") % numbers)
    return words


def card_key(words: Sequence[str]) -> str:
    """The same words in another order are the same card."""
    return hashlib.sha256("\n".join(sorted(map(word_key, words))).encode()).hexdigest()
