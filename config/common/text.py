"""When two texts are the same word or name. The rules use this too, so it imports no Django."""

import io
import re
import unicodedata
from collections import defaultdict
from itertools import groupby
from typing import Literal

Form = Literal["NFC", "NFD", "NFKC", "NFKD"]

# Joiners and non-joiners are not among these: in Persian, they are spelling.
INVISIBLE = dict.fromkeys([0x200B, 0x2060, 0xFEFF, 0xAD])
WITH_DOTLESS_I = ("tr", "az")
SHORT = 128
MANY_WORDS = re.compile(r".{1,50000}\S*", re.DOTALL)


def normalize(form: Form, text: str) -> str:
    """The result of `unicodedata.normalize`, which takes quadratic time to sort many accents."""
    if len(text) <= SHORT:
        return unicodedata.normalize(form, text)
    if unicodedata.is_normalized(form, text):
        return text
    return unicodedata.normalize(form, _decomposed("NFKD" if "K" in form else "NFD", text))


def _decomposed(form: Form, text: str) -> str:
    """Decompose short pieces, and gather each letter's accents by class across the pieces."""
    done = io.StringIO()
    by_class: defaultdict[int, list[str]] = defaultdict(list)

    def end_letter() -> None:
        for number in sorted(by_class):
            done.writelines(by_class.pop(number))

    for start in range(0, len(text), SHORT):
        piece = unicodedata.normalize(form, text[start : start + SHORT])
        for number, signs in groupby(piece, unicodedata.combining):
            if number == 0:
                end_letter()
            by_class[number].append("".join(signs))
    end_letter()
    return done.getvalue()


def single_spaced(text: str) -> str:
    if len(text) <= SHORT:
        return " ".join(text.split())
    # A list of all the words of a long text would take twenty times its memory.
    pieces = (" ".join(piece[0].split()) for piece in MANY_WORDS.finditer(text))
    return " ".join(filter(None, pieces))


def tidy(text: str) -> str:
    return single_spaced(normalize("NFC", text if text.isascii() else text.translate(INVISIBLE)))


def fold(text: str, language: str = "") -> str:
    """Equal for texts that differ only in letter case, spacing or Unicode normal form.

    Turkish pairs I with ı, and İ with i. Unless the text is known to be Turkish, an I may be
    either, so all four are one letter. `casefold` would make "Maße" the same as "Masse".

    Keys made by this rule are stored, so a change to it needs a migration.
    """
    turkish = language.partition("-")[0] in WITH_DOTLESS_I
    text = tidy(text).replace("I", "ı") if turkish else tidy(text).replace("ı", "i")
    return text.lower().replace("i\N{COMBINING DOT ABOVE}", "i")


def same_word(one: str, other: str) -> bool:
    """Two texts side by side need no language: "KIR" is "kır" or "kir", but those two differ."""
    spellings = ((one, other), (one.lower(), other.lower()))
    return any(fold(a, "tr") == fold(b, "tr") for a, b in spellings)
