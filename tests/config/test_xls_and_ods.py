import random
from datetime import date

import pytest

from config.common.files import tables
from config.common.files.limits import BadFileError
from config.common.files.tables import Number, Row
from games.decks.files.reading import Source
from games.decks.files.word_files import read_words
from games.exchange import readers
from games.exchange.history import Options
from tests.support.workbooks import labels, ods, ods_cell, ods_row, ods_rows, xls

either = pytest.mark.parametrize(("book", "sheet"), [(xls, labels), (ods, ods_rows)])


def rows_of(content):
    return tables.xlsx_rows(content, [])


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
    ((_line, found),) = rows_of(xls(labels([date(2024, 3, 13), -7, 1.25, True, "gółą"])))
    assert found == ["2024-03-13", "-7", "1.25", "True", "gółą"]
    assert isinstance(found[2], Number)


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
    far = {(65_535, 255): "oak"}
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
        (xls(labels(["oak"])).replace("Workbook".encode("utf-16-le"), bytes(16)), "old or locked"),
        (xls(labels(["oak"]))[:-1024], "damaged"),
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
