import io
import json
from uuid import uuid4

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from config.common.files.photos import read_photo
from games.decks import drawings, loading
from games.decks.files.picture_files import Name, PictureEntry
from games.decks.models import PictureDeck, WordDeck
from games.decks.shelves import PictureShelf, discard_unused_images
from games.exchange.writers import FORMATS
from games.models import Artwork
from games.play import artworks, journal, reseating, starting
from games.rules import ink
from games.rules.pixmix import matching
from games.sheets.pixmix import tangles
from players.models import Group
from tests.support.cast import NAMES, Sheet, text
from tests.support.costly import SAMPLES

from .exchange.conftest import bring  # noqa: F401

LINE = ["line", 1, 0, [10, 10, 500, 900]]


@pytest.fixture
def table(start, guest, starter_decks):
    """Starts a game without the box, and gives the host's sheet and three phones."""

    def begin(slug, deck=None, **house_rules):
        phones = [guest(name) for name in NAMES[:3]]
        deck = deck or (WordDeck if slug == "pictomania" else PictureDeck).objects.order_by("pk")[0]
        host = start(slug, without_box=True, deck=str(deck.uuid), **house_rules)
        host.get()
        return host, *(Sheet(phone, host.session) for phone in phones)

    return begin


def at(sheet, path):
    return f"{sheet.url}{sheet.state.rounds[0].detail.deal}/{path}/"


def post(sheet, path, body):
    content = body if isinstance(body, bytes) else json.dumps(body)
    return sheet.client.post(at(sheet, path), content, "application/octet-stream").status_code


def jpeg(shade):
    file = io.BytesIO()
    Image.new("RGB", (40, 30), (shade, 0, 0)).save(file, "JPEG", quality=100)
    return file.getvalue() + bytes([shade])


def own_deck(count):
    deck = PictureDeck.objects.create(name="Ours")
    names = ([Name("en", f"thing {n}", [])] for n in range(count))
    PictureShelf(deck).add(
        [PictureEntry(name, read_photo(jpeg(n))) for n, name in enumerate(names)]
    )
    return deck


def test_the_starter_drawings_exist_and_no_word_names_two():
    entries = loading.starter_drawings()
    assert len(entries) >= 160
    assert all(drawings.outline(each.drawing, 72, 1).getextrema()[0] < 128 for each in entries)
    words = [
        (name.language, matching.key(word))
        for each in entries
        for name in each.names
        for word in (name.name, *name.synonyms)
    ]
    assert (len(words), {language for language, _ in words}) == (
        len(set(words)),
        set(loading.NAMES),
    )


def test_ink_is_no_move_and_ends_with_a_bonus(table):
    host, red, blue, _ = table("pictomania")
    assert [post(red, "ink", [LINE]), post(red, "ink", [LINE]), post(host, "ink", [LINE])] == [
        204,
        204,
        400,
    ]
    assert blue.client.get(at(blue, "ink"), {"after": 1}).json()["batches"][0][2:] == [0, [LINE]]
    assert (len(journal.Journal(host.session).moves), artworks.strokes(Artwork.objects.get())) == (
        1,
        [LINE[3]],
    )
    red.play("done", seat=0)
    assert [post(red, "ink", [LINE]), post(blue, "ink", [LINE])] == [422, 204]


@pytest.mark.parametrize(
    "marks",
    [
        b"[[",
        b"[" * 5000,
        [],
        {"line": 1},
        [["line", 1, 0, [1001, 0]]],
        [["line", 1, 0, [1.5, 0]]],
        [["line", 1, 1, [1, 0]]],
        [["line", "<script>", 0, [1, 0]]],
        [["line", 1, 0, [1] * 4002]],
        [["hide", 3]],
    ],
    ids=range(10),
)
def test_bad_ink_is_refused(table, marks):
    assert (post(table("pictomania")[1], "ink", marks), Artwork.objects.count()) == (400, 0)


def test_ink_is_bounded_in_rate_and_size(table, monkeypatch):
    _, red, blue, _ = table("pictomania")
    monkeypatch.setattr(artworks.time, "time", lambda: 100.0)
    assert [post(red, "ink", [LINE]) for _ in range(31)] == [204] * 30 + [429]
    long = [["line", 1, 0, [1] * 3992]]
    assert [post(blue, "ink", long) for _ in range(26)] == [204] * 25 + [422]


