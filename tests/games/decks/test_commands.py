import pytest
from django.core.management import CommandError, call_command

from games.decks.models import WordList


@pytest.fixture
def run(db, tmp_path):
    def importing(content, *arguments):
        (tmp_path / "words.txt").write_bytes(content)
        call_command("import_words", tmp_path / "words.txt", "--list", "Łąka", *arguments)

    return importing


def test_importing_keeps_the_first_spelling_and_the_lists_language(run, capsys):
    run("Koń\nkoń".encode("cp1250"), "--language", "PL")
    run("KOŃ\nćma".encode("cp1250"))
    capsys.readouterr()
    call_command("export_words", "--list", "łąka")
    assert capsys.readouterr().out == "Koń\nćma\n"


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (b"fine\n" + b"x" * 200, [], "Line 2: It is longer"),
        (b"# nothing\n", [], "no words"),
        (b"a;b", ["--column", "3"], "no column 3"),
        (b"a", ["--language", "Polish!"], "as a code"),
    ],
)
def test_a_bad_file_changes_nothing(run, content, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(content, *arguments)
    assert not WordList.objects.exists()


def test_the_header_the_columns_and_the_levels_are_options(run, capsys):
    choices = ["--header-row", "1", "--columns", "theme,word,level", "--levels", "Low=1,b=none"]
    run(b"x;y;z\nTrees;oak;LOW\nFish;cod;top\nFish;COD;b", *choices)
    words = WordList.objects.get().words.values_list("text", "theme", "difficulty")
    assert set(words) == {("oak", "Trees", 1), ("cod", "Fish", None)}
    assert capsys.readouterr().out.splitlines()[1:4] == [
        "Left out: Line 1: The header. x · y · z",
        "Left out: An unknown level. Its words get no difficulty until you choose one. top",
        "Repeated: COD",
    ]


@pytest.mark.parametrize("option", [["--columns", "verb"], ["--levels", "A1=7"]])
def test_a_bad_choice_says_what_is_possible(run, option):
    with pytest.raises(CommandError, match="give"):
        run(b"oak", *option)
