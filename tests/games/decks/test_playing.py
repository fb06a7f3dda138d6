from random import Random
from uuid import uuid4

from django.urls import reverse

from games.decks import dealing
from games.decks.files.picture_files import Name, PictureEntry
from games.decks.models import PictureDeck
from games.decks.shelves import PictureShelf
from games.sheets.pixmix.facts import facts
from games.standings import insights
from players.models import Group
from tests.games.test_new_game import RULES, TOKENS
from tests.support.cast import NAMES, Sheet, text


def test_no_card_comes_twice_until_its_level_is_used_up(deck_of, group):
    deck, chance = str(deck_of(20, 6).uuid), Random(1)
    other = Group.objects.create(name="Other")
    rounds = []
    for _ in range(5):
        rounds.append({card.pk for card in dealing.deal(group.pk, deck, 1, 6, chance, strict=True)})
        dealing.deal(other.pk, deck, 1, 6, chance, strict=True)
    assert [len(cards) for cards in rounds] == [6] * 5
    assert len(set().union(*rounds[:3])) == 18
    assert len(set().union(*rounds[:4])) == 20
    assert rounds[3].isdisjoint(rounds[4])


def test_levels_rise_and_each_player_gets_a_word_of_their_own(deck_of, start):
    sheet = start("pictomania", deck=str(deck_of(12, 6, 6, 6).uuid), level="rising")
    for _ in range(5):
        sheet.points(0, 0, 0)
    plays = [played.detail for played in sheet.state.played]
    assert [{card.level for card in detail.cards} for detail in plays] == [{1}, {1}, {2}, {3}, {4}]
    for detail in plays:
        assert len(set(detail.symbols.values())) == len(set(detail.numbers.values())) == 3


def test_a_word_is_marked_on_its_own_phone_only(deck_of, start, guest):
    blue = guest("Blue")
    host = start("pictomania", deck=str(deck_of(6).uuid))
    pages = [host.get(seat=1, **{"in": 0}).text, Sheet(blue, host.session).get().text]
    detail = host.state.rounds[0].detail
    mentions = [[page.count(detail.word(seat)) for seat in range(3)] for page in pages]
    assert mentions == [[1, 1, 1], [1, 2, 1]]


def test_changing_or_deleting_a_deck_changes_no_game(deck_of, start):
    deck = deck_of(6)
    sheet = start("pictomania", deck=str(deck.uuid), deck_name=deck.name, rounds=3)
    sheet.points(1, 2, 3)
    before = text(sheet.get())
    assert sheet.state.played[0].detail.word(0) in before
    deck.delete()
    assert text(sheet.get()) == before
    assert "deck is gone" in text(sheet.points(0, 0, 0))


def test_set_up_refuses_a_level_that_is_too_small_and_forgets_a_retired_deck(deck_of, owner, group):
    deck, page = deck_of(6, 2), reverse("new_game", args=[group.uuid, "pictomania"])
    players = [group.player_named(name).uuid for name in NAMES[:3]]
    data = {"action": "submit", "new_id": uuid4(), "players": players, **RULES, **TOKENS}
    refusal = owner.post(page, {**data, "deck": deck.uuid, "level": "2"})
    assert "needs 6 cards, and there are 2" in text(refusal)
    assert "Ours: 1 · Easy" in text(
        owner.post(page, {**data, "deck": deck.uuid, "level": "1"}, follow=True)
    )
    type(deck).objects.update(retired=True)
    assert 'class="refusal"' not in owner.get(page).text


def test_a_list_of_names_feeds_suggestions_and_matching(start, guest):
    deck = PictureDeck.objects.create(name="Box")
    palm = [Name("en", "palm", ["palm tree"]), Name("de", "Palme", [])]
    PictureShelf(deck).add([PictureEntry(palm), PictureEntry([Name("en", "sofa", ["couch"])])])
    phones = guest("Red"), guest("Blue")
    host = start("pixmix", NAMES[:2], deck=str(deck.uuid))
    host.play("start", turn=0)
    answers = {"line-0": "PALME", "line-1": "couch", "line-2": "sofa"}
    Sheet(phones[0], host.session).play("draft", seat=0, turn=0, **answers)
    assert '<option value="sofa">' in host.play("reveal", stage=4).text
    typed = {f"line-{n}": name for n, name in enumerate(["Palm Tree", "sofa", *"abcd"])}
    host.play("pictures", envelope=4, **typed)
    deck.delete()
    assert host.state.rounds[0].detail.envelopes[3].recognised(0) == ["palm", "sofa"]
    assert ("subject", 1, 1, None, None, "sofa") in facts(host.state.rounds[0].detail, 0)


def test_rising_levels_use_up_the_whole_deck_before_any_repeat(deck_of, start):
    sheet = start("pictomania", deck=str(deck_of(6, 6, 6, 12).uuid), level="rising")
    for _ in range(5):
        sheet.points(0, 0, 0)
    assert len({card for played in sheet.state.played for card in played.detail.cards}) == 30


def test_the_hardest_word_is_the_one_that_fewest_got(deck_of, start):
    sheet = start("pictomania", deck=str(deck_of(6).uuid), rounds=1)
    sheet.get()
    sheet.play("reveal", stage=99)
    for seat, drawer in ((1, 0), (2, 0), (0, 2)):
        sheet.play("mark", seat=seat, drawer=drawer, right="true")
    sheet.play("close")
    detail = sheet.state.played[0].detail
    hardest = [(word, rate.hits) for word, rate in insights.of_game(sheet.session.game)["hardest"]]
    assert hardest == [(detail.word(1), 0), (detail.word(2), 1), (detail.word(0), 2)]
