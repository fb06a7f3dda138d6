"""Finding a person's name in free text, and putting another in its place."""

import re
from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise

from config.common.names import name_key
from config.common.text import normalize
from games.models import Alias

# These scripts put no space between words: Thai to Myanmar, Khmer, kana and Han.
UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
LETTER = rf"[^\W\d_{UNSPACED}]"
WORD = re.compile(r"[^\W_]+")
MOST_WORDS = 4


def _pattern(name: str) -> str:
    words = "".join(map(re.escape, name.split()[:1]))
    for one, other in pairwise(name.split()):
        # Beside a name's own underscores, there would be countless ways to share out a row of them.
        words += (r"\s+" if "_" in (one[-1], other[0]) else r"[\s_]+") + re.escape(other)
    if not any(char.isalpha() for char in name):
        return rf"(?<!\w){words}(?!\w)"
    before = f"(?<!{LETTER})" if re.match(LETTER, name[0]) else ""
    # "Annas" is German for "Anna's". After a short name, an s more often makes another word.
    ending = "s?" if len(name) > 3 else ""
    return before + words + (f"(?={ending}(?!{LETTER}))" if re.match(LETTER, name[-1]) else "")


class Replacer:
    """Replaces whole words in any letter case. "Anna" leaves the player "Anna Berg" alone."""

    def __init__(self, names: Iterable[str], stand_in: str, others: Iterable[str] = ()) -> None:
        self.stand_in = stand_in
        # Names keep their letter case, because "İ" in lower case would no longer match itself.
        going = {name for name in names if name.strip()}
        keys = set(map(name_key, going))
        staying = {
            other
            for other in (stand_in, *others)
            if name_key(other) not in keys and any(key in name_key(other) for key in keys)
        }
        staying |= {f"{key}s" for key in keys} & set(map(name_key, others))
        self.pattern = re.compile(
            "|".join(
                f"({_pattern(name)})" if name in going else _pattern(name)
                for name in sorted(going | staying, key=len, reverse=True)
            )
            or "(?!)",
            re.IGNORECASE,
        )

    def __call__(self, text: str, longest: int | None = None) -> str:
        composed = normalize("NFC", text)
        new = self.pattern.sub(lambda m: self.stand_in if m.lastindex else m[0], composed)
        return text if new == composed else new[:longest]


def _phrases(text: str) -> Iterator[str]:
    spans = [word.span() for word in WORD.finditer(text)]
    for first, (start, _end) in enumerate(spans):
        for _start, end in spans[first : first + MOST_WORDS]:
            yield text[start:end]
            if text[end : end + 1] in (".", ")"):
                yield text[start : end + 1]


def spellings_in(texts: Iterable[str], alias_keys: Collection[str]) -> set[str]:
    """Find a player's earlier names in texts. Only their digests are stored, as aliases."""
    if not alias_keys:
        return set()

    @lru_cache(100_000)
    def is_alias(phrase: str) -> bool:
        return Alias.key_for(phrase.lower()) in alias_keys

    return {
        phrase
        for text in texts
        for phrase in _phrases(" ".join(normalize("NFC", text).split()))
        if is_alias(phrase)
    }
