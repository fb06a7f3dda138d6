import pytest

from games.rules.pictomania.round import HIDDEN, OVER, Guess

from .table import BLUE, GREEN, RED, Table, refused, totals

NUMBERS = {"Red": 4, "Blue": 6, "Green": 2}


def test_right_guesses_earn_tokens_in_order_and_wrong_ones_use_up_none():
    numbers = {**NUMBERS, "Yellow": 1, "Purple": 7}
    pile = [["Purple", 4], ["Blue", 3], ["Yellow", 4], ["Green", 4]]
    played = {"numbers": numbers, "piles": {"Red": pile}}
    assert totals("pictomania", played, players=5) == [-1, -7, 1 - 7, 2 - 7, 3 - 7]


@pytest.mark.parametrize(
    ("piles", "house_rules", "red"),
    [
        ({"Red": [["Blue", 4]]}, {}, -1 + 2),
        ({}, {}, -3),
        ({"Red": [["Blue", 4]], "Blue": [["Red", 1]]}, {}, -1 - 2),
        ({"Red": [["Blue", 4]], "Blue": [["Red", 1], ["Green", 1]]}, {}, -1 + 2),
        ({"Blue": [["Red", 1]]}, {}, -3 - 2),
        ({"Blue": [["Red", 1]]}, {"unguessed_sheep": "zero"}, -3),
        ({"Red": [["Blue", 4]], "Blue": [["Red", 1]]}, {"unguessed_sheep": "zero"}, -1 - 2),
        ({"Red": [["Blue", 4]]}, {"bonus_tokens": [1, 9], "scoring_tokens": [3, 7]}, -3 + 9),
    ],
    ids=["plus", "void", "sheep", "tie", "unguessed sheep", "spared", "not spared", "own tokens"],
)
def test_what_the_first_bonus_is_worth(piles, house_rules, red):
    played = {"numbers": NUMBERS, "piles": piles, "finished": ["Red"]}
    assert totals("pictomania", played, **house_rules)[RED] == red


def test_a_guess_is_one_per_opponent_with_each_number_once():
    table = Table("pictomania")
    table.do("guess", seat=RED, drawer=BLUE, number=3)
    for code, drawer, number in [
        ("guessed_twice", BLUE, 4),
        ("number_used", GREEN, 3),
        ("own_drawing", RED, 1),
        ("number", GREEN, 8),
        ("not_playing", 5, 1),
    ]:
        with refused(code):
            table.do("guess", seat=RED, drawer=drawer, number=number)


def test_a_bonus_ends_a_players_round_and_the_last_ends_everybodys():
    table = Table("pictomania")
    table.do("done", seat=BLUE)
    with refused("already_done"):
        table.do("guess", seat=BLUE, drawer=RED, number=1)
    table.do("done", seat=RED)
    assert table.detail.stage == OVER
    with refused("too_late"):
        table.do("guess", seat=GREEN, drawer=RED, number=1)
    with refused("too_late"):
        table.do("done", seat=GREEN)


def test_a_guess_on_paper_goes_in_at_its_place():
    table = Table("pictomania")
    table.do("guess", seat=BLUE, drawer=RED, number=1)
    table.do("place_guess", seat=GREEN, drawer=RED, number=1, place=0)
    assert [guess.seat for guess in table.detail.pile(RED)] == [GREEN, BLUE]


def test_a_shared_number_comes_up_only_when_both_are_revealed():
    table = Table("pictomania")
    table.do("number", seat=RED, number=5)
    table.do("number", seat=BLUE, number=5)
    with refused("secrets"):
        table.do("close")
    table.do("reveal", stage=OVER + 1)
    assert table.detail.fault(RED) is None
    table.do("reveal", stage=99)
    with refused("number_shared"):
        table.do("close")
    table.do("name_number", seat=BLUE, number=6)
    table.do("close")
    assert table.totals == [-3, -3, -3]


def test_a_seat_sees_its_own_secrets_and_only_the_order_of_the_others():
    table = Table("pictomania")
    table.do("deal", hands=[[RED, 1, 5], [BLUE, 2, 6], [GREEN, 3, 7]])
    table.do("guess", seat=GREEN, drawer=BLUE, number=6)
    table.do("guess", seat=RED, drawer=BLUE, number=6)
    seen = table.detail.view(RED)
    assert seen.numbers == {RED: 5, BLUE: HIDDEN, GREEN: HIDDEN}
    assert seen.symbols == {RED: 1, BLUE: HIDDEN, GREEN: HIDDEN}
    assert seen.pile(BLUE) == (Guess(GREEN, HIDDEN), Guess(RED, 6))
    assert seen.score_so_far() == {}
