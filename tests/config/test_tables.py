import io
from datetime import date, datetime, time, timedelta
from decimal import Decimal

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl.styles import Font

from config.common.files import limits, tables, xlsx_writing
from config.common.files.limits import BadFileError
from config.common.files.tables import Number, Row, as_csv, as_xlsx
from games.decks.files.card_files import read_cards
from games.decks.files.picture_files import read_names
from games.decks.files.reading import Source
from games.decks.files.word_files import read_words
from games.exchange import readers
from games.exchange.history import Options
from tests.support.costly import lone_cells, workbook, zipped

either_format = pytest.mark.parametrize("write", [as_csv, as_xlsx])


def rows_of(content):
    return tables.xlsx_rows(content, [])


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def read_history(source):
    return readers.read(source.content, Options())


@either_format
def test_a_winner_beyond_the_hundredth_column_is_read(write):
    names, scores = [f"Person {n}" for n in range(998)], [1, *[None] * 996, 9]
    file = write([["date", "game", *names], ["2024-03-13", "Dice", *scores]])
    (game,) = read_history(Source(file)).imported_games
    assert [(r.player.name, r.score) for r in game.results] == [("Person 0", 1), ("Person 997", 9)]


@either_format
def test_words_beyond_the_hundredth_column_are_read(write):
    file = write([[*[None] * 999, word] for word in ("oak", "elm")])
    assert [entry.text for entry in read_words(Source(file, "a.csv")).entries] == ["oak", "elm"]


@either_format
@pytest.mark.parametrize("read", [read_words, read_cards, read_names, read_history])
def test_a_wider_table_is_refused_and_not_cut(write, read):
    file = write([["word", "name", *[None] * 998, "far"], ["oak", "elm"]])
    with pytest.raises(BadFileError, match="more than 1000 columns"):
        read(Source(file, "a.csv"))


def test_empty_cells_and_lists_of_words_may_be_wider():
    assert read_words(Source(f"word{',' * 2000}\noak,".encode())).entries == [("oak", "", None)]
    assert len(read_words(Source(",".join(f"w{n}" for n in range(5000)).encode())).entries) == 5000


def test_a_table_that_spans_too_much_is_refused():
    with pytest.raises(BadFileError, match="spans more than 20000000 cells"):
        rows_of(workbook(lone_cells("ALL", range(1, 20_002))))
    with pytest.raises(BadFileError, match="spans more than 20000000 cells"):
        tables.csv_table("a," * 999 + "a\n" * 20_001, ",")


def test_styled_and_blank_cells_do_not_count():
    book = openpyxl.Workbook()
    book.active.append(["oak"])
    book.active["XFD1048576"].font = Font(bold=True)
    book.active["XFD2"] = " "
    assert rows_of(saved(book)) == [Row(1, ["oak"])]


def test_filled_rows_are_counted_and_keep_their_lines(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 2)
    found = rows_of(workbook(lone_cells("B", [3, 1_048_576])))
    assert found == [Row(3, ["", "1"]), Row(1_048_576, ["", "1"])]
    with pytest.raises(BadFileError, match="more than 2 lines"):
        rows_of(workbook(lone_cells("B", [1, 2, 3])))


def test_too_many_rows_are_refused_before_any_is_parsed():
    with pytest.raises(BadFileError, match="more than 200000 lines"):
        rows_of(workbook("<broken<" + "<row><c><v>1</v></c></row>" * 210_000))


def test_rows_of_empty_formulas_do_not_count(monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 2)
    empty = '<row><c t="str"><f>""</f><v></v></c></row>'
    assert rows_of(workbook(lone_cells("A", [1]) + empty * 5)) == [Row(1, ["1"])]


@pytest.mark.parametrize("iso_dates", [False, True])
def test_every_kind_of_value_is_read(iso_dates):
    book, evening = (
        openpyxl.Workbook(iso_dates=iso_dates),
        datetime.fromisoformat("2024-03-13 20:30"),
    )
    book.active.append([evening.date(), evening, time(9), timedelta(hours=30), True, 2.0, 1.5])
    ((_line, cells),) = rows_of(saved(book))
    assert cells == ["2024-03-13", str(evening), "09:00:00", "1 day, 6:00:00", "True", "2", "1.5"]
    assert isinstance(cells[-1], Number)


def test_cells_as_other_programs_write_them():
    file = workbook(
        '<row><c t="s"><v>0</v></c><c/><c s="1"><v>1</v></c>'
        '<c t="str"><f>A1</f><v>sum</v></c></row>'
        '<x:row xmlns:x="x"><x:c t="e"><x:v>#N/A</x:v></x:c></x:row>',
        strings="<si><r><t>pa</t></r><r><rPr><b/></rPr><t>lm</t></r><rPh><t>sound</t></rPh></si>",
        styles='<cellStyleXfs><xf/></cellStyleXfs><cellXfs><xf/><xf numFmtId="14"/></cellXfs>',
        settings='<workbookPr date1904="1"/>',
    )
    assert rows_of(file) == [Row(1, ["palm", "", "1904-01-02", "sum"]), Row(2, ["#N/A"])]


def test_the_first_sheet_with_values_is_read():
    book, notes = openpyxl.Workbook(), []
    for name in ("Log", "Other"):
        book.create_sheet(name).append([name])
    assert tables.xlsx_rows(saved(book), notes) == [Row(1, ["Log"])]
    assert notes == ["Only the sheet “Log” was read."]


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_first_sheet_is_passed_over(state):
    book, notes = openpyxl.Workbook(), []
    book.active.append(["Settings", "=1+1"])
    book.create_sheet("Log").append(["oak"])
    book.active.sheet_state, book.active = state, 1
    assert tables.xlsx_rows(saved(book), notes) == [Row(1, ["oak"])]
    assert notes == ["Only the sheet “Log” was read."]


