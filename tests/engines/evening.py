"""One round of each game, kept on a phone whose owner plays too, and shown on table screens."""

from collections.abc import Sequence
from pathlib import Path

from tests.support.cast import PASSWORD
from tests.support.server import Server

from .guests import Guest
from .webdriver import Driven
from .window import Window

GAMES = ("pictomania", "pictures", "pixmix")
GUESTS = ("Blue", "Green", "Łucja", "Maximiliane Wolkenstein")
ANSWERS = ("anchor", "elephant", "key", "umbrella", "bicycle", "snail")
PHONE, WIDE = (360, 740), (1280, 720)
HOUSE = [(-90, 90), (-90, -20), (0, -100), (90, -20), (90, 90), (-90, 90)]
INKED = """document.querySelector(arguments[0]).getContext("2d")
  .getImageData(0, 0, 500, 500).data.some((value) => value)"""
LISTEN_FOR_BELL = """const start = AudioScheduledSourceNode.prototype.start;
window.bell = false;
OscillatorNode.prototype.start = function (at) {
  if (this.frequency.value > 1000 && this.context.state === "running") window.bell = true;
  start.call(this, at);
};"""


class Evening:
    def __init__(
        self, server: Server, phone: Driven, screens: Sequence[Window], folder: Path
    ) -> None:
        self.server, self.phone, self.screens, self.folder = server, phone, screens, folder
        self.joined: dict[str, Guest] = {}
        self.guests: list[Guest] = []
        self.faults: list[str] = []
        self.scenes = 0

    def play(self, games: Sequence[str]) -> None:
        self.arrive()
        for game in games:
            for without_box in (True, False):
                getattr(self, game)(without_box)
        self.look_back()

    def scene(self, name: str, *windows: Window) -> None:
        self.scenes += 1
        for window in windows or (self.phone, *self.screens):
            file = self.folder / f"{self.scenes:02}-{name}-{window.name}.png"
            self.faults += window.inspect(file)

    def on_screens(self, selector: str, text: str = "") -> None:
        for screen in self.screens:
            screen.shows(selector, text)

    def follow(self, selector: str) -> None:
        """Opens a link wherever it is, also in a closed menu."""
        link = self.phone.wait("document.querySelector(arguments[0]).pathname", selector)
        self.phone.open(link)

    def arrive(self) -> None:
        phone = self.phone
        phone.open(self.server.set_up_path)
        for name, text in (("name", "Friday club"), ("username", "owner"), ("password", PASSWORD)):
            phone.type(f"[name={name}]", text)
        self.scene("set-up", phone)
        phone.tap("main .primary")
        phone.shows(".shelf")
        self.scene("home", phone)
        phone.tap("form[action$='/phones/'] button")
        phone.shows("#join-code")
        self.scene("joining", phone)
        (code,) = phone.texts("#join-code")
        link = phone.run("return document.querySelector('#joining a.button').pathname")
        phone.open(link)
        phone.type("[name=name]", "Red")
        phone.tap(".add-name .primary")
        phone.shows("#me", "Red")
        self.joined = {name: Guest(self.server, link, name) for name in GUESTS}
        for screen in self.screens:
            screen.open("/tv/")
            screen.type("[name=code]", code)
            self.scene("code", screen)
            screen.tap("main .primary")
        self.on_screens("#waiting", GUESTS[-1])
        self.scene("waiting")

    def seat(self, guests: Sequence[str]) -> None:
        phone = self.phone
        phone.shows("#roster")
        roster, seated = phone.texts("#roster bdi"), phone.texts("#order bdi")
        for name in ("Red", *GUESTS):
            if (name in seated) != (name in ("Red", *guests)):
                phone.tap(f"#roster label:nth-child({roster.index(name) + 1}) input")
        phone.wait("document.querySelectorAll('#order li').length == arguments[0]", len(guests) + 1)
        self.guests = [self.joined[name] for name in guests]

    def start(self, slug: str, without_box: bool, **house_rules: int) -> None:
        phone = self.phone
        phone.open("/")
        self.follow(f".shelf a[href*='/{slug}/']")
        self.seat(GUESTS[1:] if slug == "pixmix" else GUESTS)
        if phone.run("return document.querySelector('[name=without_box]').checked") != without_box:
            phone.tap("[name=without_box]")
        phone.tap("#more-rules summary")
        for name, value in {"rounds": 1, **house_rules}.items():
            phone.type(f"[name={name}]", str(value))
        self.scene(f"{slug}-seats", phone)
        phone.tap("#start .primary")
        phone.shows("#sheet")

    def reveal(self, slug: str) -> None:
        """Steps through the reveal and finishes, and every screen must name the same result."""
        phone = self.phone
        phone.shows("#reveal, #finish")
        first = True
        while label := phone.texts("#reveal"):
            phone.tap("#reveal")
            phone.wait(
                "document.querySelector('#reveal, #finish').innerText.trim() != arguments[0]",
                *label,
            )
            spotlight = phone.wait("document.querySelector('.spotlight').id")
            self.on_screens(f"#{spotlight}.spotlight")
            if first or phone.texts("#finish"):
                self.scene(f"{slug}-reveal")
            first = False
        phone.tap("#finish")
        phone.shows("#ranking")
        self.on_screens("#ranking")
        for screen in self.screens:
            assert screen.texts("#ranking .figure") == phone.texts("#ranking .figure")
        self.scene(f"{slug}-result")

    def pictomania(self, without_box: bool) -> None:
        phone = self.phone
        self.start("pictomania", without_box)
        if without_box:
            phone.stroke("#paper canvas", HOUSE)
            for screen in self.screens:
                screen.wait(INKED, "#easel-0 canvas")
            self.scene("pictomania-drawing")
            phone.tap("#guess-1 input")
            phone.shows("#guessing")
            self.scene("pictomania-guessing", phone)
            phone.tap("#guessing .word-card button")
            phone.shows("#guess-1 .guessed")
        else:
            phone.tap("#my-number [value='1']")
            phone.tap("#guess-1 summary")
            phone.tap("#guess-1 button")
            phone.shows("#guess-1 .settled")
        for number, guest in enumerate(self.guests, 2):
            if not without_box:
                guest.enter("number", number=number)
            guest.enter("guess", drawer=0, number=1 if number != 3 else 7)
        phone.tap("#done")
        self.on_screens("#progress-0 .done")
        self.scene("pictomania-done")
        phone.tap("#hurry")
        self.reveal("pictomania")

    def pictures(self, without_box: bool) -> None:
        phone = self.phone
        self.start("pictures", without_box)
        if not without_box:
            phone.tap("#my-photo [value=A1]")
        for number, guest in enumerate(self.guests, 1):
            if not without_box:
                guest.enter("photo", photo=f"B{number}")
            for builder in {0, 1, 2, 3, 4} - {number}:
                guest.enter("guess", builder=builder, photo=f"A{1 + number % 2}")
            guest.enter("lock")
        if without_box:
            phone.tap("#guess-1 summary")
        phone.tap("#guess-1 [value=B1]")
        phone.shows("#guess-1 output", "B1")
        self.on_screens("#progress-4 .done")
        self.scene("pictures-guessing")
        phone.tap("#lock")
        self.on_screens(".overview")
        self.scene("pictures-guesses")
        self.reveal("pictures")

    def pixmix(self, without_box: bool) -> None:
        phone = self.phone
        self.start("pixmix", without_box, seconds=15)
        self.on_screens("#timer")
        self.scene("pixmix-ready")
        for screen in self.screens:
            if screen.texts("#sound-offer:not([hidden])"):
                screen.tap("#sound-offer")
        for window in (phone, *self.screens):
            window.run(LISTEN_FOR_BELL)
        for guest in self.guests:
            guest.enter("ready")
        phone.tap("#ready")
        phone.type("#line-0", "lighthouse")
        for guest in self.guests:
            guest.enter("draft", **{f"line-{n}": answer for n, answer in enumerate(ANSWERS)})
        self.on_screens("#timer[data-running]")
        self.scene("pixmix-turn")
        phone.shows("#take-1")
        for window in (phone, *self.screens):
            window.wait("window.bell")
        while phone.texts(".hand-over"):
            phone.tap("#hurry")
            phone.tap("#end-turn")
            phone.wait("document.querySelector('.hand-over, #reveal')")
        self.reveal("pixmix")

    def look_back(self) -> None:
        phone = self.phone
        phone.open("/")
        phone.shows(".sections")
        paths = phone.run(
            "return Array.from(document.querySelectorAll('.sections a'), a => a.pathname)"
        )
        for size in (PHONE, WIDE):
            phone.resize(*size)
            for path in paths:
                phone.open(path)
                self.scene(f"section-{size[0]}", phone)
