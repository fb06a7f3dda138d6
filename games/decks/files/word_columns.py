"""What each column of a table of words holds."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from config.common.files.limits import BadFileError
from config.common.files.tables import Row
from config.common.text import fold

from . import headers, word_levels
from .reading import Source
from .word_headers import LANGUAGES, are_numbers

WORD, THEME, LEVEL, SKIP = "word", "theme", "level", "skip"
BY_THEME, BY_LEVEL = "words-of-theme", "words-of-level"
WORD_ROLES = (WORD, BY_THEME, BY_LEVEL)
ROLES = {
    WORD: gettext_lazy("Words"),
    THEME: gettext_lazy("Themes"),
    LEVEL: gettext_lazy("Difficulties"),
    BY_THEME: gettext_lazy("Words of the header's theme"),
    BY_LEVEL: gettext_lazy("Words of the header's difficulty"),
    SKIP: gettext_lazy("Not read"),
}
SAMPLE_CELLS = 1000
LEVEL_SPELLINGS = 12
Cells = Mapping[int, list[str]]  # the filled ones of each column
Roles = dict[int, str]


def guess(header: Row | None, cells: Cells, language: str) -> Roles:
    """The roles of the columns that are read."""
    cells = {n: cells[n][:SAMPLE_CELLS] for n in sorted(cells)}
    roles = _by_titles(header, cells, language) if header else {}
    if set(roles.values()) & set(WORD_ROLES):
        return roles
    others = {n: each for n, each in cells.items() if n not in roles}
    return roles | _by_cells(header, others or cells, roles)


def _by_titles(header: Row, cells: Cells, language: str) -> Roles:
    named = {n: headers.meaning(header.cells[n]) for n in header.filled_columns}
    levels = [n for n in named if word_levels.is_level(header.cells[n])]
    words = [n for n in named if named[n] == "word"]
    roles = {n: SKIP for n in named if named[n] in ("id", "note", THEME, LEVEL)}
    if len(levels) > 1 and not words:
        roles |= dict.fromkeys(levels, BY_LEVEL)
    for role in (THEME, LEVEL):
        roles |= {n: role for n in headers.columns(header, role)[:1] if roles[n] == SKIP}
    if words:
        # `Word 1` and `Word 2` go together, unlike `Word` and `Wort`.
        first = headers.unnumbered(header.cells[words[0]])
        return roles | {n: WORD for n in words if headers.unnumbered(header.cells[n]) == first}
    languages = {n: code for n in named if (code := LANGUAGES.get(fold(header.cells[n])))}
    names = [n for n in named if named[n] == "name"]
    if len(languages) > 1:
        names = [n for n in languages if languages[n] == language.partition("-")[0]] or [*languages]
    return roles | {n: WORD for n in names[:1] if n in cells}


def _by_cells(header: Row | None, cells: Cells, taken: Roles) -> Roles:
    """Words differ from row to row, and themes repeat."""
    roles: Roles = {}
    texts = [n for n in cells if not are_numbers(cells[n])] or list(cells)
    for n in list(cells)[1:] if LEVEL not in taken.values() else ():
        is_ours = n > texts[0] and len(set(cells[n])) <= LEVEL_SPELLINGS
        is_ours = is_ours and all(word_levels.guess(cells[n]).values())
        if is_ours and not (header and header.cell(n) and n not in texts):
            roles[n] = LEVEL
            break
    texts = [n for n in texts if n not in roles]
    variety = {n: len(set(cells[n])) for n in texts}
    repeating = [n for n in texts if 10 * variety[n] <= 7 * len(cells[n])]
    varied = [n for n in texts if n not in repeating] or [max(texts, key=variety.__getitem__)]
    themes = [n for n in repeating if n not in varied]
    if themes and THEME not in taken.values():
        roles[themes[0]] = THEME
    if len(varied) == len(cells) and not taken and _are_alike([cells[n] for n in varied]):
        if header and len(varied) > 1:
            return dict.fromkeys(varied, BY_THEME)
        if len(varied) > 2:
            return dict.fromkeys(varied, WORD)
    # A theme that is written only where it changes does not repeat, but leaves gaps.
    fullest = max(len(cells[n]) for n in varied)
    return roles | {next(n for n in varied if 2 * len(cells[n]) > fullest): WORD}


def _are_alike(columns: list[list[str]]) -> bool:
    """Hints and definitions have more words to a cell than the column that they explain."""
    spaces = [sum(cell.count(" ") for cell in cells) / len(cells) for cells in columns]
    return max(spaces) - min(spaces) < 2


def chosen(guessed: Roles, source: Source, width: int) -> Roles:
    """The guess, corrected. A role that is given to one column is taken from the guessed one."""
    given = {n: role for n, role in enumerate(source.roles) if role}
    if source.column is not None:
        given[source.column - 1] = WORD
        guessed = {n: role for n, role in guessed.items() if role not in WORD_ROLES}
    for n in given:
        if not 0 <= n < width:
            message = _("There is no column %(column)s: the file has %(count)s.")
            raise BadFileError(message % {"column": n + 1, "count": width})
    for role in (THEME, LEVEL):
        if list(given.values()).count(role) > 1:
            raise BadFileError(_("Only one column can hold the themes, and one the difficulties."))
    moved = {role for n, role in given.items() if guessed.get(n) != role} & {WORD, THEME, LEVEL}
    return {n: role for n, role in guessed.items() if role not in moved} | given
