import io
import zipfile
from contextlib import suppress

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from config.common.files import limits, tables
from config.common.files.limits import BadFileError
from config.common.text import fold, tidy
from games.decks.files import card_files, word_files
from games.decks.files.card_files import CardEntry, read_cards
from games.decks.files.picture_files import read_names
from games.decks.files.reading import Source
from games.decks.files.word_files import read_words

SEVEN = ["oak", "elm", "ash", "fir", "yew", "box", "bay"]


def words(content, **how):
    content = content.encode() if isinstance(content, str) else content
    reading = read_words(Source(content, **how))
    assert reading.refused == []
    return [entry.text for entry in reading.entries]


@pytest.mark.parametrize(
    "content",
    [
        "kite\nready, steady, go\nice cream\n",
        "# my list\nen\n\nkite \r\nready, steady, go\r\n ice\u00a0 cream",
        'kite , "ready, steady, go",ice cream,',
        '"kite" "ready, steady, go"\n"ice cream"',
        "“kite”, “ready, steady, go”\n„ice cream“\n",
        '"kite" "ready, steady, go" "ice cream"',
        "Friday;\n;\nid;Begriff\n1;kite\n\n2;ready, steady, go;extra\n3;ice cream\n",
        'nro,sõna\n1,kite\n2,"ready, steady, go"\n3,ice cream',
        "1\tkite\n2\tready, steady, go\n3\tice cream",
        "sep=;\nWORD;Theme\nkite\nready, steady, go\nice cream;food",
        "word;theme\nkite\nready, steady, go\nice cream",
        "```csv\r\nword;theme\r\nkite\r\nready, steady, go\r\nice cream\r\n```\r\n",
        "```\nkite\nready, steady, go\nice cream\n```",
    ],
)
def test_every_shape_gives_the_same_words(content):
    assert words(content) == ["kite", "ready, steady, go", "ice cream"]


def test_a_header_alone_is_no_comma_list():
    assert words("word,theme,difficulty\n") == []
    assert words("word, theme, song") == ["word", "theme", "song"]


def test_a_comma_list_may_be_wrapped_and_a_wrong_guess_put_right():
    assert words("a, b, c,\nd, e") == list("abcde")
    assert words("salt, pepper", shape="lines") == ["salt, pepper"]
    assert words("cat;gato\ndog;perro", column=2) == ["gato", "perro"]
    assert words("it\nno") == ["it", "no"]


@pytest.mark.parametrize(
    ("encoding", "language", "text"),
    [
        *[(e, "", "źdźbło\nñu") for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")],
        ("cp1250", "pl", "koń\nćma"),
        ("cp1252", "es", "niño\n¿qué?"),
        ("cp1250", "", "jabłko\nkoń"),
        ("cp1252", "", "niño\n¿qué?"),
        ("cp1251", "ru", "кот\nдом"),
        ("utf-8", "fa", "می\u200cروم\nمیروم"),
    ],
)
def test_encodings(encoding, language, text):
    assert words(text.encode(encoding), language=language) == text.split("\n")


def test_what_counts_as_the_same_word():
    assert fold(" A\u0301RBOL  verde") == fold("árbol verde")
    different = ["Maße", "Masse", "año", "ano", "می\u200cروم", "میروم"]
    assert len(set(map(fold, different))) == 6


def test_a_sheet_with_a_title_and_an_id_column():
    sheet = [
        ["Our words"],
        [],
        ["No.", "Słowo", "Temat", "Poziom"],
        [1, "łoś", "las", 2],
        [2, 1984],
    ]
    reading = read_words(Source(tables.as_xlsx(sheet)))
    assert reading.entries == [("łoś", "las", 2), ("1984", "", None)]


def test_a_refused_entry_names_its_line_and_cause():
    reading = read_words(Source(f"word,level\nfine,1\n\n{'x' * 101},1\no\ufffdd,2".encode()))
    assert reading.refused == [
        "Line 4: It is longer than 100 characters.",
        "Line 5: It holds a character that is not text.",
    ]


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: "żółć\nźle\n".encode() + b"\xc5", "Line 3: The text is damaged"),
        (lambda: b'id,word\n1,fine\n2,"open\n3,x', "Line 3: A quotation mark"),
        (lambda: b"\x89PNG\r\n\x1a\n\0\0\0\r", "not a text"),
        (lambda: b"\xd0\xcf\x11\xe0", "old or locked"),
        (lambda: tables.as_xlsx([["a"]])[:-40], "cut off"),
        (lambda: zipped("xl/workbook.xml", "<"), "damaged"),
        (lambda: zipped("xl/bomb.xml", bytes(limits.SHEET_BYTES_UNPACKED + 1)), "Unpacked"),
        (lambda: b"a" * (limits.FILE_BYTES + 1), "larger than 20 MB"),
        (lambda: b"a\n" * (limits.ROWS + 1), "more than 200000"),
        (lambda: b"a," * (limits.ROWS + 1), "more than 200000"),
    ],
)
def test_a_bad_file_gets_a_sentence(make, message):
    with pytest.raises(BadFileError, match=message):
        read_words(Source(make()))


