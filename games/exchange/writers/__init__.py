"""One writer per format."""

from collections.abc import Callable

from games.decks.files import tables
from players.models import Group

from . import native
from .rows import rows

FORMATS: dict[str, Callable[[Group], bytes]] = {
    "json": native.write,
    "csv": lambda group: tables.as_csv(rows(group)),
    "xlsx": lambda group: tables.as_xlsx(rows(group)),
}
