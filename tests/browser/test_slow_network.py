import re
import time

import pytest
from playwright.sync_api import expect

from tests.support.server import eventually
from tests.support.studio import NAMES, wait_for_ink

pytestmark = pytest.mark.phones
PAINTED = "performance.getEntriesByType('paint').length > 0"
IGNORE_BLOCKING = """new MutationObserver(() => {
  for (const script of document.querySelectorAll("[blocking]")) script.removeAttribute("blocking");
}).observe(document, { childList: true, subtree: true })"""


def assert_blank_until_it_has(script, device, url):
    page, held = device.context.new_page(), []
    page.route(f"**/js/{script}", lambda route: held.append(route))
    page.goto(url, wait_until="commit")
    expect(page.locator("footer")).to_be_attached()
    eventually(lambda: page.evaluate("document.readyState") == "interactive" and held)
    time.sleep(1.5)
    assert not page.evaluate(PAINTED), script
    held[0].continue_()
    eventually(lambda: page.evaluate(PAINTED))
    page.close()


def reload_without_waiting_for_scripts(device):
    """As Firefox does. Returns the requests for the sheet's script, which are held back."""
    page, held = device.page, []
    page.add_init_script(IGNORE_BLOCKING)
    page.route("**/js/sheet.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    eventually(lambda: page.evaluate(PAINTED) and held)
    return held


def test_taps_made_before_the_scripts_arrive_are_saved(host):
    host.start("Pictures", *NAMES)
    held = reload_without_waiting_for_scripts(host)
    for builder in (0, 2):
        host.find(f"#builder-{builder} [value='1']").check()
    held[0].continue_()
    host.sees("+2", "#total-1")


def test_the_paper_comes_with_the_pen(table):
    red, blue, _green = table.start("Pictomania")
    red.is_in_round(1)
    held = reload_without_waiting_for_scripts(red)
    expect(red.find("#my-word")).to_be_visible()
    expect(red.find("#paper")).to_be_hidden()
    held[0].continue_()
    expect(red.find("#paper")).to_be_visible()
    red.draw((0.1, 0.1), (0.9, 0.9))
    wait_for_ink(blue, "#guess-0 canvas", "> 300")


def test_no_page_shows_controls_that_do_not_work_yet(table):
    host = table.host
    assert_blank_until_it_has("live.js", host, table.phones_page)
    host.open("/")
    assert_blank_until_it_has("morph.js", host, host.page.url)
    host.press("Any other game")
    host.page.get_by_label("Name").fill("Rummy")
    host.press("Add the game")
    host.sees("Save the result")
    assert_blank_until_it_has("result-rows.js", host, host.page.url)
    red = table.start("Pictomania")[0]
    red.is_in_round(1)
    assert_blank_until_it_has("drawing/strokes.js", red, red.page.url)


def test_drawings_arrive_although_one_request_for_them_hangs(table):
    red, blue, _green = table.start("Pictomania")
    red.draw((0.1, 0.1), (0.9, 0.9))
    wait_for_ink(blue, "#guess-0 canvas", "> 300")
    blue.page.route(re.compile(r"/ink/\?"), lambda route: None, times=1)
    blue.page.reload()
    assert wait_for_ink(blue, "#guess-0 canvas", "> 300")


def test_a_phone_may_keep_every_script_and_style_for_good(table):
    red = table.start("Pictomania")[0]
    red.is_in_round(1)
    red.page.wait_for_load_state()
    answers = []
    red.page.on("response", lambda answer: answers.append(answer))
    red.page.reload()
    files = [each for each in answers if each.request.resource_type in ("script", "stylesheet")]
    assert len(files) > 25
    assert [each.url for each in files if "immutable" not in each.headers["cache-control"]] == []
