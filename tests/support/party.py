"""Several phones at one night, each with a browser context of its own."""

import re

from playwright.sync_api import expect

from tests.support.client import Browser
from tests.support.driving import Device, Host


class Guest(Host):
    """A guest can do what a host does on a sheet, once made its scorekeeper."""

    def join(self, code, name):
        self.open("/join/")
        self.page.get_by_label("The code").fill(code.lower())
        self.press("Join")
        self.sees("Who are you?")
        if self.control(name).count():
            self.press(name)
        else:
            self.page.get_by_label("New here?").fill(name)
            self.press("Join")
        expect(self.find("#me, #sheet")).to_be_visible()
        return self

    def is_in_round(self, number):
        expect(self.find("#round-heading")).to_have_text(re.compile(rf"Round {number}\b"))

    def note_pictures(self, *coordinates):
        for coordinate in coordinates:
            self.pick(coordinate, ".step[open]")

    def record(self, number):
        self.pick(str(number), "#my-number")
        expect(self.find("#my-number")).not_to_have_attribute("open", "")

    def guess(self, drawer, number, *, wait=True):
        self.tap(f"#guess-{drawer} summary")
        self.press(str(number), f"#guess-{drawer}")
        if wait:
            expect(self.find(f"#guess-{drawer} .settled")).to_be_visible()

    def done(self):
        self.tap("#done")
        expect(self.find("#done")).to_have_count(0)

    def write(self, *answers):
        for field, answer in zip(range(6), answers, strict=False):
            self.find(f"#line-{field}").fill(answer)


class Party:
    def __init__(self, host, device):
        self.host, self.device = host, device
        host.tap(host.page.get_by_role("button", name="Let phones join"))
        self.code = host.find("#join-code").inner_text()
        self.link = host.find("#joining a.button").get_attribute("href")
        self.phones_page = host.page.url

    def guests(self, *names, kind=Guest):
        """`Guest.join` goes through the pages for joining; this only posts what they would."""
        joined = [Browser(self.host.server) for _ in names]
        for browser, name in zip(joined, names, strict=True):
            browser.get(self.link)
            assert browser.post(self.link, name=name) == 200
        return [self.device(kind).take_over(browser) for browser in joined]

    def television(self):
        wide = {"viewport": {"width": 1280, "height": 720}, "is_mobile": False}
        screen = self.device(Device, **wide)
        screen.open("/tv")
        screen.page.get_by_label("The code").fill(self.code)
        screen.press("Open")
        expect(screen.find(".screen")).to_be_visible()
        return screen

    def manage(self, name, action):
        self.host.page.goto(self.phones_page)
        label = re.compile(rf"^\s*{name}\b")
        self.host.tap(self.host.find(".guest summary").get_by_text(label).last)
        self.host.press(action, ".guest[open]")
        expect(self.host.find(".guest[open]")).to_have_count(0)


def reveal_all(keeper):
    """Step through the reveal, up to the button that finishes the round."""
    button = keeper.find("#reveal, #finish")
    while button.get_attribute("id") == "reveal":
        label = button.inner_text()
        keeper.tap(button)
        expect(button).not_to_have_text(label)
