"""A small site with one of everything that is stored."""

from datetime import date
from random import Random
from uuid import uuid4

from config.common.files.photos import read_photo
from games.decks import loading
from games.decks.models import Card, PictureDeck, WordDeck
from games.demo.bots import BOTS
from games.play import artworks, quick_log, starting
from games.play.journal import reading, writing
from games.rules.moves import Move
from games.sheets.registry import SHEETS
from players.models import Group, User
from tests.games.test_without_the_box import LINE, jpeg, own_deck


def _start(table, players, slug, deck=None):
    sheet, rules = SHEETS[slug], {"rounds": 1}
    rules |= {"without_box": True, "deck": str(deck.uuid)} if deck else {}
    places = [starting.Place(player, player.colour) for player in players]
    session = starting.start(
        uuid4(), table, sheet, places, sheet.house_rules.recall(sheet.rules, rules, 3)
    )
    return session, reading(session).state.rounds[0].detail


def _finish(session, *entries):
    with writing(session) as journal:
        for kind, data in (
            *entries,
            ("reveal", {"stage": 9}),
            ("close", {}),
            ("undo", {}),
            ("close", {}),
        ):
            journal.add(Move(kind, 0, data))


def fill():
    group = Group.objects.create(name="Club", time_zone="Europe/Warsaw")
    group.memberships.create(user=User.objects.create_superuser("owner"), role="owner")
    group.seasons.create(name="Spring", first_day=date(2026, 3, 1), last_day=date(2026, 5, 31))
    players = [group.player_named(name) for name in ("Red", "Łucja", "Green")]
    table = group.nights.create(date=date(2026, 3, 13), place="Café").first_table()
    loading.load_starter_decks()
    for slug, bot in BOTS.items():
        session, play = _start(table, players, slug)
        _finish(session, *bot(play, dict.fromkeys(range(3), 0.7), Random(1)))

    session, play = _start(table, players, "pictomania", WordDeck.objects.get(language="pl"))
    artworks.add_ink(session, play.deal, 0, [LINE], 12)
    _finish(session, ("guess", {"seat": 1, "drawer": 0, "number": play.numbers[0]}))
    session, play = _start(table, players, "pixmix", PictureDeck.objects.get())
    written = [[[seat, [play.envelopes[0].pictures[0]]] for seat in range(3)] for _turn in range(3)]
    _finish(session, *(("bell", {"turn": n, "answers": each}) for n, each in enumerate(written)))
    PictureDeck.objects.all().delete()
    session, play = _start(table, players, "pictures", own_deck(16))
    artworks.set_photo(session, play.deal, 1, read_photo(jpeg(1)).full)
    _finish(session, ("guess", {"seat": 2, "builder": 1, "photo": play.photos[1]}))
    Card.objects.filter(pk__gt=10).delete()

    dice = group.games.create(name="Dice", rules="any", scoring="lowest")
    lines = [quick_log.Line(*each) for each in zip(players, ("2,5", "", "1+7"), "AAB", strict=True)]
    quick_log.log(uuid4(), table, dice, lines)
    quick_log.start_sheet(uuid4(), table, dice, lines)