@pytest.mark.parametrize(
    ("content", "theme", "level"),
    [
        (", ".join(SEVEN), "", None),
        ("Trees: " + ";".join(SEVEN), "Trees", None),
        ("3,Trees," + ",".join(SEVEN), "Trees", 3),
        ("\n".join(["", "Trees:", *SEVEN, ""]), "Trees", None),
    ],
)
def test_cards_in_every_shape(content, theme, level):
    assert read_cards(Source(content.encode())).entries == [CardEntry(SEVEN, theme, level)]


def test_numbered_columns_keep_their_order_and_an_error_cell_is_no_comment():
    header = ",".join(["level", *(f"Word {n}" for n in range(7, 0, -1))])
    rows = [header, *(",".join([level, *reversed(SEVEN)]) for level in ("２", "#N/A"))]
    reading = read_cards(Source("\n".join(rows).encode()))
    assert reading.entries == [CardEntry(SEVEN, "", 2)]
    assert reading.refused == ["Line 3: The level must be 1, 2, 3 or 4."]


def test_a_card_needs_seven_different_words():
    lines = [SEVEN[:6], [*SEVEN[:6], "OAK"], [*SEVEN, "pine"]]
    assert read_cards(Source("\n".join(map(",".join, lines)).encode())).refused == [
        "Line 1: A card has seven words, not 6.",
        "Line 2: Words 1 and 7 are the same.",
        "Line 3: A card has seven words, not 8.",
    ]


def test_exported_cells_never_become_formulas():
    row = ["=1+1", "+a", "-b", "@c"]
    assert tables.as_csv([row]).decode("utf-8-sig") == "'=1+1,'+a,'-b,'@c\r\n"
    (cells,) = openpyxl.load_workbook(io.BytesIO(tables.as_xlsx([row]))).active.rows
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in row]


def test_the_comma_list_has_one_entry_per_word():
    assert word_files.as_comma_list(["ready, steady", "go"]) == "ready steady,go"


awkward = st.text("ał\"'=-#,;|: 1", min_size=1, max_size=6).map(tidy).filter(bool)
writers = st.sampled_from([tables.as_csv, tables.as_xlsx])


@given(st.lists(awkward, min_size=7, max_size=7, unique=True), awkward, st.booleans(), writers)
def test_cards_round_trip(seven, theme, retired, write):
    cards = [CardEntry(seven, theme, 2, retired), CardEntry(SEVEN, "", 4)]
    assert read_cards(Source(write(card_files.card_rows(cards)))).entries == cards


@given(st.lists(st.tuples(awkward, awkward, st.sampled_from([None, 3])), min_size=1), writers)
def test_words_round_trip(entries, write):
    exported = write([("word", "theme", "difficulty"), *entries])
    assert read_words(Source(exported)).entries == entries


@given(st.binary(max_size=30) | st.text('a,;"\n#“ 1\t', max_size=30).map(str.encode))
def test_no_file_crashes_a_reader(content):
    for read in (read_words, read_cards, read_names):
        with suppress(BadFileError):
            assert all(cause.startswith("Line ") for cause in read(Source(content)).refused)
