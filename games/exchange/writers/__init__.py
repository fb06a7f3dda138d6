"""One writer per format."""

from collections.abc import Callable

from config.common.db.whole_site import one_moment
from config.common.files import tables
from players.models import Group

from . import native
from .rows import rows


@one_moment()
def _csv(group: Group) -> bytes:
    return tables.as_csv(rows(group))


@one_moment()
def _xlsx(group: Group) -> bytes:
    return tables.as_xlsx(rows(group))


FORMATS: dict[str, Callable[[Group], bytes]] = {"json": native.write, "csv": _csv, "xlsx": _xlsx}
