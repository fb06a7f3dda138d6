"""Chromium, made to behave like an iPhone or a television. See also `scripts/browsers`."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.party import Party
from tests.support.server import ROOT, eventually

pytestmark = pytest.mark.phones
NAMES = ("Red", "Blue", "Green")
BELL = [1319, 1047, 1568]

# Playwright's own calls count as taps, so Chromium alone would let any sound play.
SOUND_ONLY_AFTER_A_TAP = """
window.heard = [];
navigator.audioSession = {type: "auto"};
window.AudioContext = class extends AudioContext {
  get state() { return this.tapped ? super.state : "suspended"; }
  async resume() {
    if (!["click", "touchend", "keydown"].includes(window.event?.type)) return;
    this.tapped = true;
    await super.resume();
    this.dispatchEvent(new Event("statechange"));
  }
};
OscillatorNode.prototype.start = function () {
  if (this.context.state === "running") heard.push(this.frequency.value);
};
OscillatorNode.prototype.stop = () => {};
"""
# As over HTTPS.
WAKE_LOCK = """
window.locks = new Set();
navigator.wakeLock = {
  async request() {
    const lock = new EventTarget();
    lock.release = () => locks.delete(lock) && lock.dispatchEvent(new Event("release"));
    locks.add(lock);
    return lock;
  },
};
"""
CLICKS_AS_ON_AN_IPHONE = """
addEventListener("click", (event) => {
  Object.defineProperties(event, {pointerType: {value: "mouse"}, detail: {value: 1}});
}, true);
"""
OLD_IPHONE = """
delete HTMLFormElement.prototype.requestSubmit;
delete SubmitEvent.prototype.submitter;
delete AbortSignal.timeout;
"""


@pytest.fixture
def party(host, device):
    return Party(host, device)


def pretend(device, script):
    device.context.add_init_script(script)
    device.page.reload()


def comes_to(device, expression, value):
    eventually(lambda: device.page.evaluate(expression) == value)


def test_the_bell_rings_on_a_phone_that_only_said_it_was_ready(party):
    (red,) = party.guests("Red")
    party.host.start("Pix Mix", *NAMES, seconds=6)
    party.host.tab("Phones")
    red.is_in_round(1)
    pretend(red, SOUND_ONLY_AFTER_A_TAP)
    assert red.page.evaluate("navigator.audioSession.type") == "auto"
    red.press("I am ready")
    comes_to(red, "heard.slice(-3)", BELL)
    assert red.page.evaluate("navigator.audioSession.type") == "playback"


def test_a_game_without_a_timer_leaves_an_iphones_music_alone(host):
    host.start("Pictures", *NAMES)
    pretend(host, SOUND_ONLY_AFTER_A_TAP)
    host.finish_round(1)
    assert host.page.evaluate("navigator.audioSession.type") == "auto"


def test_the_table_screen_offers_sound_until_a_key_is_pressed(party):
    screen = party.television()
    pretend(screen, SOUND_ONLY_AFTER_A_TAP)
    offer = screen.control("Turn on the timer’s sound")
    expect(offer).to_be_visible()
    party.host.start("Pictures", *NAMES)
    screen.sees("Round 1")
    expect(offer).to_be_hidden()
    party.host.start("Pix Mix", *NAMES, seconds=6)
    expect(offer).to_be_visible()
    offer.press("Enter")
    expect(offer).to_be_hidden()
    assert screen.page.evaluate("heard") == [880]
    party.host.tap("#run")
    comes_to(screen, "heard.slice(-3)", BELL)


def test_a_phone_stays_awake_while_its_timer_runs(host):
    host.start("Pix Mix", *NAMES, seconds=600)
    pretend(host, WAKE_LOCK)
    assert host.page.evaluate("locks.size") == 0
    for button, held in (("Start turn 1", 1), ("Pause", 0), ("Resume", 1)):
        host.press(button)
        comes_to(host, "locks.size", held)


def test_the_table_screen_stays_awake_also_after_it_was_hidden(party):
    screen = party.television()
    pretend(screen, WAKE_LOCK)
    comes_to(screen, "locks.size", 1)
    screen.page.evaluate("locks.forEach((lock) => lock.release())")
    screen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    comes_to(screen, "locks.size", 1)


def test_a_double_tap_counts_once_on_an_iphone(host):
    host.start("Pictures", *NAMES)
    pretend(host, CLICKS_AS_ON_AN_IPHONE)
    host.context.clock.set_fixed_time(1000)
    box = host.find("#builder-0 input").first.bounding_box()
    for _ in range(2):
        host.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    host.finish_round(1)
    host.sees_totals(1, 1, 0)


def test_a_tap_that_a_label_passes_on_is_no_double_tap(host):
    host.start("Pictures", *NAMES)
    pretend(host, CLICKS_AS_ON_AN_IPHONE)
    field = host.find("#builder-0 input").first
    # An iPhone moves a tap to the nearest target, which may be the label around the field.
    field.evaluate("field => field.style.pointerEvents = 'none'")
    box = field.bounding_box()
    host.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    host.sees("+1", "#total-0")


def test_a_game_is_seated_and_scored_without_what_old_iphones_lack(host):
    pretend(host, OLD_IPHONE)
    host.start("Pictures", *NAMES, rounds=1)
    host.tab("Points")
    host.enter_points(1, 3, 2)
    host.finish_round(1)
    host.sees_ranking(("Blue", 3), ("Green", 2), ("Red", 1))


def test_a_television_loads_neither_htmx_nor_the_phones_files(party):
    screen, loaded = party.television(), []
    screen.page.on("request", lambda request: loaded.append(request.url))
    screen.page.reload()
    screen.open("/tv/")
    assert any(url.endswith("/js/screen.js") for url in loaded)
    assert [url for url in loaded if re.search(r"htmx|outbox|/site\.js|/base\.css", url)] == []


def test_a_table_screen_whose_script_cannot_run_says_so(party):
    screen = party.television()
    expect(screen.find("#too-old")).to_have_count(0)
    newer = {"body": "a ???= 1", "content_type": "text/javascript"}
    screen.page.route("**/js/morph.js", lambda route: route.fulfill(**newer))
    screen.page.reload()
    expect(screen.page.get_by_text("its browser is too old")).to_be_visible()
    assert "Unexpected token" in screen.errors.pop()


def test_other_pages_say_so_where_their_styles_cannot_work(host):
    notice = host.page.get_by_text("This browser is too old")
    expect(notice).to_be_hidden()
    styles = (ROOT / "static/css/base.css").read_text().replace("selector(:has(", "selector(:new(")
    older = {"body": styles, "content_type": "text/css"}
    host.page.route("**/css/base.css", lambda route: route.fulfill(**older))
    host.page.reload()
    expect(notice).to_be_visible()
    host.press("On a television, open the table screen.")
    host.sees("Open the table screen", "h1")


def test_the_table_screen_catches_up_after_the_site_was_down(party, server):
    screen = party.television()
    screen.page.wait_for_load_state()
    server.kill()
    screen.sees("Offline", "#offline")
    server.start()
    party.host.start("Pictures", *NAMES)
    screen.sees_totals(0, 0, 0)
    expect(screen.find("#offline")).to_be_hidden()
