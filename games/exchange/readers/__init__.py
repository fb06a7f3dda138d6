"""One reader per format. The content decides which one is used, not the file's name."""

import re

from django.utils.translation import gettext as _

from config.common.files.decoding import decode
from config.common.files.limits import BadFileError, check_size, is_workbook

from .. import limits
from ..history import History, Options
from . import bgg, bgstats, native, spreadsheet
from .documents import load_json

JSON = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*([\[\]{"]|$))')
# XML copied from a browser's window starts with the browser's own notice.
XML = re.compile(r"\s*<|.{0,500}<plays\b", re.DOTALL)


def read(content: bytes, options: Options) -> History:
    check_size(len(content), limits.FILE_BYTES)
    if is_workbook(content):
        return spreadsheet.from_xlsx(content, options)
    notes: list[str] = []
    text = decode(content, options.language, notes)
    if JSON.match(text):
        document = load_json(text)
        del text
        history = _from_json(document, options)
    elif XML.match(text):
        history = bgg.read(text, options)
    else:
        history = spreadsheet.from_text(text, options)
    history.notes[:0] = notes
    return history


def _from_json(document: object, options: Options) -> History:
    if isinstance(document, dict) and document.get("format") == native.FORMAT:
        return native.read(document)
    if isinstance(document, dict) and "plays" in document:
        return bgstats.read(document, options)
    raise BadFileError(_("This JSON file is no export from BG Stats or Tabletally."))
