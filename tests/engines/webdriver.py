"""Firefox and WebKit, driven over WebDriver's plain HTTP and JSON."""

import base64
import json
import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.support.driving import DOUBLE_TAP_SECONDS, HOST
from tests.support.server import eventually

from .window import BrowserError, Window

NEXT_FRAME = "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
CENTRE = "arguments[0].scrollIntoView({block: 'center'})"


def program(*names: str) -> str:
    if found := next(filter(None, map(shutil.which, names)), None):
        return found
    raise SystemExit(f"{names[0]} is not on PATH. docs/development.md says how to install it.")


class Driven(Window):
    def __init__(self, name: str, driver: str, site: str, capabilities: dict[str, Any]) -> None:
        self.name, self.address, self.site = name, f"{driver}/session", site
        session = self.call("", {"capabilities": {"alwaysMatch": capabilities}})
        self.address += f"/{session['sessionId']}"
        self.version: str = session["capabilities"]["browserVersion"]
        self.tapped_at = 0.0

    def call(self, path: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Content-Type": "application/json"}
        request = Request(self.address + path, data, headers, method=method)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=120) as response:
                return json.load(response)["value"]
        except HTTPError as error:
            raise BrowserError(f"{self.name}, {path}: {error.read().decode()[:400]}") from None

    def open(self, path: str) -> None:
        self.call("/url", {"url": self.site + path})

    def run(self, script: str, *arguments: object) -> Any:
        return self.call("/execute/sync", {"script": script, "args": arguments})

    def resize(self, width: int, height: int) -> None:
        """Gives the page this size, whatever the browser puts around it."""
        frame = self.run("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        self.call("/window/rect", {"width": width + frame[0], "height": height + frame[1]})
        self.wait("innerWidth === arguments[0]", width)

    def place(self, x: int, y: int) -> None:
        """Windows must not cover each other, because a hidden page stops updating."""
        self.call("/window/rect", {"x": x, "y": y})

    def move_to_pop_up(self) -> None:
        first = self.call("/window")
        self.run("open('about:blank', '', 'width=360,height=740')")
        eventually(lambda: len(self.call("/window/handles")) == 2)
        (handle,) = set(self.call("/window/handles")) - {first}
        self.call("/window", method="DELETE")
        self.call("/window", {"handle": handle})

    def find(self, selector: str) -> dict[str, str]:
        self.shows(selector)
        element = self.call("/element", {"using": "css selector", "value": selector})
        self.run(CENTRE, element)
        return element

    def tap(self, selector: str) -> None:
        # Like a person, who leaves the double-tap guard its time.
        time.sleep(max(0, self.tapped_at + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.stroke(selector, [(0, 0)])
        self.tapped_at = time.monotonic()

    def stroke(self, selector: str, points: Sequence[tuple[int, int]]) -> None:
        """Presses, moves and lifts. The points count from the element's centre."""
        origin = self.find(selector)
        first, *rest = (
            {"type": "pointerMove", "origin": origin, "x": x, "y": y} for x, y in points
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        pointer = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self.call("/actions", {"actions": [pointer]})

    def type(self, selector: str, text: str) -> None:
        self.run("arguments[0].focus(); arguments[0].select()", self.find(selector))
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.call("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": keys}]})

    def picture(self) -> bytes:
        self.call("/execute/async", {"script": NEXT_FRAME, "args": []})
        return base64.b64decode(self.call("/screenshot"))


@contextmanager
def _driven(
    name: str,
    command: str,
    site: str,
    capabilities: dict[str, Any],
    log: IO[bytes],
    **variables: str,
) -> Iterator[Driven]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def listens() -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    environment = {**os.environ, **variables}
    arguments = [command, f"--port={port}"]
    with subprocess.Popen(arguments, stdout=log, stderr=log, env=environment) as driver:
        try:
            eventually(listens)
            window = Driven(name, f"http://127.0.0.1:{port}", site, capabilities)
            try:
                yield window
            finally:
                window.call("", method="DELETE")
        finally:
            driver.terminate()


@contextmanager
def firefox(name: str, port: int, log: IO[bytes]) -> Iterator[Driven]:
    # Unlike localhost, this name is no secure context, just like an address on home Wi-Fi.
    # No other name resolves, so Firefox fetches nothing of its own.
    preferences = {
        "network.dns.localDomains": HOST,
        "network.dns.disabled": True,
        "network.proxy.type": 0,
        "media.cubeb.force_mock_context": True,  # It then plays without a sound card.
    }
    options = {"binary": program("firefox-esr", "firefox"), "prefs": preferences}
    capabilities = {"moz:firefoxOptions": options}
    with _driven(
        name, program("geckodriver"), f"http://{HOST}:{port}", capabilities, log
    ) as window:
        window.move_to_pop_up()  # Its ordinary windows are at least 500 px wide.
        yield window


@contextmanager
def webkit(name: str, port: int, log: IO[bytes]) -> Iterator[Driven]:
    command, site = program("WebKitWebDriver"), f"http://127.0.0.1:{port}"
    with TemporaryDirectory() as settings:
        # With its usual toolbar, the window is at least 447 px wide.
        theme = Path(settings, "gtk-3.0", "gtk.css")
        theme.parent.mkdir()
        theme.write_text("* { min-width: 0; margin: 0; padding: 0; border: 0; }")
        with _driven(name, command, site, {}, log, XDG_CONFIG_HOME=settings) as window:
            yield window
