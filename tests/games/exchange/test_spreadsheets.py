from datetime import date
from decimal import Decimal

import pytest
from django.core.management import CommandError
from hypothesis import given
from hypothesis import strategies as st

from config.common.files.tables import as_xlsx
from games.exchange import readers
from games.exchange.history import Options

from .conftest import counts, plays

ONE = ["2024-03-13 Dice: Red 4.5*, Łucja -2"]


@pytest.mark.parametrize(
    "file",
    [
        "date,game,player,score\n2024-03-13,Dice,Red,4.5\n2024-03-13,dice ,Łucja,−2\n",
        "Our log;;\n\nDATUM;Spiel;Spieler;Punkte\n13.03.24;Dice;Red;4,5\n;;Łucja;-2".encode(
            "utf-16"
        ),
        "Data;Gra;Gracz;Wynik\n13 marca 2024;Dice;Red;4,5\n13.3.2024;Dice;Łucja;-2".encode(
            "cp1250"
        ),
        "Fecha\tJuego\tRed\tBlue\tŁucja\tTotal\n13 de marzo de 2024\tDice\t 4.5 \t\t-2\t2.5",
        'Date|Game|Player 1|Points 1|Player 2|Points 2\n"Wed, Mar 13, 2024"|Dice|Red|4.5|Łucja|-2',
        "date,game,Red,Łucja\n3/14/2024 1:30 AM,Dice,4.5,-2",
        as_xlsx(
            [
                ["Log"],
                ["Date", "Game", "Red", "Łucja"],
                [date(2024, 3, 13), "Dice", Decimal("4.5"), -2],
            ]
        ),
        "date,game,Red,Łucja\n2024-03-13,Dice,4.5E+00,(2)",
        "date,game,Red,Łucja\n2024-03-13,Dice,4.5,2-",
        "date,game,Red,Łucja\n45364,Dice,4.5,-2",
    ],
)
def test_the_same_play_however_it_was_saved(bring, group, file):
    assert bring(file) == counts(added=1)
    assert plays(group) == ONE
    assert bring("date,game,Red,Łucja\n2024-03-13,DICE,4.50,-2") == counts(unchanged=1)


def test_a_repeated_player_starts_a_play_and_identical_plays_stay_two(bring, group):
    file = "date,game,player,score\n" + "2024-03-13,Dice,Red,1\n2024-03-13,Dice,Blue,1\n" * 2
    assert [bring(file), bring(file)] == [counts(added=2), counts(unchanged=2)]
    assert plays(group) == ["2024-03-13 Dice: Red 1*, Blue 1*"] * 2


def test_session_winner_and_team_columns(bring, group):
    rows = ["1,Red,1,x,Owls", "2,Red,3,,", "1,Blue,,x,Owls", "1,Green,9,,", "2,Blue,won,ja,"]
    bring(
        "date,game,session,player,score,winner,team\n"
        + "".join(f"2024-03-13,Dice,{r}\n" for r in rows)
    )
    assert [line[17:] for line in plays(group)] == ["Red 1*, Blue 1*, Green 9", "Red 3, Blue*"]


def test_the_best_score_follows_the_game_on_the_shelf(bring, group):
    group.games.create(name="Golf", rules="any", scoring="lowest")
    bring("date,game,Red,Blue\n2024-03-13,golf,70,72")
    assert plays(group) == ["2024-03-13 Golf: Red 70*, Blue 72"]


@pytest.mark.parametrize(
    ("file", "options", "expected"),
    [
        (
            "date,game,Red,Blue\n03/04/2024,Dice,1,2",
            ["--date-order", "mdy"],
            "2024-03-04 Dice: Red 1, Blue 2*",
        ),
        (
            "date;game;Red;Blue\n2024-03-13;Dice;1.234;2",
            ["--decimal", "comma"],
            "2024-03-13 Dice: Red 1234*, Blue 2",
        ),
        ("date,Red,Blue\n2024-03-13,1,2", ["--game", "Dice"], "2024-03-13 Dice: Red 1, Blue 2*"),
        (
            "date,game,Red,Blue\n13 March,Dice,1,2",
            ["--year", "2024"],
            "2024-03-13 Dice: Red 1, Blue 2*",
        ),
        (
            "date,game,winner\n2024-03-13,Dice,Red",
            ["--columns", "date,game,winner"],
            "2024-03-13 Dice: Red*",
        ),
        (
            "date,game,players\n2024-03-13,Dice,Red+Blue+Green",
            ["--columns", "date,game,placed"],
            "2024-03-13 Dice: Red*, Blue, Green",
        ),
        (
            "2024-03-13,Dice,Red,1,Blue,2",
            ["--columns", "date,game,player,score,player,score"],
            "2024-03-13 Dice: Red 1, Blue 2*",
        ),
    ],
)
def test_a_doubt_names_the_option_that_settles_it(bring, group, file, options, expected):
    with pytest.raises(CommandError, match=options[0]):
        bring(file)
    assert not group.players.exists()
    bring(file, *options)
    assert plays(group) == [expected]


