"""Names keep their letters in any code page, and the Turkish İ and ı fold."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection

from config.common.files.limits import BadFileError
from config.common.text import fold, same_word
from games.decks.files.reading import Source
from games.decks.models import Card, Word, WordDeck, WordList
from games.decks.shelves import WordShelf
from games.exchange import readers
from games.exchange.history import Options
from games.exchange.models import Receipt
from games.management.commands.score import read_record
from games.models import Alias
from players.models import Player, digest

from .conftest import counts, plays

refold = import_module("games.migrations.0009_fold_turkish_letters").refold


def log(*names):
    rows = (f"2024-03-13,Dice,{name},{score}\r\n" for score, name in enumerate(names))
    return "Date,Game,Player,Score\r\n" + "".join(rows)


def names_in(content, **options):
    return [each.name for each in readers.read(content, Options(**options)).players.everybody]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łucja", "Michał", "Zośka"]),
        ("cp1250", ["Jiří", "Šárka", "Tomáš"]),
        ("cp1251", ["Иван", "Мария", "Ольга"]),
        ("cp1252", ["Jürgen", "Jörg", "Zoë"]),
        ("cp1253", ["Νίκος", "Μαρία", "Ελένη"]),
        ("cp932", ["太郎", "さくら", "健一"]),
        ("gb18030", ["王伟", "李娜", "张敏"]),
    ],
)
def test_a_log_keeps_its_names_with_no_hint(encoding, names):
    assert names_in(log(*names).encode(encoding)) == names


@pytest.mark.parametrize("encoding", ["cp1254", "utf-8", "utf-16"])
def test_the_language_settles_the_code_page_and_leaves_unicode_alone(encoding):
    assert names_in(log("Işık", "İpek").encode(encoding), language="tr") == ["Işık", "İpek"]


def test_an_accent_late_in_a_long_file_is_read_and_the_guess_is_noted():
    notes, text = [], "word\n" * 50_000 + "Käse"
    assert Source(text.encode("cp1252")).text(notes).endswith("Käse")
    assert notes[0].startswith("Read as Windows-")
    assert "That is a guess" in notes[0]


def test_an_end_of_file_mark_is_dropped_and_a_document_is_refused():
    assert Source(b"cat\r\ndog\x1a").text([]) == "cat\ndog"
    for content in (b"%PDF-1.4 cat", b"{\\rtf1 cat}"):
        with pytest.raises(BadFileError, match="not a text"):
            Source(content).text([])


def test_a_game_record_may_be_in_a_code_page(tmp_path):
    record = {"players": ["Иван", "Мария", "Ольга"]}
    (tmp_path / "record").write_text(json.dumps(record, ensure_ascii=False), encoding="cp1251")
    assert read_record(str(tmp_path / "record")) == record


@pytest.mark.parametrize("language", ["", "tr"])
@pytest.mark.parametrize(("upper", "lower"), [("IŞIK", "ışık"), ("İĞNE", "iğne")])
def test_turkish_capitals_fold(upper, lower, language):
    assert fold(upper, language) == fold(lower, language)
    assert same_word(upper, lower)


def test_words_side_by_side_keep_their_dots():
    assert same_word("KIR", "kır")
    assert same_word("KIR", "kir")
    assert not same_word("kır", "kir")


def test_a_turkish_list_has_each_word_once(db):
    shelf = WordShelf(WordList.objects.create(name="Sözcükler", language="tr"))
    shelf.add(shelf.read(Source("IŞIK\nışık\nİĞNE\niğne\nkır\nkir".encode())).entries)
    assert [each.text for each in shelf.entries()] == ["IŞIK", "İĞNE", "kır", "kir"]


def test_a_list_that_becomes_turkish_still_knows_its_words(db):
    word_list = WordList.objects.create(name="Sözcükler")
    Word.objects.create(word_list=word_list, text="ışık")
    word_list.language = "tr"
    shelf = WordShelf(word_list)
    assert shelf.add(shelf.read(Source("IŞIK".encode())).entries).new == []


def test_the_admin_finds_a_turkish_word(admin_client):
    word_list = WordList.objects.create(name="Sözcükler", language="tr")
    Word.objects.create(word_list=word_list, text="ışık")
    assert "ışık" in admin_client.get("/admin/decks/word/", {"q": "IŞIK"}).text


def test_a_log_has_one_player_for_both_spellings(bring, group):
    header = "date,game,player 1,player 2,winner\n"
    bring(header + "2024-03-13,Dice,Işık,Red,IŞIK\n2024-03-14,Dice,IŞIK,Red,Red")
    assert plays(group) == ["2024-03-13 Dice: Işık*, Red", "2024-03-14 Dice: Işık, Red*"]


def test_two_people_with_ids_stay_two(bring, group):
    players = '<player name="Sıla" userid="1" win="1"/><player name="Sila" userid="2"/>'
    play = f'<play id="1" date="2024-03-13"><item name="Dice"/><players>{players}</players></play>'
    bring(f"<plays>{play}</plays>")
    assert plays(group) == ["2024-03-13 Dice: Sıla*, Sila (2)"]


def as_released(group, name):
    player = Player.objects.create(group=group, name="to be renamed", colour=1)
    Player.objects.filter(pk=player.pk).update(name=name, name_key=name.lower())
    return player


def test_a_file_that_the_release_imported_still_matches(bring, group):
    for name in ("Işık", "IŞIK", "İpek"):
        Alias.objects.create(player=as_released(group, name), key=digest(name.lower()))
    refold(apps, connection.schema_editor())
    assert bring(log("Işık", "IŞIK", "İpek")) == counts(added=1)
    assert plays(group) == ["2024-03-13 Dice: Işık (2) 0, IŞIK 1, İpek 2*"]
    # This is the digest that the release stored for the file.
    assert (
        Receipt.objects.get().digest
        == "8361ac99ae26                    c1de6ee1733a5477ee631149df908c6f"
    )
    assert bring(log("Işık", "IŞIK", "İpek")) == counts(unchanged=1)


def test_stored_names_that_now_fold_alike_both_stay_and_can_be_saved(group):
    stored = [as_released(group, name) for name in ("İpek", "Ipek", "İPEK (2)")]
    refold(apps, connection.schema_editor())
    for player in stored:
        player.refresh_from_db()
        assert group.players.named(player.name).get() == player
        player.save()
    assert [each.name for each in stored] == ["İpek (2)", "Ipek", "İPEK (2) (2)"]


def test_stored_words_and_cards_that_now_fold_alike_all_stay(db):
    word_list, texts = WordList.objects.create(name="A", language="tr"), ["IŞIK", "ışık", "İĞNE"]
    Word.objects.bulk_create(Word(word_list=word_list, text=t, key=t.lower()) for t in texts)
    deck = WordDeck.objects.create(name="A")
    Card.objects.bulk_create(Card(deck=deck, words=[t, *"abcdef"], key=t) for t in texts)
    refold(apps, connection.schema_editor())
    assert [word.text for word in word_list.words.all()] == texts
    assert word_list.words.get(key="iğne").text == "İĞNE"
    assert deck.cards.filter(search__contains=fold("Işık")).count() == 2
