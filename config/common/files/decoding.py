"""From bytes to text, for every reader of users' files."""

import chardet
from django.utils.translation import gettext as _

from .limits import OLD_OFFICE, BadFileError, at_line, old_or_locked

UNICODE = ["ascii", "utf-8", "utf-8-sig"] + [
    f"utf-{bits}{order}" for bits in (16, 32) for order in ("", "-le", "-be")
]
# What people's programs write. Left to choose freely, chardet finds rare encodings in short files.
# Big5 is left out, because short Western files pass for it.
CODE_PAGES = {
    "cp1252": "",  # for every other language
    "cp1250": "pl cs sk hu hr sl ro bs sq",
    "cp1251": "ru uk bg be mk sr",
    "cp1253": "el",
    "cp1254": "tr az",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "lt lv et",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
}


def decode(content: bytes, language: str, notes: list[str]) -> str:
    """A language, if given, narrows the choice of code pages. `notes` is told which was read."""
    if content.startswith(OLD_OFFICE):
        raise old_or_locked()
    base = language.lower().partition("-")[0]
    pages = [page for page, codes in CODE_PAGES.items() if not base or base in codes.split()]
    pages = pages or ["cp1252"]
    encoding = chardet.detect(
        content.removesuffix(b"\x1a"),  # Old programs end a text file with it.
        max_bytes=len(content) + 1,
        include_encodings=UNICODE + pages,
        no_match_encoding=pages[0],
        compat_names=False,
    )["encoding"]
    if encoding is None or content.startswith(b"{\\rtf"):
        raise BadFileError(_("This is not a text, CSV or xlsx file."))
    named = {"encoding": encoding.upper().replace("CP", "Windows-")}
    if encoding in pages:
        notes.append(_("Read as %(encoding)s.") % named)
        if not language:
            notes[-1] += " " + _("That is a guess: if letters look wrong, give the language.")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = _("The text is damaged, or not in %(encoding)s.") % named
        raise BadFileError(at_line(line, cause)) from error
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
