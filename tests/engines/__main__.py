"""Plays an evening in Firefox and in WebKit, each with a table screen on Chromium 73 as well."""

import argparse
import sys
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from tests.support.server import Server

from . import webdriver
from .evening import GAMES, PHONE, WIDE, Evening
from .television import television
from .window import BrowserError, Window

ENGINES = {"firefox": webdriver.firefox, "webkit": webdriver.webkit}


def play(engine: str, games: Sequence[str], folder: Path, with_television: bool) -> list[str]:
    folder.mkdir(parents=True, exist_ok=True)
    with ExitStack() as stack:
        data = Path(stack.enter_context(tempfile.TemporaryDirectory()), "data")
        server = stack.enter_context(Server(data))
        log = stack.enter_context((folder / "browsers.log").open("wb"))
        phone, screen = (
            stack.enter_context(ENGINES[engine](name, server.port, log))
            for name in ("phone", "screen")
        )
        print(f"{engine} {phone.version}", flush=True)
        phone.resize(*PHONE)
        screen.resize(*WIDE)
        phone.place(1400, 0)
        screen.place(0, 900)
        screens: list[Window] = [screen]
        if with_television:
            screens.append(stack.enter_context(television(server.port, log)))
        evening = Evening(server, phone, screens, folder)
        try:
            evening.play(games)
        except BrowserError as error:
            evening.faults.append(str(error))
            with suppress(BrowserError):
                evening.scene("stuck")
        if "Traceback" in (said := server.log.read_text()):
            evening.faults.append(said)
        return [f"{engine}: {fault}" for fault in evening.faults]


def main() -> None:
    parser = argparse.ArgumentParser("scripts/browsers", description=__doc__)
    parser.add_argument("--only", choices=ENGINES, help="play in this engine alone")
    parser.add_argument("--games", nargs="+", choices=GAMES, default=GAMES, help="play only these")
    parser.add_argument("--no-television", action="store_true", help="leave Chromium 73 out")
    parser.add_argument("--pictures", type=Path, help="the folder for the screenshots")
    options = parser.parse_args()
    folder = options.pictures or Path(tempfile.mkdtemp(prefix="tabletally-browsers-"))
    games = [game for game in GAMES if game in options.games]
    faults = [
        fault
        for engine in ([options.only] if options.only else ENGINES)
        for fault in play(engine, games, folder / engine, not options.no_television)
    ]
    print(*faults, f"Faults: {len(faults)}. The screenshots are in {folder}.", sep="\n")
    sys.exit(bool(faults))


main()
