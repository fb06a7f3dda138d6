"""The preview's fields for correcting how a word list was read. They depend on the file."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext as _

from config.common.files.limits import at_line
from config.common.text import fold

from .files.reading import Reading, excerpt
from .files.word_columns import ROLES, SKIP
from .files.word_tables import EXAMPLES
from .models import Level

# Each is a field, and a request may hold a thousand.
MOST_COLUMNS = 100
MOST_LEVELS = 100
NO_LEVEL = "none"
LEVELS: dict[str, int | None] = {NO_LEVEL: None} | {str(level): level for level in Level.values}
# A level's field is named after it, so that a choice never passes to another when columns change.
LEVEL_FIELD = re.compile(r"level_((?:[0-9a-f]{2})+)")


def chosen(data: Mapping[str, Any]) -> dict[str, Any]:
    """The choices for a `Source`. They are needed for reading, before their fields can exist."""
    roles = [data.get(f"role_{n + 1}", "") for n in range(MOST_COLUMNS)]
    line = data.get("header_row", "")
    return {
        "header_row": int(line) if re.fullmatch(r"[0-9]{1,9}", line) else None,
        "roles": tuple(role if role in ROLES else "" for role in roles),
        "levels": {
            bytes.fromhex(field[1]).decode(errors="replace"): LEVELS[data[name]]
            for name in data
            if (field := LEVEL_FIELD.fullmatch(name)) and data[name] in LEVELS
        },
        "keep_marks": "keep_marks" in data,
    }


def fields(reading: Reading[Any], unseen: bool) -> dict[str, forms.Field]:
    found = dict(_header(reading, unseen)) | dict(_columns(reading, unseen))
    if reading.has_marks:
        label = _("Keep numbers and bullets in front of the words")
        found["keep_marks"] = forms.BooleanField(label=label, required=False)
    return found | dict(_levels(reading))


def _choice(label: str, choices: list[tuple[Any, Any]], hint: str = "") -> forms.Field:
    help_text = format_html("<bdi>{}</bdi>", hint) if hint else ""
    return forms.ChoiceField(label=label, choices=choices, help_text=help_text, required=False)


def _as_it_looks(guess: object) -> tuple[str, str]:
    return "", _("%(guess)s (as it looks)") % {"guess": guess}


def _header(reading: Reading[Any], unseen: bool) -> Iterator[tuple[str, forms.Field]]:
    choices: list[tuple[Any, Any]] = [("", _("As it looks")), (0, _("No header"))]
    for row in reading.first_rows:
        cells = "…" if unseen else excerpt(row.filled, EXAMPLES, 20)
        choices.append((row.line, at_line(row.line, cells)))
    if reading.first_rows:
        yield "header_row", _choice(_("Header row"), choices)


def _columns(reading: Reading[Any], unseen: bool) -> Iterator[tuple[str, forms.Field]]:
    for column in (each for each in reading.columns if each.number <= MOST_COLUMNS):
        label = _("Column %(number)s") % {"number": column.number}
        if column.title and not unseen:
            label += f": {excerpt([column.title], length=40)}"
        hint = "" if unseen else excerpt(column.examples, EXAMPLES, 30)
        # A guess that another column's choice has overruled would mislead.
        guess = ROLES[column.role if column.role == SKIP else column.guess]
        yield f"role_{column.number}", _choice(label, [_as_it_looks(guess), *ROLES.items()], hint)


def _levels(reading: Reading[Any]) -> Iterator[tuple[str, forms.Field]]:
    """Once one level is unknown, the scale is another, and the known ones may need to move too."""
    if all(reading.levels.values()):
        return
    none = _("No difficulty")
    for name, level in list(reading.levels.items())[:MOST_LEVELS]:
        choices = [_as_it_looks(Level(level).label) if level else ("", _("Not chosen"))]
        label = _("Level “%(name)s”") % {"name": name}
        field = _choice(label, [*choices, *Level.choices, (NO_LEVEL, none)])
        yield f"level_{fold(name).encode(errors='replace').hex()}", field