def test_one_bad_row_skips_its_whole_play_with_the_reason(bring, group):
    rows = [
        "2024-03-13,Dice,Red,1",
        "2024-13-45,Dice,Blue,2",
        "2024-03-14,Dice,Red,lots",
        "2024-03-15,Dice,Red,1",
    ]
    assert bring("\n".join(["date,game,player,score", *rows])) == counts(
        added=1,
        skipped=[
            "Line 2, 3: “2024-13-45” is not a date that can be right.",
            "Line 4: “lots” is not a score.",
        ],
    )


def test_a_corrected_sheet_updates_and_another_sheet_adds(bring, group):
    head = "date,game,Red,Blue\n"
    bring(head + "2024-03-13,Dice,1,2\n2024-03-13,Dice,3,4")
    later = head + "2024-03-13,Dice,1,2\n2024-03-13,Dice,5,4\n2024-03-14,Dice,0,0"
    assert bring(later, name="later") == counts(added=1, updated=1, unchanged=1)
    assert bring(head + "2024-03-13,Dice,8,9", name="other") == counts(added=1)
    assert [line[17:] for line in plays(group)] == [
        "Red 1, Blue 2*",
        "Red 5*, Blue 4",
        "Red 8, Blue 9*",
        "Red 0*, Blue 0*",
    ]


@given(
    st.lists(
        st.tuples(
            st.dates(date(1990, 1, 1), date(2024, 1, 1)),
            st.lists(st.decimals(-9999, 9999, places=2), min_size=2, max_size=2),
        ),
        min_size=1,
        max_size=5,
    ),
    st.sampled_from(
        ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%d %b %Y", "%B %d %Y", "%Y%m%d", "%d-%b-%y"]
    ),
    st.sampled_from([";,", ";.", "\t,", ",.", "|."]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_any_spelling_reads_the_same(games, spelling, signs, encoding):
    games = [*games, (date(2023, 5, 31), [Decimal(1), Decimal(2)])]
    rows = [["Date", "Game", "Grün", "Año 2"]] + [
        [day.strftime(spelling), "Dice", *(str(score).replace(".", signs[1]) for score in scores)]
        for day, scores in games
    ]
    history = readers.read("\r\n".join(map(signs[0].join, rows)).encode(encoding), Options())
    assert [(p.night.date, [r.score for r in p.results]) for p in history.imported_games] == games
    assert [each.name for each in history.players.everybody] == ["Grün", "Año 2"]


@pytest.mark.parametrize(
    "file",
    [
        "Date,Game,Players,Player 1,Score 1,Player 2,Score 2\n{},Dice,2,Red,10,Blue,8",
        "Date,Game,Winner,Score,Player 1,Score 1,Player 2,Score 2\n{},Dice,Red,99,Red,10,Blue,8",
        "Date,Game,# Players,Player,Score\n{0},Dice,2,Red,10\n{0},Dice,2,Blue,8\n,,,Total,18",
        "Date,Game,Session,Player,Score\n{0},Dice,1,Red,10\n{0},Dice,,Blue,8",
        "Game #,Datum,Spiel,Spieldauer,Liczba graczy,Red,Blue,Media\n"
        "1,{},Dice,90,2,10,8,9\n,,Total,,,10,8,",
        "Date,Game,Red,Blue,Green\n{0},Dice,10,8,x\n{0},Dice,x,x,1\n{0},Dice,x,n/a,1",
    ],
)
def test_columns_and_rows_that_are_nobodys_score(bring, group, file):
    bring(file.format("2024-03-13"))
    assert [each for each in plays(group) if "Green 1" not in each] == [
        "2024-03-13 Dice: Red 10*, Blue 8"
    ]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        ("Datum,Spiel,Spieler,Ergebnis,Punkte\n2024-03-13,Dice,Red,1,10", "more than one way"),
        (
            "Date,Game,Red,Blue\n2024-03-13,Dice,1,2\nDate,Game,Green,Red\n2024-03-14,Dice,1,2",
            "Line 3: Another header",
        ),
        ("Date,Game,Red,Blue\n24-03-13,Dice,1,2", "ymd"),
        ("Date,Game,Red,Blue\n4-5 March 2024,Dice,1,2", "not a date"),
    ],
)
def test_what_could_be_misread_is_not_read(bring, file, cause):
    with pytest.raises(CommandError, match=cause):
        bring(file)


def test_members_of_a_team_keep_their_own_scores(bring, group):
    rows = ("Red,A,10", "Blue,A,2", "Green,B,5", "Pink,B,4")
    bring("date,game,player,team,score\n" + "".join(f"2024-03-13,Dice,{row}\n" for row in rows))
    assert plays(group) == ["2024-03-13 Dice: Red 10*, Blue 2*, Green 5, Pink 4"]
    assert "their sum" in bring.notes
