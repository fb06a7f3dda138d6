"""One small log for each way in which people write results down, and for each trap."""

import pytest
from django.core.management import CommandError

from .conftest import plays


def sheet(header, *rows):
    return "\n".join([f"Date,Game,{header}", *(row and f"2024-03-13,Dice,{row}" for row in rows)])


READ = {
    "winner and loser": (sheet("Winner,Loser,Began", "Red,Blue,Blue"), ["Red*, Blue"]),
    "the loser first": (sheet("Loser,Score,Winner,Score", "Red,3,Blue,9"), ["Red 3, Blue 9*"]),
    "scores of the sides in the other order": (
        sheet("White,Black,Black score,White score", "Red,Blue,1,5"),
        ["Red 5*, Blue 1"],
    ),
    "two a side": (
        sheet("North 1,North 2,East 1,East 2,North score,East score", "A,B,C,E,3,7", "A,C,B,E,9,2"),
        ["A 3, B 3, C 7*, E 7*", "A 9*, C 9*, B 2, E 2"],
    ),
    "a half for a draw": (
        sheet("White,Black,Result", "Red,Blue,0", "Blue,Red,.5"),
        ["Red, Blue*", "Blue*, Red*"],
    ),
    "a drawn game of chess": (
        sheet("White,Black,Result", "Red,Blue,1/2-1/2", "Red,Blue,0-1"),
        ["Red 0.5*, Blue 0.5*", "Red 0, Blue 1*"],
    ),
    "a side's initial": (
        sheet("Home,Away,Result", "Red,Blue,A", "Blue,Red,H", "Red,Blue,D"),
        ["Red, Blue*", "Blue*, Red", "Red*, Blue*"],
    ),
    "sets in one cell": (
        sheet("Player 1,Player 2,Result", "Red,Blue,6-0 4-6 5-7"),
        ["Red 1, Blue 2*"],
    ),
    "a column for each set": (
        sheet("Player 1,Player 2,Set 1,Set 2,Set 3", "Red,Blue,6-0,4-6,5-7", "Red,Blue,6-1,6-2,"),
        ["Red 1, Blue 2*", "Red 2*, Blue 0"],
    ),
    "games won": (sheet("Player 1,Player 2,Wins 1,Wins 2", "Red,Blue,2,3"), ["Red 2, Blue 3*"]),
    "a shared first place": (sheet("1st,2nd,3rd", "Red & Blue,,Pink"), ["Red*, Blue*, Pink"]),
    "places with ties": (
        sheet("Player,Place", "Red,T1", "Blue,=1", "Pink,3rd"),
        ["Red*, Blue*, Pink"],
    ),
    "a draw as the winner": (
        sheet("Player 1,Player 2,Winner", "Red,Blue,Remis", "Blue,Red,Red"),
        ["Red*, Blue*", "Blue, Red*"],
    ),
    "a blank winner": (
        sheet("Red,Blue,Winner", "7,7,Blue", "9,4,"),
        ["Red 7, Blue 7*", "Red 9*, Blue 4"],
    ),
    "a blank line between plays": (
        sheet("Player,Score", "Red,5", "Blue,4", "", "Pink,7", "Red,6"),
        ["Red 5*, Blue 4", "Pink 7*, Red 6"],
    ),
    "blank lines between plays, and a stray one": (
        sheet("Player,Score", "Red,5", "", "Blue,4", "", "Pink,7", "Red,6"),
        ["Red 5*, Blue 4", "Pink 7*, Red 6"],
    ),
    "a stray blank line": (
        sheet("Player,Score", "Red,5", "", "Blue,4", "Red,7", "Blue,9"),
        ["Red 5*, Blue 4", "Red 7, Blue 9*"],
    ),
    "turn order under rank": (
        sheet("Player,Rank,Score,Winner", *["Red,1,4,Blue", "Blue,2,9,Blue"] * 4),
        ["Red 4, Blue 9*"] * 4,
    ),
    "an unnamed total": (
        sheet("Player,Cats,Dogs,", "Red,9,1,10", "Blue,3,8,11"),
        ["Red 10, Blue 11*"],
    ),
    "a margin and a season": (
        sheet("Red,Blue,Margin,Season", "50,40,10,2024"),
        ["Red 50*, Blue 40"],
    ),
    "a player called Victoria": (
        sheet("Victoria,Red", "W,L", "L,W"),
        ["Victoria*, Red", "Victoria, Red*"],
    ),
    "names with scores": (
        sheet("Result", '"Red 3, Blue (8)"', '"Blue 1, Red 2"'),
        ["Red 3, Blue 8*", "Blue 1, Red 2*"],
    ),
    "a list of names": (sheet("Players,Winner", "Red+Blue+Pink,red & Pink"), ["Red*, Blue, Pink*"]),
    "a ruled line and sums at the foot": (
        sheet("Red,Blue") + "\n---,---,---,---\n" + "2024-03-13,Dice,5,4\n" * 3 + ",,15,12",
        ["Red 5*, Blue 4"] * 3,
    ),
}
ASKED = {
    "places or scores": (sheet("Red,Blue,Pink", "1,2,3", "2,1,"), "places,places,places"),
    "a number unlike the others": (
        sheet("Red,Blue,Pink,Hinta", *(f"{n},{n + 3},{9 - n},{n}00" for n in (1, 5, 2, 7))),
        "scores,scores,scores,ignore",
    ),
    "running totals": (
        sheet("Red,Blue", *(f"{n * 7},{n * n}" for n in range(2, 9))),
        "only ever grow",
    ),
    "a league table": ("Name,Points\nRed,30\nBlue,20\nPink,12", "3 people would be in one play"),
    "each play from both sides": (
        sheet("Player,Opponent,Result", *["Red,Blue,W", "Blue,Red,L"] * 2),
        "there twice",
    ),
    "only winners": (sheet("Winner", "Red", "Blue"), "only the winners"),
    "nothing but names": (sheet("A,B", "Red,Blue", "Blue,Red"), "placed,placed"),
    "winners against the scores": (
        sheet("Red,Blue,Pink,Winner", *["10,20,30,Blue"] * 4),
        "do not fit the scores",
    ),
}


