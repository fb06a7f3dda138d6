import pytest

from games.rules.records import RecordError, score_record

from .table import GAMES, NAMES, score, totals

SIX = ["oak", "pin", "jar", "map", "net", "cap"]
NUMBERS = {"Red": 1, "Blue": 2, "Green": 3}


def envelopes(**first):
    return {"envelopes": [{"pictures": SIX, **first}, {"pictures": SIX}, {"pictures": SIX}]}


def test_rounds_known_in_less_detail():
    assert totals("pictures", {"right": {"Red": ["Blue", "Green"]}}) == [2, 1, 1]
    assert totals("pictures", {"points": {"Red": 1, "Blue": 0, "Green": 3}}) == [1, 0, 3]
    piles = {"Red": [["Green", False], ["Blue", True]]}
    assert totals("pictomania", {"piles": piles, "finished": ["Green"]}) == [-1, -1, -5]
    assert totals("pixmix", {"envelopes": [{"counts": {"Red": 4, "Green": 1}}] * 3}) == [12, 0, 3]


def test_near_answers_score_only_through_accepted():
    answers = {"Red": ["Tree", "oaks"], "Blue": ["tree", "pins"]}
    played = envelopes(answers=answers, accepted={"Red": {"tree": "OAK"}})
    assert totals("pixmix", played) == [1, 0, 0]


def test_a_latecomer_and_an_early_end():
    first = {"players": NAMES[:3], "right": {"Red": ["Blue"]}}
    rounds = [first, {"right": {"Yellow": ["Blue"]}}]
    record = {"game": "pictures", "players": NAMES[:4], "rounds": rounds, "ended_early": True}
    assert score_record(record, GAMES) == {
        "rounds": [
            {"Red": 1, "Blue": 1, "Green": 0},
            {"Red": 0, "Blue": 1, "Green": 0, "Yellow": 1},
        ],
        "totals": {"Red": 1, "Blue": 2, "Green": 0, "Yellow": 1},
        "winners": ["Blue"],
    }


@pytest.mark.parametrize(
    ("game", "played", "message"),
    [
        ("pictomania", {"numbers": {"Red": 1, "Blue": 1}}, "Red and Blue both have the 1"),
        ("pictomania", {"numbers": {"Red": 0}}, "Red has “0”, but the numbers run"),
        ("pictomania", {"piles": {"Red": [["Blue", 1]]}}, "number of Red is missing"),
        ("pictomania", {"piles": {"Red": [["Red", 1]]}}, "Red cannot guess their own"),
        ("pictomania", {"piles": {"Red": [["Blue", 1], ["Blue", 2]]}}, "Blue has already guessed"),
        ("pictomania", {"piles": {"Red": [["Blue", 1]], "Green": [["Blue", 1]]}}, "used the 1"),
        ("pictomania", {"piles": {"Red": [["Blue"]]}}, "must be a player and a number"),
        ("pictomania", {"finished": ["Red", "Red"]}, "Red has taken a bonus"),
        ("pictomania", {"finished": ["Red", "Blue", "Green"]}, "No bonus token is left for Green"),
        ("pictures", {"photos": {"Red": "E1"}}, "Red has “E1”"),
        ("pictures", {"photos": {"Pink": "A1"}}, "Pink, who is not one of the players"),
        ("pictures", {"guesses": {"Red": {"Red": "A1"}}}, "Red cannot guess their own"),
        ("pictures", {"guesses": {"Red": {"Blue": "A1"}}}, "photo of Blue is missing"),
        ("pictures", {"photos": []}, "“photos” must be an object"),
        ("pixmix", {"envelopes": []}, "3 players use 3 envelopes, not 0"),
        ("pixmix", envelopes(pictures=SIX[:5]), "must hold six pictures"),
        ("pixmix", envelopes(pictures=[*SIX[:5], "OAK"]), "holds “OAK” twice"),
        ("pixmix", envelopes(answers={"Red": [*SIX, "elm"]}), "Red may write at most six"),
        ("pixmix", envelopes(accepted={"Red": {"tree": "oak"}}), "Red did not write"),
        (
            "pixmix",
            envelopes(answers={"Red": ["pin"]}, accepted={"Red": {"pin": "oak"}}),
            "by Red is an official name",
        ),
        (
            "pixmix",
            envelopes(answers={"Red": ["tree"]}, accepted={"Red": {"tree": "elm"}}),
            "Red claims “elm”, which is not in envelope 1",
        ),
    ],
)
def test_an_illegal_round_is_named_with_its_player_and_rule(game, played, message):
    with pytest.raises(RecordError, match=f"^Round 1: .*{message}"):
        score(game, played)


def test_the_bag_holds_a_coordinate_three_times():
    with pytest.raises(RecordError, match="Yellow is the fourth player with A1"):
        score("pictures", {"photos": dict.fromkeys(NAMES[:4], "A1")}, players=4)


def test_no_round_follows_the_end():
    with pytest.raises(RecordError, match="Round 2: The game is already over"):
        score("pictures", {}, {}, rounds=1)


@pytest.mark.parametrize(
    "options",
    [
        {"rounds": 0},
        {"rounds": True},
        {"cards": 4},
        {"scoring_tokens": [2]},
        {"bonus_tokens": [1, 0]},
        {"unguessed_sheep": "plus"},
    ],
)
def test_a_bad_house_rule_is_named(options):
    with pytest.raises(RecordError, match=next(iter(options))):
        score("pictomania", **options)
