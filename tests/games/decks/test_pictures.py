import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image as Drawing

from config.common.files.limits import BadFileError
from config.common.files.photos import read_photo
from games.decks.files.reading import Source
from games.decks.models import Image, Picture, PictureDeck
from games.decks.shelves import PictureShelf
from tests.support.cast import text
from tests.support.costly import SAMPLES

from .test_admin import act, url

ORIENTATION, CAMERA = 0x0112, 0x0110


def photo(colour="red", size=(3000, 2000)):
    exif, file = Drawing.Exif(), io.BytesIO()
    exif.update({ORIENTATION: 6, CAMERA: "Secret camera"})
    Drawing.new("RGB", size, colour).save(file, "JPEG", exif=exif, comment="Secret place")
    return file.getvalue()


def upload(client, deck, **files):
    photos = [SimpleUploadedFile(f"{name}.jpg", content) for name, content in files.items()]
    return client.post(url(PictureDeck, "add-photos", deck.pk), {"photos": photos}, follow=True)


def test_a_photo_is_turned_upright_resized_and_stripped():
    stored = read_photo(photo())
    assert Drawing.open(io.BytesIO(stored.full)).size == (853, 1280)
    assert Drawing.open(io.BytesIO(stored.thumbnail)).size == (160, 240)
    assert b"Secret" not in stored.full + stored.thumbnail


def test_an_image_bomb_is_refused():
    file = io.BytesIO()
    Drawing.new("1", (9000, 9000)).save(file, "PNG")
    with pytest.raises(BadFileError, match="64 megapixels"):
        read_photo(file.getvalue())


def test_many_photos_are_added_at_once_or_not_at_all(editor):
    deck = PictureDeck.objects.create(name="Holiday")
    assert "cut.jpg: This is not a whole" in text(
        upload(editor, deck, a=photo(), cut=photo()[:900])
    )
    assert not Image.objects.exists()
    page = upload(editor, deck, old_mill=photo(), IMG_2041=photo("blue"), again=photo())
    assert page.text.count('class="thumbnail"') == 2
    assert list(map(str, Picture.objects.all())) == ["old mill", "A picture without a name"]
    act(editor, PictureDeck, "delete_selected", [deck], post="yes")
    assert not Image.objects.exists()


def test_a_heic_photo_is_offered_and_added(editor):
    deck = PictureDeck.objects.create(name="Holiday")
    address = url(PictureDeck, "add-photos", deck.pk)
    assert "image/heic" in editor.get(address).text
    file = SimpleUploadedFile("old_mill.HEIC", (SAMPLES / "sideways.heic").read_bytes())
    editor.post(address, {"photos": [file]})
    assert list(map(str, Picture.objects.all())) == ["old mill"]


def test_a_groups_photos_are_served_to_that_group_only(
    owner, cohost, stranger, editor, client, group
):
    deck = PictureDeck.objects.create(name="Family album", group=group)
    upload(owner, deck, granny=photo())
    picture = Picture.objects.get()
    answers = [
        who.get(picture.image_url()).status_code for who in (cohost, stranger, editor, client)
    ]
    assert answers == [200, 404, 404, 302]
    for page in (url(Picture, "changelist"), url(Picture, "add"), url(PictureDeck, "changelist")):
        assert "Family album" not in editor.get(page).text
    assert editor.get(url(PictureDeck, "export", deck.pk, "zip")).status_code == 404

    public = PictureDeck.objects.create(name="Everybody's")
    act(owner, PictureDeck, "merge", [deck, public], into=public.pk)
    assert not public.pictures.exists()


@pytest.mark.parametrize("form", ["csv", "xlsx", "zip"])
def test_a_picture_deck_round_trips(editor, form):
    first, second = (PictureDeck.objects.create(name=name, language="en") for name in "ab")
    shelf = PictureShelf(first)
    shelf.add(shelf.read(Source(b"palm, tree, palm tree\n=key\nPALM", language="en")).entries)
    upload(editor, first, kite=photo(size=(40, 30)))
    first.pictures.first().names.create(language="de", name="Palme", synonyms=["Baum"])

    exported = editor.get(url(PictureDeck, "export", first.pk, form)).content
    if form == "zip":
        upload(editor, second, whole=exported)
    else:
        PictureShelf(second).add(shelf.read(Source(exported)).entries)
    copied = PictureShelf(second).entries()
    assert [entry.names for entry in copied] == [entry.names for entry in shelf.entries()]
    assert [bool(entry.photo) for entry in copied] == [False, False, form == "zip"]


def test_names_and_synonyms_are_edited_per_language(editor):
    deck = PictureDeck.objects.create(name="Box")
    rows = {"names-TOTAL_FORMS": 1, "names-INITIAL_FORMS": 0, "names-0-language": "PL"}
    name = {"names-0-name": "Łódź", "names-0-synonyms": "łódka, statek"}
    editor.post(url(Picture, "add"), {"deck": deck.pk, **rows, **name})
    assert PictureShelf(deck).entries()[0].names == [("pl", "Łódź", ["łódka", "statek"])]
    assert "Łódź" in text(editor.get(url(Picture, "changelist"), {"q": "ŁÓDKA"}))
