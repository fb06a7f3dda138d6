import io
import json
import zipfile
from contextlib import suppress

import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from config.common.files.limits import BadFileError
from games.exchange import readers
from games.exchange.history import Options
from games.exchange.readers import values
from players.models import Group

from .conftest import counts
from .files import bgg, bgg_players, bgstats, play, seat

GOOD = bgstats(play(1, seat(1, "3", True), seat(2, "1"), usesTeams=True, comments="Close"))
XML = bgg((1, 'date="2024-03-13"', bgg_players(("Red", "3", 1))))
CSV = 'date;game;player;score;winner\n13.03.2024 20:15;"Dice";Red;3,5;x\n13.03.2024;Dice;Blue;1;\n'


def zip_bomb():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(101 * 2**20))
    return file.getvalue()


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("", "no table of results"),
        (GOOD[:-30], "cut off"),
        (XML[:-30], "cut off"),
        ('<!DOCTYPE p [<!ENTITY a "aa">]><plays>&a;</plays>', "entities"),
        ("<div class='messagebox error'>Invalid object</div>", "error reply"),
        ("<plays>" + "<a>" * 50, "nested"),
        ("[" * 100_000, "nested"),
        ('{"plays": ' + "[" * 50 + "]" * 50 + "}", "nested"),
        ('{"plays": [' + "0," * 100_000 + "0]}", "more than 100000 plays"),
        ('{"plays": ' + "9" * 5000 + "}", "digits"),
        ('{"plays": 3}', "wrong kind"),
        ('{"format": "tabletally", "version": 2}', "later Tabletally"),
        (bgstats(play(1, seat(9))), "player 9"),
        (bgstats(play(1, seat(1), game=9)), "game “9”"),
        (bgstats(play(1, seat(1, "1e999"))), "not a number"),
        (bgstats(play(1, seat(1, "9" * 30))), "not a number"),
        (bgstats(play(1, seat(1), durationMin=-5)), "not a number"),
        (bgstats(play(1, seat(1), when="9999-01-01 20:00:00")), "not a date"),
        (bgstats(play(1, *[seat(0)] * 101)), "more than 100 players"),
        (zip_bomb, "Unpacked"),
    ],
    ids=lambda value: str(value)[:20] if isinstance(value, str) else "bomb",
)
def test_a_bad_file_gets_a_sentence_and_changes_nothing(bring, file, cause):
    with pytest.raises(CommandError, match=f"{cause}.* Nothing was changed"):
        bring(file() if callable(file) else file, into="New")
    assert Group._base_manager.count() == 1


def test_one_bad_play_does_not_hold_up_the_rest(bring):
    reason = "Play 2: It names player 9, whom the file does not hold."
    assert bring(bgstats(play(1, seat(1)), play(2, seat(9)))) == counts(1, skipped=[reason])


def test_text_that_no_database_takes(bring, group):
    bring(bgstats(play(1, seat(1), comments="a\0b\ud800"), players=["R\0ed" + "x" * 50]))
    assert (group.sessions.get().comment, len(group.players.get().name)) == ("ab?", 40)


def reads_or_refuses(content):
    with suppress(BadFileError):
        history = readers.read(content, Options())
        assert all(
            abs(r.score or 0) < 10**8 for each in history.imported_games for r in each.results
        )


@settings(max_examples=300)
@given(
    st.sampled_from([GOOD, XML, CSV]), st.integers(0, 500), st.integers(0, 5), st.text(max_size=6)
)
def test_damage_never_gives_a_traceback(file, at, lost, added):
    at %= len(file)
    reads_or_refuses((file[:at] + added + file[at + lost :]).encode())


ODD = st.sampled_from([None, True, -1, 1e99, "", "x", [], [1], {}, {"a": 1}, [[]], "٣", "²"])


@settings(max_examples=300)
@given(st.data(), ODD)
def test_any_value_in_any_place(data, odd):
    document = node = json.loads(GOOD)
    while True:
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        if not isinstance(node[key], dict | list) or data.draw(st.integers(0, 4)) == 0:
            break
        node = node[key]
    node[key] = odd
    reads_or_refuses(json.dumps(document).encode())


@given(st.lists(st.decimals(-9999, 9999, places=4), min_size=1, max_size=6), st.sampled_from(".,"))
def test_a_sum_of_scores_is_exact(terms, mark):
    assert values.score("+".join(map(str, terms)).replace(".", mark)) == sum(terms)
