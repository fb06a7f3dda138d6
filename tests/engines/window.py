"""What the games ask of a browser, whichever way it is driven."""

import time
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

PATIENCE_SECONDS = 30
# WebDriver reports no script errors, so each page notes its own.
WATCH_ERRORS = """
if (!window.watched) {
  window.watched = true;
  const note = (text) => (sessionStorage.errors = (sessionStorage.errors || "") + text + "\\n");
  addEventListener("error", (event) => note(event.message + " in " + event.filename));
  addEventListener("unhandledrejection", (event) => note(event.reason));
}
"""
HOLD_STILL = "document.styleSheets[0].insertRule('* { animation: none !important }', 0)"
ICONS_DRAWN = """Array.from(document.querySelectorAll("#stage use")).every(
  (icon) => !icon.parentNode.getClientRects().length || icon.getBBox().width)"""
FAULTS = """
const page = document.documentElement, stage = document.getElementById("stage");
const notice = document.getElementById("too-old");
return [
  sessionStorage.errors,
  page.scrollWidth > page.clientWidth && "The page scrolls sideways.",
  stage && stage.scrollHeight > stage.clientHeight + 1 && "The stage is cut off.",
  notice && notice.offsetHeight && "The page calls this browser too old.",
].filter(Boolean);
"""


class BrowserError(Exception):
    pass


class Window(ABC):
    name: str

    @abstractmethod
    def open(self, path: str) -> None: ...

    @abstractmethod
    def run(self, script: str, *arguments: object) -> Any:
        """Runs the body of a function, and returns its result."""

    @abstractmethod
    def tap(self, selector: str) -> None: ...

    @abstractmethod
    def type(self, selector: str, text: str) -> None: ...

    @abstractmethod
    def picture(self) -> bytes: ...

    def wait(self, condition: str, *arguments: object) -> Any:
        deadline = time.monotonic() + PATIENCE_SECONDS
        script = f"{WATCH_ERRORS} return document.readyState === 'complete' && ({condition})"
        problem = ""
        while time.monotonic() < deadline:
            try:
                if result := self.run(script, *arguments):
                    return result
            except BrowserError as error:  # The page may be on its way to another.
                problem = str(error)
            time.sleep(0.1)
        raise BrowserError(f"{self.name} waited in vain for {condition} {arguments} {problem}")

    def shows(self, selector: str, text: str = "") -> None:
        found = "each.getClientRects().length && each.textContent.includes(arguments[1])"
        every = "Array.from(document.querySelectorAll(arguments[0]))"
        self.wait(f"{every}.some((each) => {found})", selector, text)

    def texts(self, selector: str) -> list[str]:
        every = "Array.from(document.querySelectorAll(arguments[0]))"
        return self.run(f"return {every}.map((each) => each.textContent.trim())", selector)

    def inspect(self, file: Path) -> list[str]:
        """Saves a screenshot, and returns what is wrong with the page."""
        self.wait("Array.from(document.images).every((image) => image.complete)")
        self.wait(ICONS_DRAWN)
        self.run(HOLD_STILL)
        file.write_bytes(self.picture())
        return [f"{file.name}: {fault}" for fault in self.run(FAULTS)]
