"""Whether a written answer names a picture.

Stored moves are replayed through `tidy`, `key`, `exact` and `near`, so their results must never
change.
"""

from collections.abc import Sequence

from rapidfuzz.distance import OSA, Prefix

from config.common.text import normalize, same_word, single_spaced

PLURAL_ENDINGS = ("s", "es", "e", "n", "en", "er", "y", "i")
# Letters that Unicode does not split into a base and an accent.
PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ß": "ss"})


def tidy(text: str) -> str:
    """Also makes plain letters of the wide ones and the ligatures that some keyboards write."""
    return single_spaced(normalize("NFKC", text))


def key(text: str) -> str:
    return tidy(text).lower()


def exact(answer: str, pictures: Sequence[str]) -> str | None:
    for picture in pictures:
        if key(picture) == key(answer):
            return picture
    # "FUSSBALL" is "Fußball" in capitals, although "Masse" is not "Maße".
    return next((picture for picture in pictures if tidy(picture).upper() == tidy(answer)), None)


def folded(answer: str, pictures: Sequence[str]) -> str | None:
    """Match by the site's rule for equal words, under which "İĞNE" is "iğne"."""
    return next((picture for picture in pictures if same_word(tidy(picture), answer)), None)


def near(answer: str, pictures: Sequence[str]) -> str | None:
    """The picture that the answer misses by a typo, an accent, a plural or being cut short."""
    written = _bare(answer)
    close = [picture for picture in pictures if _is_near(written, _bare(picture))]
    return min(close, key=lambda picture: _typos(written, _bare(picture)), default=None)


def _bare(text: str) -> str:
    letters = normalize("NFD", key(text)).translate(PLAIN_LETTERS)
    return "".join(letter for letter in letters if letter.isalnum())


def _is_near(written: str, name: str) -> bool:
    if not written:
        return False
    shorter, longer = sorted((written, name), key=len)
    plural = longer.startswith(shorter) and longer.removeprefix(shorter) in PLURAL_ENDINGS
    cut_short = len(written) >= 4 and name.startswith(written)
    typos_allowed = 0 if len(longer) < 4 else 1 if len(longer) < 8 else 2
    return plural or cut_short or _typos(written, name) <= typos_allowed


def _typos(one: str, other: str, most: int = 2) -> int:
    """The OSA distance, or any number above `most` if it is higher and neither begins the other.

    OSA itself takes quadratic time, and an imported move's text can be of any length.
    """
    same = Prefix.similarity(one, other)
    one, other = one[same:], other[same:]
    if min(len(one), len(other)) <= 64:
        return OSA.distance(one, other)
    if most == 0:
        return 1
    # A wrong letter, one too many, one too few, or two that are swapped.
    skips = [(1, 1), (1, 0), (0, 1), *([(2, 2)] if one[:2] == other[1::-1] else [])]
    return 1 + min(_typos(one[a:], other[b:], most - 1) for a, b in skips)
