"""What an editor's save leaves alone: a group's privacy, and another editor's changes."""

import pytest
from django.urls import reverse

from games.decks.models import PictureDeck, WordList
from players.models import User
from tests.support.cast import text
from tests.support.html_forms import form_in

from .test_running_games import act


def page_of(client, row, view="change"):
    return client.get(reverse(f"admin:decks_{row._meta.model_name}_{view}", args=[row.pk]))


@pytest.fixture
def private(group, editor):
    """A deck of a group in which the editor only plays."""
    group.memberships.create(user=User.objects.get(username="editor"), role="player")
    deck = PictureDeck.objects.create(name="Family", group=group)
    deck.pictures.create(drawing="1F418").names.create(language="en", name="elephant")
    return deck


@pytest.mark.parametrize("sent", [{}, {"group": ""}])
def test_saving_a_groups_deck_leaves_its_group_alone(sent, editor, group, private):
    assert form_in(page_of(editor, private)).send(editor, sent, name="Ours").status_code == 302
    assert PictureDeck.objects.get(name="Ours").group == group


def test_a_host_may_share_the_deck(editor, group, private):
    group.memberships.update(role="host")
    form_in(page_of(editor, private)).send(editor, group="")
    assert PictureDeck.objects.get().group is None


def test_no_copy_merge_or_move_takes_its_pictures_out_of_the_group(editor, group, private):
    public = PictureDeck.objects.create(name="Public")
    act(editor, "copy", private)
    moved = form_in(page_of(editor, private.pictures.get())).send(editor, deck=public.pk)
    merge = {"action": "merge", "_selected_action": [private.pk, public.pk], "into": public.pk}
    editor.post(reverse("admin:decks_picturedeck_changelist"), merge)
    assert (moved.status_code, public.pictures.count()) == (200, 0)
    assert PictureDeck.objects.filter(group=group).count() == 2


def test_two_editors_changes_both_stay(owner, editor, private, deck_of):
    card = deck_of(1).cards.get()
    word = WordList.objects.create(name="Words").words.create(text="cow")
    for row, one, other in (
        (private, {"name": "Ours"}, {"language": "de"}),
        (card.deck, {"name": "Farm"}, {"language": "de"}),
        (word.word_list, {"name": "Farm"}, {"language": "de"}),
        (card, {"words": "\r\n".join("abcdefg")}, {"theme": "Letters"}),
        (word, {"text": "pig"}, {"theme": "Farm"}),
        (private.pictures.get(), {"names-0-synonyms": "jumbo"}, {"names-0-name": "Dumbo"}),
    ):
        page = form_in(page_of(editor, row))
        assert page.send(editor, one).status_code == 302
        back = page.send(editor, other)
        assert back.status_code == 409, row
        assert form_in(back).send(editor).status_code == 302
        stored = form_in(page_of(owner, row))
        assert {name: stored[name] for name in one | other} == one | other


def test_a_change_to_a_word_that_was_hidden_meanwhile_is_not_dropped_silently(editor):
    word = WordList.objects.create(name="Words").words.create(text="cow")
    page = form_in(page_of(editor, word))
    word.word_list.words.update(hidden=True)
    assert page.send(editor, text="pig").status_code == 409


def test_deleting_a_deck_says_how_much_is_in_it(editor, deck_of):
    assert "Ours (word cards: 9)" in text(page_of(editor, deck_of(4, 5), "delete"))


def test_two_merges_in_opposite_directions_leave_a_list_in_use(editor):
    one, other = (WordList.objects.create(name=name) for name in "AB")
    both = {"action": "merge", "_selected_action": [one.pk, other.pk]}
    page = form_in(editor.post(reverse("admin:decks_wordlist_changelist"), both), "into")
    page.send(editor, into=one.pk)
    back = page.send(editor, into=other.pk)
    assert (back.status_code, "B (Retired)" in text(back)) == (409, True)
    assert WordList.objects.get(retired=False) == one
