import csv
import io

import pytest

from config.common.files import tables
from config.common.files.limits import BadFileError
from games.decks.files.card_files import read_cards
from games.decks.files.reading import Source
from games.decks.files.word_files import read_words

TREES = ["oak", "elm", "ash", "fir"]


def read(content, **how):
    return read_words(Source(content.encode() if isinstance(content, str) else content, **how))


def texts(content, **how):
    return [entry.text for entry in read(content, **how).entries]


def left_out(content, **how):
    return list(map(str, read(content, **how).left_out))


def saved_in_every_way(table):
    rows = [line.split(",") for line in table.split("\n")]
    for above in ([], [["Our list"], []]):
        yield tables.as_xlsx(above + rows)
        for sign in ",;\t|":
            file = io.StringIO()
            csv.writer(file, delimiter=sign).writerows(above + rows)
            yield file.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        "1. oak\n2. elm\n3. ash\n4. fir",
        "9) oak\n10) elm\n\n(1) ash\n2 - fir",
        "1 oak\n2 elm\n3 ash\n4 fir",
        "1.\toak\n2.\telm\n3.\tash\n4.\tfir",
        "•\toak\n•\telm\n•\tash\n•\tfir",
        "## Trees\n- oak\n* elm\n•ash\n- [x] fir",
        "1. oak, 2. elm, 3. ash, 4. fir",
        '["oak", "elm",\n "ash", null, "f\\u0069r"]',
        '```json\n{"words": ["oak", "elm", "ash", "fir"]}\n```',
        '[{"id": 1, "word": "oak"}, {"word": "elm"}, {"word": "ash"}, {"word": "fir"}]',
        '{"easy": ["oak", "ash", "fir"], "hard": ["elm"]}',
        '// ours\n["oak", "elm",\n  // more\n"ash", "fir"]',
        "oak;elm;ash\nfir;;",
        tables.as_xlsx([["de"], ["# ours"], ["1. oak"], ["2. elm"], ["3. ash"], ["4. fir"]]),
        tables.as_xlsx([TREES]),
        tables.as_xlsx([["Topics"], *([tree] for tree in TREES)]),
    ],
    ids=lambda content: content if isinstance(content, str) else "xlsx",
)
def test_lists_in_many_shapes(content):
    assert texts(content) == TREES


@pytest.mark.parametrize(
    "content",
    [
        "#2 pencil\n#tag\nC# major",
        "1. FC Köln\n1. Mai\nBall",
        "7 dwarfs\n8 ball\n101 dalmatians",
        "1.5 litres\n2.5 litres\n3.5 litres",
        "-ish\n-ism",
        "[blank]\n{brace}",
    ],
)
def test_what_only_looks_like_a_mark_stays(content):
    assert texts(content) == content.split("\n")


def test_marks_stay_on_request_and_below_a_header():
    assert texts("1. Mai\n2. Mai", keep_marks=True) == ["1. Mai", "2. Mai"]
    assert texts("word,theme\n1. Mai,\n2. Mai,") == ["1. Mai", "2. Mai"]


def test_numbered_phrases_keep_their_commas():
    assert texts("1. up, up, away\n2. ho, ho, ho") == ["up, up, away", "ho, ho, ho"]


def test_wrapped_commas_and_commas_below_a_comment_or_a_straggler():
    assert texts("a,b,c,d\ne,f,g,h") == list("abcdefgh")
    assert texts("a,b,c,d,e\nf") == list("abcdef")
    assert texts("a,level,c,d,e\nf,g,h,i,j")[:2] == ["a", "level"]


THEMED = [("oak", "Trees", None), ("elm", "Trees", None), ("cod", "Fish", None)]
LEVELLED = [("oak", "", 1), ("yew", "", 3), ("elm", "", 1)]


