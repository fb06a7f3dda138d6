"""A phone in somebody's hand."""

import re
import time

from playwright.sync_api import expect

HOST = "tabletally.test"
PHONE = {
    "viewport": {"width": 360, "height": 740},
    "has_touch": True,
    "is_mobile": True,
    "timezone_id": "Europe/Warsaw",
    "reduced_motion": "reduce",
}
PASSWORD = "a long table"
DOUBLE_TAP_SECONDS = 0.72
TWO_FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
expect.set_options(timeout=20_000)


def wait_until_shown(target):
    """Playwright finds an element before the browser has drawn it, which no person does."""
    target.wait_for(state="attached")
    target.page.wait_for_load_state()
    target.page.evaluate(TWO_FRAMES)


class Device:
    def __init__(self, context, server):
        self.context, self.server = context, server
        self.errors = []
        self.taps = 0
        self.last_tap = (0, 0, 0)
        context.set_default_timeout(20_000)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("console", self.note_blocked)
        self.page = context.new_page()

    def note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append((message.location, message.text))

    def open(self, path):
        self.page.goto(f"http://{HOST}:{self.server.port}{path}")

    def take_over(self, browser):
        """Carry on where a `client.Browser` is, which gets there much sooner."""
        kept = {"domain": HOST, "path": "/", "sameSite": "Lax"}
        self.context.add_cookies(
            [
                {"name": c.name, "value": c.value, "httpOnly": "HttpOnly" in c._rest, **kept}
                for c in browser.cookies
            ]
        )
        self.open(browser.path)
        return self

    def find(self, selector):
        return self.page.locator(selector)

    def tap(self, target):
        """Like a person: two taps on one spot are either a double tap or well apart."""
        target = self.find(target) if isinstance(target, str) else target
        target.scroll_into_view_if_needed()
        self.page.wait_for_load_state()
        box = target.bounding_box()
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        last_x, last_y, at = self.last_tap
        if abs(x - last_x) < 20 and abs(y - last_y) < 20:
            time.sleep(max(0, at + DOUBLE_TAP_SECONDS - time.monotonic()))
        target.tap()
        self.last_tap = (x, y, time.monotonic())
        self.taps += 1

    def control(self, name, within="body"):
        scope = self.find(within)
        button = scope.get_by_role("button", name=name, exact=True)
        return button.or_(scope.get_by_role("link", name=name, exact=True))

    def press(self, name, within="body"):
        self.tap(self.control(name, within))

    def pick(self, label, within):
        self.tap(self.find(within).locator("label", has_text=label).locator("input"))

    def menu(self, label):
        self.tap(".menu summary")
        self.tap(self.find(".menu-items :is(a, button)").filter(has_text=label))

    def sees(self, text, within="body"):
        expect(self.find(within)).to_contain_text(text)

    def sees_totals(self, *totals):
        expect(self.find("#totals b")).to_have_text([spell(total) for total in totals])

    def sees_ranking(self, *rows):
        expect(self.find("#ranking bdi")).to_have_text([name for name, _ in rows])
        expect(self.find("#ranking .figure")).to_have_text([spell(total) for _, total in rows])

    def finish_round(self, number):
        self.tap("#finish")
        expect(self.find(f"#pad-{number}")).to_be_visible()

    def fits(self):
        width = self.page.viewport_size["width"]
        return self.page.evaluate("document.documentElement.scrollWidth") <= width


def spell(points):
    return str(points).replace("-", "−")


class Host(Device):
    def set_up(self):
        self.open(self.server.set_up_path)
        self.page.get_by_label("Name of your group").fill("Friday club")
        self.page.get_by_label("Your log-in name").fill("owner")
        self.page.get_by_label("Password", exact=True).fill(PASSWORD)
        self.press("Create my site")
        self.sees("Start a game")

    def choose(self, game):
        self.open("/")
        self.tap(self.find(".shelf a").filter(has_text=game))

    def seat(self, *names):
        """Exactly these players, in this order."""
        seated = self.find("#order bdi")
        expect(self.find("#seating")).to_be_visible()
        if seated.all_inner_texts() == list(names):
            return
        while count := seated.count():
            self.tap(self.find("#roster input:checked").first)
            expect(seated).to_have_count(count - 1)
        for count, name in enumerate(names, 1):
            self.page.get_by_label("Add somebody new").fill(name)
            self.page.keyboard.press("Enter")
            expect(seated).to_have_count(count)

    def start(self, game, *names, **house_rules):
        self.choose(game)
        self.seat(*names)
        self.begin(game, **house_rules)

    def begin(self, game, **house_rules):
        if house_rules:
            self.tap("#more-rules summary")
        for name, value in house_rules.items():
            self.find(f"[name={name}]").fill(str(value))
        self.press(f"Start {game}")
        self.page.wait_for_url(re.compile(r"/games/[^/]+/$"))

    def tab(self, label):
        self.press(label, "#ways")
        expect(self.find("#ways [aria-current]")).to_have_text(label)

    def enter_points(self, *points):
        for field, value in zip(self.find("#points input").all(), points, strict=True):
            field.fill(str(value))
