"""Home-made logs in CSV, TSV or xlsx, and our own rows."""

from django.utils.translation import gettext as _

from config.common.files import tables
from config.common.files.limits import BadFileError, check_count

from ... import limits
from ...history import History, Options
from .columns import understand
from .dates import date_order
from .imported_games import SheetReader
from .numbers import decimal_mark

KIND = "spreadsheet"


def from_xlsx(content: bytes, options: Options) -> History:
    history = History(KIND)
    return _read(history, tables.xlsx_rows(content, history.notes), options)


def from_text(text: str, options: Options) -> History:
    check_count(text.count("\n"))
    separator = tables.separator_of(text) or max(tables.SEPARATORS, key=text.count)
    rows = tables.csv_table(text, separator, limits.VALUES) if separator in text else []
    return _read(History(KIND), rows, options)


def _read(history: History, rows: list[tables.Row], options: Options) -> History:
    if not rows:
        raise BadFileError(
            _("The file holds no table of results, and no export that is known here.")
        )
    table = understand(history, rows, options)
    order = options.date_order or date_order(history, table)
    mark = options.decimal or decimal_mark(history, table)
    if not history.questions:
        SheetReader(history, table, order, mark, options.game).read()
    return history
