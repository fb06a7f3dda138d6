"""A browser shows XML without its escapes, so a copy of its window needs them put back."""

import re
from html import escape
from html.entities import html5

AMPERSAND = re.compile(r"&(#[0-9]{1,7};|#x[0-9a-fA-F]{1,6};|[a-zA-Z]{2,30};)?")
# A quotation mark ends a value only before the next attribute or the end of the tag.
TYPED_VALUE = r"""(\s(?:name|username|location|color|score|startposition)=")"""
TYPED_VALUE += r"""((?:[^"\n]++|"(?!\s++\w++="|\s*+/?>))*+)"""
COMMENT = r"(<comments>)(?!<!\[CDATA\[)((?:[^<]++|<(?!/comments>))*+)"
TYPED = re.compile(f"{COMMENT}|{TYPED_VALUE}")


def with_escapes(text: str) -> str:
    return TYPED.sub(_typed, AMPERSAND.sub(_ampersand, text))


def _ampersand(found: re.Match[str]) -> str:
    name = found[1] or ""
    if name.startswith("#"):
        return found[0]
    return escape(html5[name]) if name in html5 else f"&amp;{name}"


def _typed(found: re.Match[str]) -> str:
    start, typed = (found[1], found[2]) if found[1] else (found[3], found[4])
    return start + typed.replace("<", "&lt;").replace('"', "&quot;")