@given(st.lists(st.lists(st.integers(0, 1000), min_size=2, max_size=2), min_size=1), st.data())
def test_resent_batches_change_no_drawing(points, data):
    marks = [["line", 7, 2 * n, point] for n, point in enumerate(points)]
    resent = [each for mark in marks for each in [mark] * data.draw(st.integers(1, 3))]
    assert ink.strokes(resent) == [[value for point in points for value in point]]


def test_a_tangle_is_shown_only_to_its_holder_while_the_time_runs(table, monkeypatch):
    host, red, blue, _ = table("pixmix")

    def seen(*names):
        return [
            [each.client.get(at(each, f"pictures/{name}")).status_code for name in names]
            for each in (red, blue, host)
        ]

    assert seen("envelope-3") == [[404]] * 3
    host.play("start", turn=0)
    assert seen("envelope-3", "envelope-1", "envelope-3-0") == [
        [200, 404, 404],
        [404, 200, 404],
        [404] * 3,
    ]
    assert "no-store" in red.client.get(at(red, "pictures/envelope-3"))["Cache-Control"]
    layers = [layer for each in host.state.rounds[0].detail.envelopes for layer in each.layers]
    pages = host.get().text + red.get().text + FORMATS["json"](host.session.group).decode()
    assert [
        each for each in layers if f'"{each.picture}"' in pages or f">{each.name}<" in pages
    ] == []
    assert len({layer.picture for layer in layers}) == 18
    deadline = host.state.rounds[0].detail.timer.deadline
    with monkeypatch.context() as patch:
        patch.setattr(tangles.time, "time", lambda: deadline)
        assert seen("envelope-3") == [[404]] * 3
    host.play("pause", turn=0)
    assert seen("envelope-3") == [[404]] * 3
    host.play("reveal", stage=1)
    assert seen("envelope-1-5", "envelope-1-6", "envelope-2-0") == [[200, 404, 404]] * 3


def test_the_grid_stays_and_the_sets_move_on(table):
    host, red, *_ = table("pictures", stand_ins=["", "<b>Forks</b>"])
    assert "Red Six cups, tins or boxes" in text(red.get())
    assert "<b>Forks</b>" in text(red.get())
    host.play("reveal", stage=9)
    host.play("close")
    first, second = (each.detail for each in host.state.rounds)
    assert (first.grid, len(set(first.grid.values())), len(second.dealt)) == (second.grid, 16, 3)
    assert "Red Nine sweets" in text(red.get())


def test_a_guess_wakes_no_other_player(table):
    host, red, blue, _ = table("pictures")
    feeds = [each.get().context["live"] for each in (host, red, blue)]
    red.play("guess", seat=0, builder=1, photo="A1")
    assert [int(host.client.get(live["feed"]).text) - live["pulse"] for live in feeds] == [1, 1, 0]


def test_only_a_seats_own_phone_photographs_its_build(table):
    _, red, *_ = table("pictures")
    statuses = [
        post(red, "builds/1", jpeg(1)),
        post(red, "builds/0", b"text"),
        post(red, "builds/0", jpeg(1)),
    ]
    assert (statuses, Artwork.objects.get().seat) == ([403, 422, 204], 0)


def test_a_build_may_be_a_heic_photo(table):
    _, red, *_ = table("pictures")
    assert post(red, "builds/0", (SAMPLES / "sideways.heic").read_bytes()) == 204
    assert Artwork.objects.get().seat == 0


def test_pictures_outlive_their_deck_and_travel_in_an_export(table, start, group, owner, bring):  # noqa: F811
    host, red, *_ = table("pictures", own_deck(16), rounds=1)
    post(red, "builds/0", jpeg(1))
    host.play("reveal", stage=9)
    host.play("close")
    drawn = start("pictomania", without_box=True, deck=str(WordDeck.objects.first().uuid), rounds=1)
    drawn.get()
    post(Sheet(red.client, drawn.session), "ink", [LINE, ["line", 2, 0, [5, 5]], ["hide", [2]]])
    drawn.play("reveal", stage=9)
    drawn.play("close")
    PictureDeck.objects.all().delete()
    discard_unused_images()
    assert red.client.get(at(red, "pictures/A1-small")).status_code == 200

    bring(FORMATS["json"](group), into="Copy")
    recap = owner.get(f"/nights/{Group.objects.get(name='Copy').nights.get().uuid}/recap/")
    (session, (build,)), (_, (drawing,)) = recap.context["gallery"]
    true_picture = f"{session.get_absolute_url()}{build.artwork.deal}/pictures/{build.subject}/"
    for url in (build.artwork.get_absolute_url(), true_picture):
        assert Image.open(io.BytesIO(owner.get(url).content)).size == (40, 30)
    assert owner.get(drawing.artwork.get_absolute_url()).text.count("<path") == 1