@pytest.mark.parametrize(
    "cell", ["<c><f>A3</f></c>", "<c><f>A3</f><v/></c>", '<c t="str"><f t="shared"/></c>']
)
def test_a_formula_without_a_stored_value_is_named(cell):
    with pytest.raises(BadFileError, match=r"Cell B3 holds a formula .* save it again"):
        rows_of(workbook(f'<row r="3"><c><v>1</v></c>{cell}</row>'))


@pytest.mark.parametrize(
    ("text", "sign"),
    [
        ("Day|Who (x;y)|Won\nMon|Al;Bo;Cy|Al\nTue|Al;Bo|Bo", "|"),
        ("Day|Who (x;y)|Won\nMon|Al;Bo|Al\nTue|Al;Bo|Bo", "|"),
        ("Mon,Al;Bo;Cy,Al\nTue,Al;Bo,Bo", ","),
        ("Day,Who\nMon,Al;Bo\nTue,Al;Cy", ","),
        ("Day;Who\nMon;Al,Bo,Cy\nTue;Al,Cy,Di", ";"),
        ("Al|1,5|2,5\nBo|3,5|4,5", "|"),
        ("Spring, 2025\nAl;1,5\nBo;2,5", ";"),
        ("Spring, 2025\n1;salt, fine\n2;pepper, black", ";"),
        ("Game;A;B;C\nGo, big;1\nGo, big;1;2\nGo, big;1;2;3\nGo, big;1;2;3;4", ";"),
        ("Our log\nkept by Al\nsince May\nDay,Won\nMon,Al", ","),
        ('a,"b;c;d"\ne,"f;g;h"', ","),
        ("1,5\n2,5", ","),
        ("oak\nelm\nsalt, fine\npepper, black", None),
        ("", None),
    ],
)
def test_the_separator_gives_rows_of_a_steady_width(text, sign):
    assert tables.separator_of(text) == sign


def test_a_great_many_styles_are_read():
    styles = f'<cellXfs>{"<xf/>" * 64_000}<xf numFmtId="14"/></cellXfs>'
    file = workbook('<row><c s="64000"><v>45364</v></c></row>', styles=styles)
    assert rows_of(file) == [Row(1, ["2024-03-13"])]


SHARED = '<row><c t="s"><v>0</v></c></row>'


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: workbook(SHARED * 600, f"<si><t>{'a' * 90_000}</t></si>"), "50000000 characters"),
        (lambda: workbook(SHARED, f"<si>{'<t>abc</t>' * 40_000}</si>"), "A cell has more than"),
        (lambda: workbook(SHARED, f"<si><t>{'a' * 2_000_000}</t></si>"), "damaged"),
        (lambda: workbook(f"<row>{'<c><v>1</v></c>' * 2000}</row>"), "1000 columns"),
        (lambda: workbook("<a>" * 100_000 + "</a>" * 100_000), "damaged"),
        (lambda: workbook("".join(f"<a{n}/>" for n in range(20_000))), "damaged"),
        (lambda: workbook(SHARED), "damaged"),
        (
            lambda: zipped({"xl/workbook.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}),
            "damaged",
        ),
    ],
)
def test_a_workbook_that_would_unpack_large_is_refused(make, message):
    with pytest.raises(BadFileError, match=message):
        rows_of(make())


def test_cells_and_shared_strings_are_counted(monkeypatch):
    monkeypatch.setattr(limits, "SHEET_CELLS", 2)
    fractions = workbook("<row><c><v>1.5</v></c></row>" * 2)
    for file in (workbook(lone_cells("A", [1, 2, 3])), workbook("", "<si/>" * 3), fractions):
        with pytest.raises(BadFileError, match="more than 2 values"):
            rows_of(file)


pieces = ["=1+1", "{=A1}", "<r>", "</r>", "<f>", "&", "http://a.example", "_x0041_", "1", "ł"]


@given(st.lists(st.sampled_from(pieces), min_size=1, max_size=4).map("".join))
def test_exported_text_stays_text(text):
    file = as_xlsx([[text, f"<r>{text}</r>"]])
    (cells,) = openpyxl.load_workbook(io.BytesIO(file)).active.rows
    assert [(cell.data_type, cell.hyperlink) for cell in cells] == [("s", None)] * 2
    assert rows_of(file) == [Row(1, [text, f"<r>{text}</r>"])]


def test_exported_values_keep_their_kind():
    days = [date(1900, 1, 1), date(1900, 2, 28), date(1900, 3, 1), date(2024, 3, 13)]
    file = as_xlsx([[*days, Decimal("-99999999.1234"), 0, None, "", "a\x00b"]])
    assert rows_of(file)[0].cells == [*map(str, days), "-99999999.1234", "0", "", "", "ab"]


def test_an_export_goes_on_in_another_sheet(monkeypatch):
    monkeypatch.setattr(xlsx_writing, "ROWS_IN_A_SHEET", 2)
    book = openpyxl.load_workbook(io.BytesIO(as_xlsx([[1], [2], [3]])))
    assert [list(sheet.values) for sheet in book] == [[(1,), (2,)], [(3,)]]


def test_an_overlong_csv_cell_costs_only_its_line():
    reading = read_words(Source(("word,theme\n" + "b" * 10**6 + ",a\noak,trees").encode()))
    assert reading.refused == ["Line 2: It is longer than 100 characters."]
    assert [entry[0] for entry in reading.entries] == ["oak"]
