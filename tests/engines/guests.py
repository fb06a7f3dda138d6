"""The other players, who need no browser."""

import json
from typing import Any

from tests.support.client import Browser
from tests.support.server import Server


class Guest(Browser):
    def __init__(self, server: Server, link: str, name: str) -> None:
        super().__init__(server)
        self.get(link)
        assert self.post(link, name=name) == 200

    def enter(self, kind: str, **values: Any) -> None:
        """Sends the first move of this kind that the guest's sheet offers, with these values."""
        self.get("/play/")
        offered = map(json.loads, self.find(r'hx-vals="(\{.*?\})"'))
        move = next(each for each in offered if each["kind"] == kind)
        (seen,) = self.find(r'data-version="(\d+)"')
        status = self.move(self.path, **{**move, "seen": seen, **values})
        assert status == 200, (kind, values, status)
