"""Single cells as people type them: places, durations, results, and several names in one."""

import re

from ... import limits
from .. import values
from .words import plain

NUMERIC = re.compile(r"[-+−–—\d.,'’ ()]+([eE][-+]?\d+)?")
NOTHING = re.compile(r"(?i)[-−–—/?]*|#?n/?a|nan|null")
ABSENT = re.compile(rf"{NOTHING.pattern}|x|dnp")
PACKING = re.compile(r"\s*[+,;/&|]\s*|\s+(?:and|und|y|i|vs\.?)\s+")
SEEDING = re.compile(r" \[\d\d?\]")
PLACE = re.compile(
    r"(?i)(?:[t=#]-?)? ?(\d{1,3})(?:[.,]\d+|(?:[.,]\d+)?e\+00|\.|\.?[ºª°]|st|nd|rd|th)? ?[=t]?"
)
HALF = r"(½|1/2|\d{1,8}(?:[.,]\d)?)"
PAIR = re.compile(rf"{HALF} ?[-–:x] ?{HALF}")
SETS = re.compile(rf"{PAIR.pattern}([,;]? {PAIR.pattern})*")
CLOCK = re.compile(r"(?i)(\d{1,2}):(\d\d)(:\d\d)? ?([ap]\.?m\.?|uhr|h)?")
DURATION = re.compile(
    r"(?:~|ca\.?|about)? ?(?:(\d{1,3}(?:[.,]\d+)?) ?(?:h|std|godz)[a-z]*\.?)? ?"
    r"(?:(\d{1,6})(?:[.,]\d+)? ?(?:m[a-z]*\.?|')?)?"
)
ENTRY = re.compile(r"([^\d\s(].{0,60}?) ?[ :=(] ?([-−]?\d{1,8}(?:\.\d+)?)\)?")


def names_in(cell: str) -> list[str]:
    if NOTHING.fullmatch(cell):
        return []
    return [name for name in PACKING.split(SEEDING.sub("", cell), limits.SEATS) if name]


def entries_in(cell: str) -> list[tuple[str, str]]:
    """`Red 10, Blue (8)` as names and scores. A name without a score has an empty one."""
    found = ((name, ENTRY.fullmatch(name)) for name in names_in(cell))
    return [(entry[1], entry[2]) if entry else (name, "") for name, entry in found]


def place(cell: str) -> int | None:
    """`1st`, `T2` and `=2`. Two who share second and third place may both have 2.5."""
    if found := PLACE.fullmatch(cell):
        return int(found[1])
    if NOTHING.fullmatch(cell):
        return None
    raise values.absurd_number(cell)


def pair(*results: str) -> list[str]:
    """Both sides' scores from `21-15`, or the sets that each has won from `6-4 3-6 7-5`."""
    text = " ".join(filter(None, results))[:100]
    if not SETS.fullmatch(text):
        return []
    found = [[re.sub("½|1/2", "0.5", half) for half in each] for each in PAIR.findall(text)]
    if len(found) == len(results) == 1:
        return found[0]
    leads = [float(one.replace(",", ".")) - float(two.replace(",", ".")) for one, two in found]
    return [str(sum(lead > 0 for lead in leads)), str(sum(lead < 0 for lead in leads))]


def minutes(cell: str) -> int:
    """`45 min`, `1:30` or `1 h 30`. Words are no reason to lose the play, and give 0."""
    if clock := CLOCK.fullmatch(cell):
        hours = int(clock[1])
        return hours if hours > 12 and not clock[3] else 60 * hours + int(clock[2])
    if found := DURATION.fullmatch(plain(cell[:30])):
        return round(60 * float((found[1] or "0").replace(",", "."))) + int(found[2] or 0)
    is_number = NUMERIC.fullmatch(cell) and not NOTHING.fullmatch(cell)
    return values.count(cell, limits.MOST) if is_number else 0
