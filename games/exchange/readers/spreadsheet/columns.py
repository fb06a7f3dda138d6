"""Which row is the header, and which column is what."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from config.common.files.limits import BadFileError
from config.common.files.tables import Row, by_column, width_of

from ...history import History, Options, Question
from .words import IGNORE, OWN_SCORES, PER_SEAT, meaning

TITLE_ROWS = 20
SAMPLES = 3
NUMERIC = re.compile(r"[-+−–—0-9.,'’ ()]+([eE][-+]?\d+)?")
LIKE_A_DATE = re.compile(r"\d{4}([-./])\d\d?\1\d\d?|\d\d?([./])\d\d?\2\d\d")
ABSENT = re.compile(r"(?i)[-−–—/]*|x|n/?a")
PACKING = re.compile(r"\s*[+,;/&|]\s*|\s+(?:and|und|y|i)\s+")
REPEATABLE = (*PER_SEAT, OWN_SCORES, IGNORE)


@dataclass
class Table:
    header: list[str]
    roles: list[str]
    rows: list[Row]

    def __post_init__(self) -> None:
        self.positions: dict[str, list[int]] = {}
        for column, role in enumerate(self.roles):
            self.positions.setdefault(role, []).append(column)

    def columns(self, role: str) -> list[int]:
        return self.positions.get(role, [])

    def cell(self, row: Row, role: str, nth: int = 0) -> str:
        columns = self.positions.get(role, ())
        return row.cell(columns[nth]) if nth < len(columns) else ""

    @property
    def row_per_seat(self) -> bool:
        whole = self.columns("players") or self.columns(OWN_SCORES)
        return len(self.columns("player")) == 1 and not whole


def understand(history: History, rows: list[Row], options: Options) -> Table:
    header = _header(rows, options.header_row)
    body = [row for row in rows if row.line > header.line and row.cells != header.cells]
    for row in rows:
        if row.line < header.line and len(row.filled) > 2:
            history.skip(_("Line %(line)s") % {"line": row.line}, _("It stands above the header."))
    width, filled = width_of([header, *body]), by_column(body)
    names = [header.cell(column) for column in range(width)]
    cells = [filled[column] for column in range(width)]
    chosen = [*options.columns, *[IGNORE] * width][:width]
    table = Table(names, chosen if options.columns else _guess_roles(names, cells), body)
    # "Player 2" pairs with "Score 2" by their number, wherever the columns stand.
    for role in REPEATABLE:
        table.columns(role).sort(key=lambda column: re.sub(r"\D", "", names[column]).zfill(3))
    table.rows = [row for row in body if not _is_total(history, table, row)]
    for column, (name, role) in enumerate(zip(names, table.roles, strict=True)):
        title = name or _("Column %(number)s") % {"number": column + 1}
        samples = [cell[:30] for cell in cells[column][:SAMPLES]]
        history.columns.append({"name": title[:60], "role": role, "samples": samples})
        if role == IGNORE and samples:
            history.note(_("The column “%(name)s” is not read.") % {"name": title[:60]})
    if question := _open_question(table, options):
        history.questions.append(question)
    return table


def _is_total(history: History, table: Table, row: Row) -> bool:
    day, where = table.cell(row, "date"), _("Line %(line)s") % {"line": row.line}
    if day and not day[-1].isdigit() and meaning(day) == "date":
        raise BadFileError(f"{where}: {_('Another header begins here. Split the file.')}")
    sums = not day and any(meaning(table.cell(row, role)) == "total" for role in ("game", "player"))
    if sums:
        history.skip(where, _("It is a row of totals."))
    return sums


def _header(rows: list[Row], line: int | None) -> Row:
    if line is not None:
        return next((row for row in rows if row.line == line), Row(line, []))
    top = rows[:TITLE_ROWS]
    best = max(top, key=lambda row: len({meaning(cell) for cell in row.filled} - {None}))
    if sum(meaning(cell) is not None for cell in best.filled) > 1:
        return best
    widest = max(len(row.filled) for row in top)
    first = next(row for row in top if len(row.filled) >= min(widest, 3))
    is_data = any(NUMERIC.fullmatch(cell.replace("/", "")) for cell in first.filled)
    return Row(first.line - 1, []) if is_data else first


def _numeric(cells: list[str]) -> bool:
    present = [cell for cell in cells if not ABSENT.fullmatch(cell)]
    return 2 * sum(bool(NUMERIC.fullmatch(cell)) for cell in present) >= max(1, len(present))


def _guess_roles(names: list[str], cells: list[list[str]]) -> list[str]:
    meanings = [meaning(name) for name in names]
    named = [column for column, each in enumerate(meanings) if each == "player"]
    # "Player 1" above a column of numbers is somebody's name.
    has_names = any(cells[column] and not _numeric(cells[column]) for column in named)
    numbered_scores = any(
        re.search(r"\d", n) for n, m in zip(names, meanings, strict=True) if m == "score"
    )
    roles: list[str] = []
    for name, role, filled in zip(names, meanings, cells, strict=True):
        if role in ("score", "rank", "team", "role") and not has_names:
            role = IGNORE
        elif role == "place":
            role = "rank" if has_names and _numeric(filled) else "location"
        elif role == "total":
            role = "score" if has_names and "score" not in meanings else IGNORE
        elif role == "player" and filled and _numeric(filled):
            role = OWN_SCORES if re.search(r"\d", name) and not has_names else IGNORE
        elif role == "game" and meanings.count("game") > 1 and _numeric(filled):
            role = "session"
        elif role == "score" and not re.search(r"\d", name) and numbered_scores:
            role = IGNORE
        elif role is None and filled and all(map(LIKE_A_DATE.match, filled)):
            role = IGNORE if "date" in meanings else "date"
        elif role is None:
            is_player = not has_names and _numeric(filled) and name.strip("#. ")
            role = OWN_SCORES if is_player else IGNORE
        roles.append(IGNORE if role in roles and role not in REPEATABLE else role)
    if roles.count("player") == 1 and "seat" not in roles:
        players = cells[roles.index("player")]
        if 2 * sum(bool(re.search(r"[+,;/&|]", cell)) for cell in players) > len(players):
            roles[roles.index("player")] = "players"
    return roles


def _open_question(table: Table, options: Options) -> Question | None:
    people = [role for role in ("player", "players", OWN_SCORES) if table.columns(role)]
    if any(not table.header[column] for column in table.columns(OWN_SCORES)):
        return Question(
            "columns", _("A column of one player’s scores needs the name as its header.")
        )
    if not people and not (options.columns and table.columns("winner")):
        return Question("columns", _("No column names the players. Say which column is what."))
    if not options.columns:
        if not table.columns("date"):
            text = _("No column has the date. Say which is what: with none, plays stay undated.")
            return Question("columns", text)
        if len(table.columns("score")) not in (0, max(1, len(table.columns("player")))):
            return Question("columns", _("Players and scores do not pair up. Say which is what."))
        if "players" in people:
            return Question("columns", _("Cells seem to hold several names. Say if that is so."))
        if not any(map(table.columns, ("score", OWN_SCORES, "winner", "rank"))):
            return Question("columns", _("No column has a result. Say which column is what."))
    if not table.columns("game") and not options.game:
        return Question("game", _("No column names the game. Say which game these plays are of."))
    return None
