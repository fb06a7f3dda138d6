"""From bytes to text."""

import codecs
import re

from django.utils.translation import gettext as _

from .limits import BadFileError, at_line

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
WINDOWS_PAGES = {
    1250: "pl cs sk hu hr sl ro bs sq",
    1251: "ru uk bg be mk sr",
    1253: "el",
    1254: "tr az",
    1255: "he",
    1256: "ar fa ur",
    1257: "lt lv et",
}
# Letters in Windows-1250 (ł, ą, ś, ź, ż and their capitals) that 1252 has as signs or rarities.
CENTRAL_EUROPEAN = re.compile(rb"[\xb3\xb9\x9f\x8f\xaf\xa5]|[a-z][\xbf\xa3]|\xa3[a-z]")
OLD_EXCEL = b"\xd0\xcf\x11\xe0"
SAMPLE = 4096


def decode(content: bytes, language: str, notes: list[str]) -> str:
    if content.startswith(OLD_EXCEL):
        raise BadFileError(_("This is an old or locked Office file. Save it as xlsx or CSV."))
    encoding = _unicode_form(content)
    if encoding is None:
        if b"\0" in content[:SAMPLE] or content.startswith((b"%PDF", b"{\\rtf")):
            raise BadFileError(_("This is not a text, CSV or xlsx file."))
        page = _windows_page(content, language)
        encoding = f"cp{page}"
        notes.append(_("Read as Windows-%(page)s.") % {"page": page})
        if not language:
            notes[-1] += " " + _("That is a guess: if letters look wrong, give the language.")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        line = content[: error.start].decode(encoding, "replace").count("\n") + 1
        cause = _("The text is damaged, or not in %(encoding)s.") % {"encoding": encoding.upper()}
        raise BadFileError(at_line(line, cause)) from error
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _unicode_form(content: bytes) -> str | None:
    for mark, encoding in MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = (content[start:SAMPLE:2].count(0) for start in (0, 1))
    if max(even, odd) > 8 * min(even, odd) and max(even, odd) * 40 > len(content[:SAMPLE]):
        return "utf-16-le" if odd > even else "utf-16-be"
    if even or odd:
        return None
    # Mostly good UTF-8 with a bad byte is damaged UTF-8, and would be nonsense in a code page.
    text = content.decode("utf-8", "replace")
    bad = text.count("\ufffd") - content.count("\ufffd".encode())
    good = len(text) - len(text.encode("ascii", "ignore")) - bad
    return "utf-8" if good >= bad else None


def _windows_page(content: bytes, language: str) -> int:
    if not language:
        return 1250 if CENTRAL_EUROPEAN.search(content) else 1252
    base = language.split("-")[0]
    return next((page for page, codes in WINDOWS_PAGES.items() if base in codes.split()), 1252)
