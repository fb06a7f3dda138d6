"""Word cards: a row each, or seven lines each with a blank line between cards."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from config.common.files import tables
from config.common.files.tables import Row

from ..words import THEME_LENGTH, WORDS_ON_A_CARD, card_words, checked
from . import headers
from .reading import Reading, Source

HEADER = ["level", "theme", *(f"word {n + 1}" for n in range(WORDS_ON_A_CARD)), "retired"]


class CardEntry(NamedTuple):
    words: list[str]
    theme: str = ""
    level: int | None = None
    retired: bool = False


def read_cards(source: Source) -> Reading[CardEntry]:
    reading: Reading[CardEntry] = Reading()
    rows = source.sheet(reading.notes)
    if rows is None:
        text = reading.text_of(source)
        separator = tables.separator_of(text)
        rows = tables.csv_table(text, separator) if separator else list(_blocks(text))
    position = headers.find_header(rows, "word")
    if position is not None and len(headers.columns(rows[position], "word")) < WORDS_ON_A_CARD:
        position = None  # A card can hold the word "word".
    layout = {} if position is None else headers.layout(rows[position])
    for row in rows if position is None else rows[position + 1 :]:
        with reading.line(row.line):
            reading.entries.append(
                _card_by_header(row, layout) if layout else _card_by_position(row)
            )
    return reading


def _blocks(text: str) -> Iterator[Row]:
    line, end = 1, 0
    for block in re.finditer(r"(?m)(?:^.*\S.*\n?)+", text):
        line += text.count("\n", end, block.start())
        end = block.start()
        yield Row(line, [cell.strip() for cell in block[0].split("\n")])


def _card_by_header(row: Row, layout: dict[str, list[int]]) -> CardEntry:
    return CardEntry(
        card_words(filter(None, map(row.cell, layout["word"]))),
        checked(headers.cell_under("theme", row, layout), THEME_LENGTH),
        headers.level(headers.cell_under("level", row, layout)),
        is_yes(headers.cell_under("retired", row, layout)),
    )


def _card_by_position(row: Row) -> CardEntry:
    """Seven words, after an optional level and an optional `theme:`."""
    cells, level, theme = row.filled, None, ""
    if len(cells) > WORDS_ON_A_CARD and cells[0].isdecimal():
        level = headers.level(cells.pop(0))
    if ":" in cells[0]:
        theme, _, cells[0] = cells[0].partition(":")
    elif level and len(cells) > WORDS_ON_A_CARD:
        theme = cells.pop(0)
    return CardEntry(card_words(cells), checked(theme, THEME_LENGTH), level)


def is_yes(cell: str) -> bool:
    return cell.lower() not in ("", "no", "false", "0")


def card_rows(cards: Iterable[CardEntry]) -> Iterator[list[str | int | None]]:
    yield [*HEADER]
    for card in cards:
        yield [card.level, card.theme, *card.words, "yes" if card.retired else None]
