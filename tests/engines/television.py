"""Chromium 73, which is older than any that the table screen promises to run on."""

import base64
import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from .window import BrowserError, Window

PACKAGES = ("PyQt5==5.13.2", "PyQtWebEngine==5.13.2")
HOME = Path(sys.prefix, "television")
CENTRE = """const box = document.querySelector(arguments[0]).getBoundingClientRect();
return [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);"""


class Television(Window):
    name = "television"

    def __init__(self, process: "subprocess.Popen[str]", site: str) -> None:
        self.process, self.site = process, site

    def call(self, command: str, argument: object = None) -> Any:
        print(json.dumps([command, argument]), file=self.process.stdin, flush=True)
        if self.process.stdout and (line := self.process.stdout.readline()):
            return json.loads(line)
        raise BrowserError("The television's browser has stopped.")

    def open(self, path: str) -> None:
        self.call("open", self.site + path)
        self.wait("location.pathname === arguments[0]", path)

    def run(self, script: str, *arguments: object) -> Any:
        called = f"(function () {{ {script} }}).apply(null, {json.dumps(arguments)})"
        answer = self.call("run", f"JSON.stringify([{called}])")
        if not answer:
            raise BrowserError(f"The television could not run {script}")
        return json.loads(answer)[0]

    def tap(self, selector: str) -> None:
        self.shows(selector)
        self.call("click", self.run(CENTRE, selector))

    def type(self, selector: str, text: str) -> None:
        self.shows(selector)
        self.run("document.querySelector(arguments[0]).value = arguments[1]", selector, text)

    def picture(self) -> bytes:
        return base64.b64decode(self.call("picture"))


def _python() -> Path:
    python, installed = HOME / "bin" / "python", HOME / "installed"
    if not installed.exists():
        print("Installing Qt WebEngine 5.13 ...", flush=True)
        subprocess.run([sys.executable, "-m", "venv", "--clear", HOME], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *PACKAGES], check=True)
        installed.touch()
    return python


@contextmanager
def television(port: int, log: IO[bytes]) -> Iterator[Television]:
    # Its sandbox is older than today's C library, and it opens nothing but the local site.
    flags = ["--no-sandbox", "--no-proxy-server"]
    command = [_python(), "-I", Path(__file__).with_name("qt_window.py"), *flags]
    pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": log}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield Television(process, f"http://127.0.0.1:{port}")
        finally:
            process.terminate()
