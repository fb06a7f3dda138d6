"""Validates words, and cards of words."""

import hashlib
import re
from collections.abc import Iterable, Sequence
from itertools import combinations

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from config.common.text import fold, same_word, tidy

WORD_LENGTH = 100
THEME_LENGTH = 60
WORDS_ON_A_CARD = 7
NOT_TEXT = re.compile("[\x00-\x1f\x7f-\x9f\ufffd-\uffff\ud800-\udfff]")


def checked(text: str, length: int = WORD_LENGTH) -> str:
    """Tidy and validate a word. Errors never quote it, because it may be added unseen."""
    # Tidying shortens a word, but not to a hundredth.
    text = tidy(text) if len(text.strip()) <= 100 * length else text
    if len(text) > length:
        raise ValidationError(_("It is longer than %(length)s characters.") % {"length": length})
    if NOT_TEXT.search(text):
        raise ValidationError(_("It holds a character that is not text."))
    return text


def card_words(lines: Iterable[str]) -> list[str]:
    words = [word for line in lines if (word := checked(line))]
    if len(words) != WORDS_ON_A_CARD:
        raise ValidationError(_("A card has seven words, not %(count)s.") % {"count": len(words)})
    for (first, one), (second, other) in combinations(enumerate(words, 1), 2):
        if same_word(one, other):
            numbers = {"first": first, "second": second}
            raise ValidationError(_("Words %(first)s and %(second)s are the same.") % numbers)
    return words


def card_key(words: Sequence[str]) -> str:
    """The same words in another order are the same card."""
    return hashlib.sha256("\n".join(sorted(map(fold, words))).encode()).hexdigest()