def test_set_up_picks_a_deck_and_refuses_a_small_one(starter_decks, group, owner):
    url, form = (
        f"/groups/{group.uuid}/new/pixmix/",
        {"without_box": "on", "rounds": 2, "seconds": 30},
    )
    assert "OpenMoji" in owner.post(url, form).context["summary"]
    assert "needs 24 pictures with a name, and there are 3" in text(
        owner.post(url, {**form, "deck": own_deck(3).uuid})
    )


def test_undo_loses_no_drawing(table):
    host = table("pictomania")[0]
    host.play("reveal", stage=9)
    host.play("close")
    dealt = host.state.rounds[1].detail
    host.play("undo")
    host.play("close")
    assert host.state.rounds[1].detail == dealt


def test_a_change_of_seats_keeps_the_grid_and_puts_the_old_deal_aside(table, group):
    host, red, *_ = table("pictures", rounds=1)
    grid = host.state.rounds[0].detail.grid
    post(red, "builds/0", jpeg(1))
    places = [starting.Place(group.player_named(name), "red") for name in NAMES[:4]]
    reseating.reseat(host.session, places, journal.Ticket("key", "page", host.seen))
    assert red.send("guess", seat=0, builder=1, photo="A1").status_code == 409
    assert (host.state.rounds[0].detail.grid, "Who was right" in text(host.get())) == (grid, False)
    host.play("reveal", stage=9)
    host.play("close")
    exported = json.loads(FORMATS["json"](group))["nights"][0]["sessions"][0]["artworks"]
    assert [each["deal"] for each in exported] == [Artwork.objects.get().deal]
    ((_, (build,)),) = artworks.gallery([host.session])
    true_picture = f"{host.url}{build.artwork.deal}/pictures/{build.subject}/"
    assert red.client.get(true_picture).status_code == 200
    for _ in ("close", "reveal", "lineup"):
        host.play("undo")
    assert Artwork.objects.get().deal == host.state.rounds[0].detail.deal


def test_both_phones_of_a_shared_seat_answer(table, guest, group):
    host, red, *_ = table("pixmix")
    partner = Sheet(guest("Pink"), host.session)
    host.session.seats.filter(index=0).update(partner=group.player_named("Pink"))
    host.play("start", turn=0)
    red.play("draft", seat=0, turn=0, **{"line-0": "one", "line-1": "two"})
    typed = partner.play(
        "draft", seat=0, turn=0, by_partner=True, **{"line-0": "three", "line-3": "One"}
    )
    assert ('value="three"' in typed.text, 'value="two"' in typed.text) == (True, False)
    host.play("end_turn", turn=0)
    assert host.state.rounds[0].detail.envelopes[2].answers[0] == ("One", "three", "two")


def test_again_with_a_retired_deck_leads_to_the_set_up(table, owner):
    host = table("pixmix")[0]
    PictureDeck.objects.update(retired=True)
    assert owner.post(f"{host.url}again/", {"new_id": uuid4()}).url.endswith("/new/pixmix/")


def test_the_reveal_shows_the_word_that_was_tapped(table):
    host, red, *_ = table("pictomania")
    detail = host.state.rounds[0].detail
    other, number = detail.symbols[0], detail.numbers[1]
    red.play("guess", seat=0, drawer=1, number=number, symbol=other)
    assert host.state.view(1).rounds[0].detail.pile(1)[0].symbol is None
    page = text(host.play("reveal", stage=3))
    assert f"Red{detail.cards[other - 1].words[number - 1]}{number} +2" in page
    assert "only the number counts" in page


def test_a_seat_without_a_phone_scores_nothing_and_holds_nobody_up(table, tonight):
    host = table("pixmix", rounds=1)[0]
    tonight.phones.filter(player__name="Green").delete()
    for turn in range(3):
        host.play("start", turn=turn)
        host.play("end_turn", turn=turn)
    host.play("close")
    assert [score for score, *_ in host.results()] == [0, 0, 0]
