import io
import json
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.databases import query
from tests.support.party import reveal_all
from tests.support.studio import wait_for_ink

pytestmark = [pytest.mark.phones, pytest.mark.nobox]


def test_a_stroke_shows_elsewhere_before_the_finger_lifts_and_survives_anything(table):
    screen = table.television()
    red, blue, _green = table.start("Pictomania")
    blue.tap("#guess-2 input")
    fetched = []
    blue.page.on("request", lambda request: fetched.append(request.url))
    red.draw((0.2, 0.9), (0.3, 0.5), (0.5, 0.1), lift=False)
    half = wait_for_ink(blue, "#guess-0 canvas", "> 300")
    wait_for_ink(screen, "#easel-0 canvas", "> 300")
    red.touch("touchMove", (0.9, 0.9))
    wait_for_ink(blue, "#guess-0 canvas", f"> {half + 300}")
    red.touch("touchEnd")
    assert red.page.evaluate("scrollY") == 0
    red.tap("#guess-1 input")
    red.press("Back to my drawing")
    assert [url for url in fetched if re.search(r"/games/[^/]+/(\?|$)", url)] == []

    whole = wait_for_ink(red, "#paper canvas", "> 0")
    red.press("Clear the drawing")
    wait_for_ink(blue, "#guess-0 canvas", "=== 0")
    red.press("Undo the last stroke")
    wait_for_ink(red, "#paper canvas", f"=== {whole}")
    red.page.route("**/ink/", lambda route: route.abort())
    red.draw((0.1, 0.1), (0.9, 0.1))
    more = wait_for_ink(red, "#paper canvas", f"> {whole}")
    red.page.reload()
    red.page.unroute("**/ink/")
    wait_for_ink(red, "#paper canvas", f"=== {more}")
    wait_for_ink(screen, "#easel-0 canvas", f"> {more * 0.24}")
    expect(blue.find("#closer-2 canvas")).to_be_visible()


def test_a_whole_game_of_pictomania(table):
    host, phones = table.host, table.start("Pictomania", rounds=2)
    red, blue, green = phones
    for number in (1, 2):
        words = []
        for seat, phone in enumerate(phones):
            phone.is_in_round(number)
            phone.draw((0.1, 0.1 * number), (0.5, 0.3 * seat), (0.9, 0.9))
            words.append(phone.find("#my-word summary bdi").inner_text())
            assert phone.fits()
        red.guess_word(1, words[1])
        blue.guess_word(0, words[0])
        green.guess_word(0, words[0])
        red.done()
        expect(red.find("#paper")).to_have_count(0)
        blue.done()
        host.sees("Pencils down")
        reveal_all(host)
        wait_for_ink(green, "#pile-0 canvas", "> 300")
        host.finish_round(number)
    green.sees_ranking(("Red", 8), ("Blue", 4), ("Green", -4))

    host.press("Gallery")
    expect(host.find(".gallery li")).to_have_count(6)
    host.sees(words[2], "#gallery")
    host.tap(host.find(".gallery summary").first)
    host.press("Remove for good", ".gallery details[open]")
    expect(host.find(".gallery li")).to_have_count(5)


def envelopes(server):
    """Only the database knows them before the reveal."""
    ((data,),) = query(server.data, "SELECT data FROM games_move WHERE kind = 'lay_out'")
    return json.loads(data)["envelopes"]


def test_a_whole_game_of_pix_mix(table, server):
    host, phones = table.host, table.start("Pix Mix", rounds=1)
    host.sees("Who holds which envelope")
    stacks, received = envelopes(server), []
    phones[0].page.on("response", lambda response: received.append(response))
    for turn in range(3):
        for phone in phones:
            phone.press("I am ready")
        for seat, (phone, language) in enumerate(zip(phones, ("en", "de", "pl"), strict=True)):
            tangle = phone.find("#tangle img")
            expect(tangle).to_have_js_property("complete", True)
            assert tangle.evaluate("image => image.naturalWidth") > 500
            expect(tangle).to_be_visible()
            assert phone.find("#line-5").bounding_box()["y"] < 400
            stack = stacks[(seat - 1 - turn) % 3]
            with phone.page.expect_response(lambda r: "line-3=zzz" in (r.request.post_data or "")):
                phone.write(
                    *[layer["names"][language][-1] for layer in stack[:seat]],
                    *[""] * (3 - seat),
                    "zzz",
                )
        host.press("End this turn now")
    phones[0].sees("Time to open the envelopes")
    sent = " ".join(
        r.url + (r.text() if "html" in r.headers.get("content-type", "") else "") for r in received
    )
    for layer in (layer for stack in stacks for layer in stack):
        assert f">{layer['name']}<" not in sent
        assert not re.search(rf"\b{layer['picture']}\b[./\"]", sent)
    reveal_all(host)
    expect(phones[0].find("#official-3 bdi")).to_have_text([layer["name"] for layer in stacks[2]])
    host.finish_round(1)
    phones[0].sees_ranking(("Green", 6), ("Blue", 3), ("Red", 0))


def test_a_whole_game_of_pictures(table):
    host, phones = table.host, table.start("Pictures", rounds=2)
    red = phones[0]
    build = io.BytesIO()
    Image.new("RGB", (400, 300), "teal").save(build, "JPEG")
    for number in (1, 2):
        for phone in phones:
            phone.is_in_round(number)
        photos = [phone.find("#my-photo output").inner_text() for phone in phones]
        file = {"name": "build.jpg", "mimeType": "image/jpeg", "buffer": build.getvalue()}
        red.find(".camera input").set_input_files(file)
        red.sees("Take another photo")
        for seat, phone in enumerate(phones):
            if seat:
                phone.tap("#guess-0 summary")
                expect(phone.find("#guess-0 .build img")).to_have_js_property("naturalWidth", 400)
                phone.note_pictures(photos[0])
            phone.press("Lock my guesses")
        reveal_all(host)
        expect(red.find("#builder-0 .side-by-side img")).to_have_count(2)
        red.tap("#photo-0")
        expect(red.find("#enlarged img")).to_have_js_property("naturalWidth", 720)
        red.press("Close")
        host.finish_round(number)
    red.sees_ranking(("Red", 4), ("Blue", 2), ("Green", 2))
    red.press("Gallery")
    expect(red.find(".gallery li")).to_have_count(2)
