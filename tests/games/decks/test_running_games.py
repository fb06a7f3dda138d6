"""A deck changes in the admin while a game is dealing from it."""

from uuid import uuid4

import pytest
from django.urls import reverse

from games.decks.files.picture_files import Name, PictureEntry
from games.decks.models import PictureDeck, WordDeck
from games.decks.shelves import CardShelf, PictureShelf, discard_unused_images
from games.sheets.pixmix import names
from players.models import Group
from tests.games.test_without_the_box import own_deck
from tests.support.cast import NAMES, text
from tests.support.html_forms import form_in


def act(client, action, *decks, **more):
    url = reverse(f"admin:decks_{decks[0]._meta.model_name}_changelist")
    data = {"action": action, "_selected_action": [deck.pk for deck in decks], **more}
    assert client.post(url, data).status_code == 302


def items(deck):
    return (CardShelf if isinstance(deck, WordDeck) else PictureShelf)(deck).items


def retire(client, deck):
    act(client, "retire", deck)


def merge(client, deck):
    target = type(deck).objects.create(name="All")
    act(client, "merge", deck, target, into=target.pk)


def delete(client, deck):
    act(client, "delete_selected", deck, post="yes")


def merge_and_delete(client, deck):
    merge(client, deck)
    delete(client, deck)


def retire_contents(client, deck):
    items(deck).update(retired=True)


def empty(client, deck):
    items(deck).delete()
    discard_unused_images()


KEEPING = [retire, merge, merge_and_delete, retire_contents]
GAMES = ["pictomania", "pictures", "pixmix"]


def dealt(detail):
    if hasattr(detail, "envelopes"):
        return {layer.picture for sealed in detail.envelopes for layer in sealed.layers}
    return set(detail.grid.values() if hasattr(detail, "grid") else detail.cards)


@pytest.mark.parametrize("change", [*KEEPING, delete, empty])
@pytest.mark.parametrize("slug", GAMES)
def test_a_game_without_the_box_goes_on(slug, change, deck_of, start, owner):
    deck = deck_of(12) if slug == "pictomania" else own_deck(48 if slug == "pixmix" else 16)
    sheet = start(slug, without_box=True, deck=str(deck.uuid), rounds=2)
    sheet.get()
    change(owner, deck)
    sheet.points(1, 2, 3)
    assert "deck is gone" not in text(sheet.get())
    first, second = (dealt(each.detail) for each in sheet.state.rounds)
    assert len(second) == len(first) > 0
    assert second.isdisjoint(first) if change in KEEPING and slug != "pictures" else second == first

    sheet.points(1, 2, 3)
    page = owner.post(f"{sheet.url}again/", {"new_id": uuid4()}, follow=True)
    assert (page.status_code, page.request["PATH_INFO"].split("/")[-3:-1]) == (200, ["new", slug])


@pytest.mark.parametrize("change", KEEPING)
def test_own_words_go_on_with_the_box(change, deck_of, start, owner):
    sheet = start("pictomania", deck=str((deck := deck_of(12)).uuid))
    sheet.get()
    change(owner, deck)
    sheet.points(1, 2, 3)
    assert len(set().union(*(dealt(each.detail) for each in sheet.state.rounds))) == 12


@pytest.mark.parametrize("slug", GAMES)
def test_a_deck_may_be_retired_before_the_first_deal(slug, deck_of, start, owner):
    deck = deck_of(6) if slug == "pictomania" else own_deck(24)
    sheet = start(slug, without_box=True, deck=str(deck.uuid))
    retire(owner, deck)
    sheet.get()
    assert dealt(sheet.state.rounds[0].detail)


def test_another_groups_deck_never_stands_in(start, owner):
    sheet = start("pixmix", without_box=True, deck=str((deck := own_deck(48)).uuid))
    sheet.get()
    merge_and_delete(owner, deck)
    PictureDeck.objects.update(group=Group.objects.create(name="Others"))
    sheet.points(1, 2, 3)
    first, second = (each.detail for each in sheet.state.rounds)
    assert (dealt(second), names.known(sheet.session, second)) == (dealt(first), [])


@pytest.mark.parametrize("change", KEEPING)
def test_official_names_go_on_working(change, start, owner):
    deck = PictureDeck.objects.create(name="Box")
    PictureShelf(deck).add([PictureEntry([Name("en", "sofa", ["couch"])])])
    sheet = start("pixmix", deck=str(deck.uuid))
    change(owner, deck)
    known = names.known(sheet.session, sheet.state.rounds[0].detail)
    assert names.look_up(["Couch"], known)["pictures"] == ["sofa"]


class SetUp:
    """The set-up page, which sends all its fields again after each change."""

    def __init__(self, client, group, slug):
        self.client, self.url = client, reverse("new_game", args=[group.uuid, slug])
        self.page = client.get(self.url)
        self.change(players=[group.player_named(name).uuid for name in NAMES[:3]])

    def change(self, **values):
        self.page = form_in(self.page, "new_id").send(self.client, values)
        return self.page

    def deck_after(self, **values):
        return form_in(self.change(**values), "new_id")["deck"] or ""


@pytest.mark.parametrize("slug", GAMES)
def test_unticking_without_the_box_drops_the_deck_that_ticking_chose(
    starter_decks, slug, owner, group
):
    page = SetUp(owner, group, slug)
    assert page.deck_after(without_box="on") == page.deck_after(rounds=2) != ""
    assert page.deck_after(without_box=None) == ""
    page.change(action="submit")
    stored = group.sessions.get().house_rules
    assert (stored["deck"], {"deck_with_box", "deck_without_box"} & set(stored)) == ("", set())


def test_the_deck_chosen_before_ticking_comes_back(starter_decks, owner, group):
    one, other = (str(deck.uuid) for deck in WordDeck.objects.all()[:2])
    page = SetUp(owner, group, "pictomania")
    page.change(deck=one)
    assert page.deck_after(without_box="on") == one
    assert page.deck_after(deck=other) == other
    assert page.deck_after(without_box=None) == page.deck_after(rounds=2) == one


def test_unticking_drops_the_deck_of_the_last_game_without_the_box(starter_decks, owner, group):
    page = SetUp(owner, group, "pictomania")
    page.change(without_box="on")
    page.change(action="submit")
    assert group.sessions.get().house_rules["deck"]
    assert SetUp(owner, group, "pictomania").deck_after(without_box=None) == ""