@pytest.mark.parametrize(("file", "expected"), READ.values(), ids=READ)
def test_it_is_read_without_a_question(bring, group, file, expected):
    bring(file)
    assert plays(group) == [f"2024-03-13 Dice: {each}" for each in expected]


@pytest.mark.parametrize(("file", "cause"), ASKED.values(), ids=ASKED)
def test_it_draws_a_question(bring, file, cause):
    with pytest.raises(CommandError, match=cause):
        bring(file)


@pytest.mark.parametrize(
    ("header", "cells", "night"),
    [
        ("Date", "2024-03-14T05:30:00Z", "2024-03-13"),
        ("Date (UTC)", "2024-03-14 05:30", "2024-03-13"),
        ("Date", "2024-03-14T05:30:00+01:00", "2024-03-14"),
        ("Date", "2024-03-14T00:00:00Z", "2024-03-14"),
        ("Timestamp", "1710394200", "2024-03-13"),
        ("Date", "2024-03-13_22-24-26", "2024-03-13"),
        ("Year,Month,Day", "2024,3,4", "2024-03-04"),
        ("Date", "2024-??-??", "0001-01-01"),
        ("Notes", "", "0001-01-01"),
    ],
)
def test_the_night_is_that_of_the_groups_own_clock(bring, group, header, cells, night):
    group.time_zone = "America/Los_Angeles"
    group.save()
    bring(f"{header},Game,Red,Blue\n{cells},Dice,5,4")
    assert plays(group) == [f"{night} Dice: Red 5*, Blue 4"]


def test_minutes_as_typed_and_a_full_stop_after_the_game(bring, group):
    typed = ("45 min", "1:30", "1h 15m", "ca. 20", "n/a")
    file = sheet("Duration,Red,Blue", *(f"{each},5,4" for each in typed))
    bring(file.replace("Dice", "Dice.", 1))
    stored = list(group.sessions.values_list("game__name", "minutes"))
    assert stored == [("Dice", minutes) for minutes in (45, 90, 75, 20, 0)]