@pytest.mark.parametrize(
    ("table", "entries"),
    [
        *[
            (f"{title},Clue card\nTrees,oak\nTrees,elm\nFish,cod", THEMED)
            for title in ("Topics", "CATEGORIES", "Subject", "Themen")
        ],
        ("Sõna,Teema\noak,Trees\nelm,Trees\ncod,Fish", THEMED),
        ("No.,Item,Topic,Hint\n1,oak,Trees,big\n2,elm,Trees,\n3,cod,Fish,wet", THEMED),
        ("Trees,Fish\noak,cod\nelm,", [THEMED[0], THEMED[2], THEMED[1]]),
        ("Easy,Hard\noak,yew\nelm,", LEVELLED),
        ("Level 1,Level 3\noak,yew\nelm,", LEVELLED),
        ("nr,leicht,schwer\n1,oak,yew\n2,elm,", LEVELLED),
        ("Easy words,Hard words\noak,yew\nelm,", LEVELLED),
        ("Theme,Easy,Hard\nTrees,oak,yew", [("oak", "Trees", 1), ("yew", "Trees", 3)]),
        ("Word 1,Word 2,Wort\noak,elm,Eiche", [("oak", "", None), ("elm", "", None)]),
        ("English,Deutsch\noak,Eiche\nelm,Ulme", [("oak", "", None), ("elm", "", None)]),
        ("Word,Level\noak,easy\nyew,B2", [("oak", "", 1), ("yew", "", None)]),
        ("Word,Level\noak,2\nyew,10", [("oak", "", None), ("yew", "", None)]),
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(table, entries):
    for content in saved_in_every_way(table):
        assert read(content).entries == entries, content


def test_without_a_header_the_column_that_repeats_is_the_theme():
    assert read("Trees;oak\nTrees;elm\nFish;cod").entries == THEMED


def test_everything_that_is_not_added_is_listed():
    content = "# ours\nFriday\nword;level;hint\noak;A1;big\n;A2;wet\nelm;easy"
    assert left_out(content) == [
        "Line 1: A comment. # ours",
        "Line 2: Above the header. Friday",
        "Line 3: The header. word · level · hint",
        "Column 3 is not read. big · wet",
        "Line 5: No word in this row. A2 · wet",
        "An unknown level. Its words get no difficulty until you choose one. A1",
    ]
    assert left_out("pl\nkot") == ["Line 1: A language code. pl"]
    assert list(map(str, read_cards(Source(b"\n# ours")).left_out)) == ["Line 2: A comment. # ours"]


def test_the_header_the_columns_and_the_levels_can_be_chosen():
    content = "x;y;z\nTrees;oak;low\nFish;cod;HIGH"
    how = {"header_row": 1, "roles": ("theme", "word", "level"), "levels": {"low": 1, "high": None}}
    assert read(content, **how).entries == [("oak", "Trees", 1), ("cod", "Fish", None)]
    assert left_out(content, **how) == ["Line 1: The header. x · y · z"]
    assert texts("word\noak", header_row=0) == ["word", "oak"]
    assert texts("cat;gato\ndog;perro", roles=("", "word")) == ["gato", "perro"]
    assert texts("cat;gato\ndog;perro", roles=("word", "word")) == ["cat", "gato", "dog", "perro"]
    assert read("trees;fish\noak;cod", header_row=1).entries == [
        ("oak", "trees", None),
        ("cod", "fish", None),
    ]


def test_a_refused_json_entry_names_its_line():
    assert read(f'[\n"a,\\"b",\n"{"x" * 101}"]').refused[0].startswith("Line 3: ")


@pytest.mark.parametrize(
    ("content", "how", "message"),
    [
        ('["oak",\n"elm" "ash"]', {}, "Line 2: The JSON is damaged"),
        ('{"plays": 3}', {}, "no list of words"),
        ('["oak", ["elm"]]', {}, "no list of words"),
        ("a;b", {"header_row": 4}, "Line 4 holds nothing"),
        ("a;b", {"roles": ("", "", "word")}, "no column 3"),
        ("a;b;c", {"roles": ("word", "theme", "theme")}, "Only one column"),
    ],
)
def test_what_cannot_be_read_gets_a_sentence(content, how, message):
    with pytest.raises(BadFileError, match=message):
        read(content, **how)
