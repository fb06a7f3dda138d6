import random
import struct

import pytest

from config.common.files import tables
from config.common.files.limits import BadFileError
from config.common.files.tables import Number, Row
from games.decks.files.reading import Source
from games.decks.files.word_files import read_words
from games.exchange import readers
from games.exchange.history import Options
from tests.support.workbooks import (
    compound,
    labels,
    ods,
    ods_cell,
    ods_row,
    ods_rows,
    part,
    record,
    text,
    xls,
)

either = pytest.mark.parametrize(("book", "sheet"), [(xls, labels), (ods, ods_rows)])


def rows_of(content):
    return tables.xlsx_rows(content, [])


def formula(column, result):
    return record(0x06, "3H", 0, column, 0, tail=result + bytes(8))


@either
@pytest.mark.parametrize("count", [1, 300])
def test_a_word_list_is_read(book, sheet, count):
    rows = [[f"żuk {n}", "las"] for n in range(count)]
    reading = read_words(Source(book(sheet(["Word", "Theme"], *rows))))
    assert reading.entries == [(*row, None) for row in rows]


@either
def test_a_log_of_results_is_read(book, sheet):
    file = book(sheet(["date", "game", "Al", "Bo"], ["2024-03-13", "Dice", "3", "9"]))
    (game,) = readers.read(file, Options()).imported_games
    assert [(r.player.name, r.score) for r in game.results] == [("Al", 3), ("Bo", 9)]


@either
def test_hidden_and_empty_sheets_are_passed_over(book, sheet):
    file, notes = book(sheet(["elm"]), sheet(), sheet(["oak"]), sheet(["ash"]), hidden=1), []
    assert tables.xlsx_rows(file, notes) == [Row(1, ["oak"])]
    assert notes == ["Only the sheet “S2” was read."]
    assert rows_of(book(sheet(["elm"]), sheet(), hidden=1)) == [Row(1, ["elm"])]


def test_every_kind_of_xls_value_is_read():
    styles = record(0x41E, "H", 200, tail=text("d.m.yy")) + b"".join(
        record(0xE0, "HH", 0, number) for number in (0, 200)
    )
    cells = [
        record(0x203, "3Hd", 0, 0, 1, 45364),
        record(0x27E, "3Hi", 0, 1, 0, -7 << 2 | 2),
        record(0xBD, "HHHiHiH", 0, 2, 0, 125 << 2 | 3, 0, 0x3FF80000, 3),
        record(0x205, "3HBB", 0, 4, 0, 1, 0),
        formula(5, struct.pack("<d", 12)),
        formula(6, b"\0\0\0\0\0\0\xff\xff") + record(0x207, tail=text("sum")),
        formula(7, b"\2\0\7\0\0\0\xff\xff"),
        formula(8, b"\3\0\0\0\0\0\xff\xff"),
        part(labels(["in a chart"])),
    ]
    notes = []
    ((_line, found),) = tables.xlsx_rows(xls(b"".join(cells), settings=styles), notes)
    assert found == ["2024-03-13", "-7", "1.25", "1.5", "True", "12", "sum", "#DIV/0!"]
    assert isinstance(found[2], Number)
    assert notes == []


def test_a_shared_text_may_change_its_width_in_the_next_record():
    first = record(0xFC, "IIHBH", 2, 2, 4, 8, 1, tail=b"g\xf3")
    rest = record(0x3C, "B", 1, tail="łą".encode("utf-16-le") + bytes(4) + text("oak"))
    cells = b"".join(record(0xFD, "3HI", 0, n, 0, n) for n in (0, 1))
    assert rows_of(xls(cells, settings=first + rest)) == [Row(1, ["gółą", "oak"])]


def test_xls_formulas_that_are_all_empty_get_a_note():
    notes = []
    tables.xlsx_rows(xls(labels(["oak"]) + formula(1, b"\3\0\0\0\0\0\xff\xff")), notes)
    assert notes[0].startswith("Cell B1 holds a formula")


def test_every_kind_of_ods_value_is_read():
    def typed(kind, name, value):
        return ods_cell("shown", f'office:value-type="{kind}" office:{name}="{value}"')

    remark = "<office:annotation><text:p>a remark</text:p></office:annotation>"
    row = ods_row(
        typed("date", "date-value", "2024-03-13"),
        typed("time", "time-value", "PT01H30M00S"),
        typed("float", "value", "1.5"),
        typed("boolean", "boolean-value", "true"),
        "<table:covered-table-cell/>",
        ods_cell('ice<text:s text:c="999999999"/><text:span>cr</text:span>eam', times=2),
        f"<table:table-cell>{remark}<text:p>a</text:p><text:p>b</text:p></table:table-cell>",
        '<table:table-cell table:formula="of:=A1"><text:p/></table:table-cell>',
    )
    ((_line, found),) = rows_of(ods(row))
    assert found == ["2024-03-13", "01:30:00", "1.5", "True", "", "ice cream", "ice cream", "a b"]


def test_gaps_cost_nothing():
    gap = ods_row(ods_cell(times=16_384), times=10**9)
    found = rows_of(ods(gap + ods_row(ods_cell("oak"), ods_cell(times=10**9), times=2) + gap))
    assert found == [Row(10**9 + 1, ["oak"]), Row(10**9 + 2, ["oak"])]
    far = record(0x204, "3H", 65_535, 255, 0, tail=text("oak"))
    assert rows_of(xls(far)) == [Row(65_536, [""] * 255 + ["oak"])]


@pytest.mark.parametrize(
    ("file", "message"),
    [
        (ods(ods_row(ods_cell("a", times=10**9))), "1000 columns"),
        (ods(ods_row(ods_cell("a"), times=10**9)), "200000 lines"),
        (ods(ods_row(ods_cell("a", times=1000), times=90_000)), "3000000 values"),
        (ods(ods_row(ods_cell("a" * 90_000, times=1000))), "50000000 characters"),
        (ods(ods_row(ods_cell("a" * 200_000))), "A cell has more than"),
        (ods(ods_row(ods_cell("a"), times=-1)), "damaged"),
        (ods(ods_row(ods_cell("a"), ods_cell("", 'table:formula="of:=A1"'))), "Cell B1 holds"),
        (xls(b"", settings=record(0xFC, "II", 0, 10**9)), "3000000 values"),
        (xls(b"", settings=record(0x2F)), "old or locked"),
        (compound(part(b""), "Book"), "old or locked"),
        (compound(part(b""), last_link=0), "damaged"),
        (xls(labels(["oak"]))[:-512], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "file",
)
def test_a_costly_or_bad_file_is_refused(file, message):
    with pytest.raises(BadFileError, match=message):
        rows_of(file)


def test_a_damaged_xls_file_is_read_or_refused():
    whole, chance, outcomes = xls(labels(["oak", "elm"], ["ash"])), random.Random(1), set()
    for _attempt in range(300):
        file = bytearray(whole)
        file[chance.randrange(4, len(file))] = chance.randrange(256)
        try:
            outcomes.add(type(rows_of(bytes(file))))
        except BadFileError:
            outcomes.add(BadFileError)
    assert outcomes == {list, BadFileError}
