"""Column names, as people write them."""

import re
from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from config.common.files.tables import Row
from config.common.text import fold, normalize

NAMES = {
    "word": "word words term terms phrase phrases vocabulary wort wörter woerter begriff begriffe "
    "vokabel vokabeln palabra palabras término términos słowo słowa hasło hasła wyraz wyrazy "
    "mot mots parola parole palavra palavras woord woorden ord sana slovo szó kelime слово слова "
    "λέξη כלמה מילה كلمة کلمه واژه 单词 単語 단어",
    "theme": "theme themes topic category thema kategorie tema categoría categoria temat "
    "kategoria thème catégorie тема",
    "level": "level difficulty stufe schwierigkeit niveau nivel dificultad poziom trudność",
    "retired": "retired",
    "name": "name names nombre nazwa nom nome text",
    "synonyms": "synonyms synonyme sinónimos synonimy",
    "language": "language sprache idioma język",
    "picture": "picture image bild imagen obrazek",
}
MEANINGS = {name: meaning for meaning, names in NAMES.items() for name in names.split()}
LEVEL_NAMES = {
    1: "easy leicht einfach fácil łatwy łatwe",
    2: "medium mittel medio media średni średnie",
    3: "hard schwer difícil trudny trudne",
    4: "fiendish expert teuflisch experto diabelski",
}
TITLE_ROWS = 10
LONGEST = 1000
# Each can start in few places, so that a search does not go over the same text again and again.
NUMBERING = re.compile(r"(?<![\d\s_:.*])[\d\s_:.*]++$")
REMARK = re.compile(r"^([^(]*+)\(.*\)")


def meaning(cell: str) -> str | None:
    """`Word 3`, `WORDS:` and `Wort (de)` all name a column of words."""
    if len(cell) > LONGEST:
        return None
    return MEANINGS.get(REMARK.sub(r"\1", NUMBERING.sub("", fold(cell))).strip())


def find_header(rows: Sequence[Row], *needed: str) -> int | None:
    """The position of the first row that names one of these columns, below any title."""
    for position, row in enumerate(rows[:TITLE_ROWS]):
        if any(meaning(cell) in needed for cell in row.cells):
            return position
        if len(row.filled) > 2 or (position >= 2 and len(row.filled) > 1):
            break
    return None


def columns(header: Row, wanted: str) -> list[int]:
    """`word 1` comes before `word 2`, wherever they stand."""
    found = [column for column, cell in enumerate(header.cells) if meaning(cell) == wanted]
    return sorted(found, key=lambda column: re.sub(r"\D", "", header.cells[column]).zfill(3))


def column(header: Row | None, wanted: str) -> int | None:
    return next(iter(columns(header, wanted)), None) if header else None


def layout(header: Row) -> dict[str, list[int]]:
    """The columns of each meaning, for a reader that needs them for every row."""
    return {wanted: found for wanted in NAMES if (found := columns(header, wanted))}


def cell_under(wanted: str, row: Row, layout: dict[str, list[int]]) -> str:
    return row.cell(layout[wanted][0]) if wanted in layout else ""


def level(cell: str) -> int | None:
    if not cell:
        return None
    cell = normalize("NFKC", cell) if len(cell) <= LONGEST else "too long"
    for number, names in LEVEL_NAMES.items():
        if fold(cell) in names.split() or re.fullmatch(rf"0*{number}([.,]0+)?", cell):
            return number
    raise ValidationError(_("The level must be 1, 2, 3 or 4."))
