"""Dates in any spelling. Whether day or month comes first is decided from the whole column."""

import re
from datetime import date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.models.night import UNDATED

from ...history import BadGameError, History, Question
from .. import values
from .columns import Table
from .words import plain

MONTHS = (
    "january januar janner enero styczen stycznia",
    "february februar febrero luty lutego",
    "march marz maerz mrz marzo marzec marca",
    "april abril kwiecien kwietnia",
    "may mai mayo maj maja",
    "june juni junio czerwiec czerwca",
    "july juli julio lipiec lipca",
    "august agosto sierpien sierpnia",
    "september septiembre setiembre wrzesien wrzesnia",
    "october oktober octubre pazdziernik pazdziernika",
    "november noviembre listopad listopada",
    "december dezember diciembre grudzien grudnia",
)
MONTH_WORDS = {
    name[:length]: number
    for number, names in enumerate(MONTHS, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
}
TIME = re.compile(
    r"(?<![\d:])(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.? ?m\.?)?"
    r" ?(?:z|utc|[+-]\d\d(?::?\d\d)?)?"
)
SHORT = re.compile(r"\d\d-\d\d-\d\d(?!\d)")
SERIAL = re.compile(r"\d{5}([.,]\d+)?")
SERIAL_ZERO = datetime.combine(date(1899, 12, 30), time())


def _parts(cell: str) -> tuple[list[str], int | None, time]:
    """The numbers of the date, the month if it is a word, and the time of day."""
    text, clock = plain(cell[:80]), time()
    if found := TIME.search(text):
        hour = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
        clock = time(hour, int(found[2]), int(found[3] or 0))
        text = text[: found.start()] + " " + text[found.end() :]
    # The last month word counts, because an earlier "mar." is a Spanish Tuesday.
    months = [MONTH_WORDS[word] for word in re.findall(r"[a-z]+", text) if word in MONTH_WORDS]
    numbers = re.findall(r"\d+", text)
    if months and len(numbers) != 2 and not re.match(r"mar\w*\W+\d+[-./]", text):
        raise ValueError
    return numbers, months[-1] if months and len(numbers) == 2 else None, clock


def _may_start_with_the_year(table: Table) -> tuple[int, str] | None:
    """24-03-13 may start with the day or the year, unless another date in the column decides."""
    cells = [(row.line, cell) for row in table.rows if SHORT.match(cell := table.cell(row, "date"))]
    try:
        for cell in {cell for _line, cell in cells}:
            read_date(cell, "ymd")
    except BadGameError:
        return None
    return cells[0] if cells else None


def date_order(history: History, table: Table) -> str:
    evidence: dict[str, tuple[int, str]] = {}
    for cell, line in {table.cell(row, "date"): row.line for row in table.rows[::-1]}.items():
        try:
            numbers = _parts(cell)[0]
        except ValueError:
            continue
        if len(numbers) == 3 and len(numbers[0]) <= 2:
            low, high = sorted(map(int, numbers[:2]))
            if 1 <= low <= 12 and low < high <= 31:
                order = "dmy" if high == int(numbers[0]) else "mdy"
                evidence[order if high > 12 else "either"] = (line, cell)
    if doubtful := _may_start_with_the_year(table):
        evidence = {"either": doubtful}
    told = [order for order in ("dmy", "mdy") if order in evidence]
    if len(told) == 1 or not evidence:
        return told[0] if told else "dmy"
    line, cell = evidence["mdy" if told else "either"]
    message = _("Line %(line)s: the column does not tell whether “%(value)s” starts with the day.")
    history.questions.append(
        Question("date_order", message % {"line": line, **values.quoted(cell)})
    )
    return ""


def read_date(cell: str, order: str) -> tuple[date, datetime]:
    """The night, and the moment by which its games are ordered."""
    if cell and values.NO_DATE.fullmatch(cell):
        return UNDATED, SERIAL_ZERO
    try:
        moment = _moment(cell, order)
    except (ValueError, OverflowError) as error:
        raise values.no_date(cell) from error
    return values.night_of(moment, cell, timed=moment.time() != time()), moment


def _moment(cell: str, order: str) -> datetime:
    if SERIAL.fullmatch(cell):
        return SERIAL_ZERO + timedelta(float(cell.replace(",", ".")))
    numbers, named_month, clock = _parts(cell)
    if named_month:
        month, (day, year) = str(named_month), numbers[::-1] if len(numbers[0]) == 4 else numbers
    elif len(numbers) == 1 and len(numbers[0]) == 8:
        year, month, day = numbers[0][:4], numbers[0][4:6], numbers[0][6:]
    elif order == "ymd" or (numbers and len(numbers[0]) == 4):
        year, month, day = numbers
    elif order == "mdy":
        month, day, year = numbers
    else:
        day, month, year = numbers
    century = 0
    if len(year) == 2:
        century = 2000 if 2000 + int(year) <= timezone.now().year + 1 else 1900
    return datetime.combine(date(century + int(year), int(month), int(day)), clock)
