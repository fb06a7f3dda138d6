"""Three phones that draw on their screens."""

from playwright.sync_api import expect

from tests.support.driving import wait_until_shown
from tests.support.party import Guest, Party
from tests.support.server import eventually

NAMES = ("Red", "Blue", "Green")
INK = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
  .data.reduce((sum, value, n) => sum + (n % 4 === 3 && value > 0), 0)"""


class Artist(Guest):
    def touch(self, kind, *point):
        self.fingers = getattr(self, "fingers", None) or self.context.new_cdp_session(self.page)
        paper = self.find("#paper canvas")
        if kind == "touchStart":
            wait_until_shown(paper)
        box = paper.bounding_box()
        spots = [
            {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in point
        ]
        self.fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": spots})

    def draw(self, first, *rest, lift=True):
        self.touch("touchStart", first)
        for point in rest:
            self.touch("touchMove", point)
        if lift:
            self.touch("touchEnd")

    def guess_word(self, drawer, word):
        self.tap(f"#guess-{drawer} input")
        self.tap(
            self.find("#guessing .word-card button")
            .filter(has=self.page.get_by_text(word, exact=True))
            .first
        )
        expect(self.find(f"#guess-{drawer} .guessed")).to_be_visible()
        expect(self.find("#paper")).to_be_visible()


def wait_for_ink(device, selector, condition):
    canvas = device.find(selector)
    eventually(lambda: canvas.evaluate(f"canvas => ({INK})(canvas) {condition}"))
    return canvas.evaluate(INK)


def seat_artists(host, device):
    party = Party(host, device)
    phones = party.guests(*NAMES, kind=Artist)

    def start(game, **house_rules):
        host.choose(game)
        host.seat(*NAMES)
        host.tap(host.page.get_by_label("Play without the box"))
        host.sees("Without the box", "#more-rules")
        host.begin(game, **house_rules)
        return phones

    party.start = start
    return party
