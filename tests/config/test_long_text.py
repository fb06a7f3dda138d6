"""No test here is timed. Each input is so long that a quadratic path would take many minutes."""

import re
import unicodedata
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

from config.common import names, text
from games.decks.files.card_files import read_cards
from games.decks.files.picture_files import read_names
from games.decks.files.reading import Source
from games.decks.files.word_files import read_words
from games.exchange import readers
from games.exchange.history import Options, free_name
from games.exchange.mentions import Replacer
from games.exchange.readers.documents import without_user_info
from games.rules.anygame.scores import parse_score
from games.rules.phrases import RuleError
from games.rules.pixmix import matching
from players.models import Invitation, User
from tests.support.cast import PASSWORD
from tests.support.costly import ACCENTS
from tests.support.server import ROOT

FORMS = ("NFC", "NFD", "NFKC", "NFKD")
# Accents of several classes, signs that split into accents, and Korean letters that join.
AWKWARD = "a é\u0316\u0301\u0323\u0344\u0f73\uff9e\u1100\u1161\u11a8\ufb01\u1f82"


@given(st.text(AWKWARD, max_size=40), st.sampled_from(FORMS), st.integers(1, 5))
def test_normalizing_in_pieces_changes_no_result(typed, form, piece):
    with mock.patch.object(text, "SHORT", piece):
        assert text.normalize(form, typed) == unicodedata.normalize(form, typed)


@pytest.mark.parametrize("form", FORMS)
def test_a_million_accents_are_sorted(form):
    count = 500_000
    normal = text.normalize(form, "q" + "\u0301\u0316" * count)
    assert normal == "q" + "\u0316" * count + "\u0301" * count


def test_nothing_else_normalizes():
    sources = (
        path for app in ("config", "games", "players") for path in ROOT.glob(f"{app}/**/*.py")
    )
    direct = re.compile(r"unicodedata\.normalize|from unicodedata import")
    assert [path.name for path in sources if direct.search(path.read_text())] == ["text.py"]


def test_a_long_text_is_spaced_like_a_short_one():
    typed = " ab \n cde" * 20_000 + " " * 120_000 + "x" * 70_000
    assert text.tidy(typed) == " ".join(typed.split())


@pytest.mark.parametrize("url", ["/login/", "/admin/login/"])
def test_a_long_log_in_name_is_refused_by_its_length(owner, client, url):
    with mock.patch.object(User.objects, "named") as named:
        page = client.post(url, {"username": ACCENTS, "password": PASSWORD})
    assert page.context["form"].has_error("username", "max_length")
    named.assert_not_called()


def test_a_long_name_makes_no_account(db, client):
    page = client.post(Invitation.objects.for_set_up(), {"username": ACCENTS, "password": PASSWORD})
    assert "at most 150 characters" in page.text
    assert not User.objects.exists()


def test_a_log_in_name_is_folded_once(owner, cohost):
    with mock.patch.object(names, "name_key", wraps=names.name_key) as folding:
        assert [user.username for user in User.objects.named("OWNER")] == ["owner"]
    assert folding.call_args_list.count(mock.call("OWNER")) == 1


@pytest.mark.parametrize("read", [read_words, read_cards, read_names])
@pytest.mark.parametrize("unit", ["\u0316\u0301", "(", "1"])
def test_a_long_word_is_refused(read, unit):
    reading = read(Source(f"a{unit * 500_000}b".encode()))
    assert reading.refused == ["Line 1: It is longer than 100 characters."]


def test_a_long_score_is_refused_and_a_padded_one_is_not():
    with pytest.raises(RuleError, match=r"^score$"):
        parse_score(ACCENTS)
    assert parse_score("１２" + " " * 500) == 12


def test_a_wide_header_is_read_once_for_all_rows():
    lines = ["name," + "x," * 900, *(f"picture {n}" for n in range(20_000))]
    assert len(read_names(Source("\n".join(lines).encode())).entries) == 20_000


def test_a_play_with_thousands_of_winners_is_skipped():
    winners = "+".join(f"p{n}" for n in range(4000))
    history = readers.read(
        f"date,game,winner\n2024-03-13,Dice,{winners}".encode(),
        Options(columns=["date", "game", "winner"]),
    )
    assert history.skipped == ["Line 2: It has more than 100 players."]


def test_thousands_of_namesakes_each_get_a_name():
    taken, key = set(), mock.Mock(side_effect=str.lower)
    found = [free_name("Anna", 40, taken, key) for _ in range(600)]
    assert (found[:3], len(set(found))) == (["Anna", "Anna (2)", "Anna (3)"], 600)
    assert key.call_count < 600 * 110


def test_a_name_of_underscores_is_found_in_one_way():
    name = "a" + " _" * 18 + " b"
    assert Replacer([name], "X")(f"a{'_' * 200} {name}") == f"a{'_' * 200} X"


def test_unfinished_user_details_are_passed_once():
    content = b'"userInfo":{\\"' * 300_000
    assert without_user_info(content) == content


edits = st.lists(
    st.tuples(st.integers(0, 150), st.integers(0, 2), st.text("ab", max_size=2)), max_size=3
)


@given(st.text("ab", min_size=150, max_size=150), edits)
def test_a_long_answer_is_near_by_the_same_rule(name, changes):
    answer = name
    for place, length, new in changes:
        answer = answer[:place] + new + answer[place + length :]
    near = OSA.distance(answer, name) <= 2 or name.startswith(answer)
    assert matching.near(answer, [name]) == (name if near else None)


def test_a_huge_answer_is_matched():
    middle = "ab" * 1_500_000
    assert matching.near(f"x{middle}x", [f"yy{middle}y", f"y{middle}y"]) == f"y{middle}y"
