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
    "theme": "theme themes topic topics category categories subject subjects thema themen "
    "kategorie kategorien tema temas categoría categorías categoria categorias categorie temat "
    "tematy kategoria thème thèmes catégorie catégories sujet onderwerp téma konu kategori "
    "тема темы категория موضوع 主题 类别 テーマ カテゴリ 주제",
    "level": "level levels difficulty stufe schwierigkeit schwierigkeitsgrad niveau nivel "
    "dificultad poziom trudność difficulté livello difficoltà nível dificuldade seviye zorluk "
    "уровень сложность 难度 難易度 난이도",
    "id": "id # № no nr num number nummer número numer lp",
    "note": "note notes comment comments hint hints clue definition description meaning "
    "translation example notiz hinweis beschreibung bedeutung übersetzung beispiel nota notas "
    "pista definición descripción traducción ejemplo uwagi podpowiedź definicja opis tłumaczenie",
    "retired": "retired",
    "name": "name names nombre nazwa nom nome text",
    "synonyms": "synonyms synonyme sinónimos synonimy",
    "language": "language sprache idioma język",
    "picture": "picture image bild imagen obrazek",
}
MEANINGS = {name: meaning for meaning, names in NAMES.items() for name in names.split()}
LEVEL_NAMES = {
    1: "easy leicht einfach fácil łatwy łatwe facil facile",
    2: "medium mittel medio media średni średnie moyen",
    3: "hard difficult schwer schwierig difícil dificil trudny trudne difficile",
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
    return MEANINGS.get(REMARK.sub(r"\1", unnumbered(cell)).strip())


def unnumbered(cell: str) -> str:
    return NUMBERING.sub("", fold(cell))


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
