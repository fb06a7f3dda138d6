"""Entries, ink and photos that do not get through at once."""

import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.support.databases import query
from tests.support.party import Party
from tests.support.server import eventually
from tests.support.studio import NAMES, wait_for_ink

pytestmark = pytest.mark.phones


def fail_posts(page, status=None):
    """Gives the bodies of the posts, which get that status or no answer until `unroute_all`."""
    posts = []

    def answer(route):
        if route.request.method != "POST":
            return route.fallback()
        posts.append(route.request.post_data_buffer)
        return route.fulfill(status=status) if status else route.abort()

    page.route("**/games/**", answer)
    return posts


def reopen(phone):
    url, closed = phone.page.url, phone.page
    phone.page = phone.context.new_page()
    closed.close()
    phone.context.set_offline(False)
    phone.page.goto(url)


def test_a_failed_entry_is_kept_and_nothing_overtakes_it(host):
    host.start("Pictures", *NAMES)
    posts = fail_posts(host.page, 500)
    host.pick("Blue", "#builder-0")
    host.sees("Blue", "#unsent")
    host.pick("Green", "#builder-0")
    host.tap("#finish")
    host.sees("Waiting to be sent: 3", "#offline")
    with host.page.expect_response(lambda answer: "following" in answer.url):
        host.page.evaluate("dispatchEvent(new Event('online'))")
    expect(host.find("#builder-0 :checked")).to_have_count(2)
    assert len(posts) == 1
    host.page.unroute_all()
    host.page.reload()
    host.press("Try again")
    host.sees_totals(2, 1, 1)

    fail_posts(host.page, 507)
    host.pick("Red", "#builder-1")
    host.sees("disk is full", "#unsent")
    host.press("Discard")
    expect(host.find("#builder-1 :checked")).to_have_count(0)
    expect(host.find("#unsent")).to_be_hidden()


def test_an_entry_for_a_deleted_game_waits_for_its_return(host, device):
    host.start("Pictures", *NAMES)
    other = device(type(host), storage_state=host.context.storage_state())
    other.page.goto(host.page.url)
    host.context.set_offline(True)
    host.pick("Blue", "#builder-0")
    other.menu("Delete")
    other.sees("Bring it back")
    host.context.set_offline(False)
    host.press("Bring it back")
    host.sees("was removed", "#unsent")
    host.press("Try again")
    host.sees("+1", "#total-0")


def test_two_tabs_keep_one_order_and_their_entries_outlive_them(host, server):
    host.start("Pictures", *NAMES)
    first, second = host.page, host.context.new_page()
    second.goto(first.url)
    host.context.set_offline(True)
    for page, name, builder in ((first, "Blue", 0), (second, "Red", 1), (first, "Red", 2)):
        host.page = page
        host.pick(name, f"#builder-{builder}")
    host.sees("Offline. Waiting to be sent: 3", "#offline")
    host.page = host.context.new_page()
    first.close()
    second.close()
    host.context.set_offline(False)
    host.open("/")
    # Neither tab had seen the other's entries, so the site may keep some for the scorekeeper.
    moves = "SELECT CAST(data AS text) FROM games_move ORDER BY number"
    eventually(lambda: len(query(server.data, moves)) == 3)
    assert re.findall(r'"builder": \D*(\d)', str(query(server.data, moves))) == ["0", "1", "2"]


def test_without_storage_a_page_stays_until_its_entries_are_through(host, device):
    red = Party(host, device).guests("Red")[0]
    host.start("Pictures", *NAMES)
    host.tab("Secret guesses")
    red.page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    fail_posts(red.page, 500)
    red.note_pictures("A1")
    red.sees("A1", "#unsent")
    old = red.page.url
    with red.page.expect_response(lambda answer: "hx-redirect" in answer.headers):
        host.start("Pictomania", *NAMES)
    red.page.unroute_all()
    assert red.page.url == old
    red.press("Try again")
    red.sees("Pictomania", "h1")
    assert query(red.server.data, "SELECT count(*) FROM games_move WHERE kind = 'photo'") == [(1,)]


def test_ink_outlives_its_tab_its_round_and_a_failure(table):
    red, blue, _green = table.start("Pictomania")
    red.is_in_round(1)
    posts = fail_posts(red.page, 500)
    red.draw((0.1, 0.1), (0.9, 0.1))
    red.sees("Strokes of your drawing", "#unsent")
    assert len(posts) == 1
    red.page.unroute_all()
    red.press("Try again")
    wait_for_ink(blue, "#guess-0 canvas", "> 300")
    expect(red.find("#unsent")).to_be_hidden()

    red.context.set_offline(True)
    red.draw((0.1, 0.9), (0.9, 0.9))
    red.sees("Waiting to be sent: 1", "#offline")
    table.host.menu("Abandon")
    expect(blue.find("#paper")).to_have_count(0)
    reopen(red)
    late = "SELECT marks FROM games_ink ORDER BY number DESC LIMIT 1"
    eventually(lambda: "900, 900" in str(query(red.server.data, late)))


def test_a_photo_taken_offline_arrives_after_its_game(table, server):
    host, red = table.host, table.start("Pictures", rounds=1)[0]
    red.is_in_round(1)
    build = io.BytesIO()
    Image.new("RGB", (400, 300), "teal").save(build, "JPEG")
    red.context.set_offline(True)
    file = {"name": "build.jpg", "mimeType": "image/jpeg", "buffer": build.getvalue()}
    red.find(".camera input").set_input_files(file)
    expect(red.find("[data-photo-waits]")).to_be_visible()
    host.menu("Abandon")
    expect(host.find("#round-heading")).to_have_count(0)
    reopen(red)
    eventually(lambda: query(server.data, "SELECT 1 FROM games_artwork WHERE photo IS NOT NULL"))


def test_text_is_sent_although_its_form_goes_before_it_is_saved(table):
    host, red = table.host, table.start("Pix Mix", rounds=1)[0]
    host.tap("#run")
    expect(red.find("#line-0")).to_be_visible()
    seen = red.find("#sheet").get_attribute("data-version")
    # The pause before a save never ends, so the update is sure to come first.
    red.page.evaluate(
        "() => { const wait = setTimeout; setTimeout = (f, ms) => ms === 350 ? 0 : wait(f, ms) }"
    )
    red.write("lighthouse")
    with red.page.expect_request(lambda r: "line-0=lighthouse" in (r.post_data or "")) as sent:
        host.press("End this turn now")
    assert re.search(rf"turn=0\b.*seen={seen}$", sent.value.post_data)


def test_the_banner_covers_nothing(table):
    screen, red = table.television(), table.start("Pix Mix", rounds=1)[0]
    table.host.tap("#run")
    red.page.set_viewport_size({"width": 360, "height": 400})
    for device in (red, screen):
        expect(device.find("#timer[data-running]")).to_be_visible()
        device.context.set_offline(True)
        expect(device.find("#offline")).to_be_visible()
        banner, sheet = (device.find(each).bounding_box() for each in ("#offline", "#sheet"))
        assert banner["y"] + banner["height"] <= sheet["y"]
    assert sheet["y"] + sheet["height"] == pytest.approx(720, abs=1)


def test_an_error_page_gives_back_what_was_typed(host):
    host.press("Any other game")
    host.page.get_by_label("Name").fill("Rummy <b>")
    host.context.clear_cookies(name="csrftoken")
    host.press("Add the game")
    host.sees("Nothing was saved")
    expect(host.find("#unsaved li")).to_have_text(["NameRummy <b>"])
