"""When two texts are the same word or name. The rules use this too, so it imports no Django."""

import unicodedata

# Joiners and non-joiners are not among these: in Persian, they are spelling.
INVISIBLE = dict.fromkeys([0x200B, 0x2060, 0xFEFF, 0xAD])
WITH_DOTLESS_I = ("tr", "az")


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text.translate(INVISIBLE)).split())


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
