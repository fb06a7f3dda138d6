"""A browser without a window, for the real server."""

import html
import re
from concurrent.futures import ThreadPoolExecutor
from http.cookiejar import CookieJar
from threading import Barrier
from urllib.error import HTTPError
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener
from uuid import uuid4

from tests.support.cast import NAMES, PASSWORD


class Browser:
    def __init__(self, server):
        self.server, self.cookies, self.id = server, CookieJar(), uuid4().hex
        self.connect()

    def connect(self, *handlers):
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies), *handlers)
        self.opener.addheaders = [("Origin", self.server.url(""))]

    def get(self, path, data=None):
        try:
            response = self.opener.open(self.server.url(path), data, timeout=30)
        except HTTPError as refusal:
            response = refusal
        with response:
            self.path, self.page = urlsplit(response.url).path, response.read().decode()
        return response.status

    def post(self, path, **values):
        token = next(cookie.value for cookie in self.cookies if "csrftoken" in cookie.name)
        return self.get(path, urlencode({"csrfmiddlewaretoken": token, **values}, True).encode())

    def set_up(self, name="Club", time_zone="UTC"):
        self.get(self.server.set_up_path)
        self.post(self.path, username="owner", password=PASSWORD, name=name, time_zone=time_zone)
        self.home = self.path
        return self

    def open_sheet(self, name):
        """A game of rounds for one player, in which `write` makes a move each time."""
        self.post(f"{self.home}shelf/", name=name, scoring="highest", layout="rounds")
        self.post(self.path, new_id=uuid4(), date="2024-03-13", live="", **{"new-name": name})
        return self.path

    def seat_pictomania(self, servers):
        """Six phones, each on its server, and the address of their sheet."""
        self.post(f"{self.home}phones/")
        (self.link,) = self.find(r'href="(/join/[^"]+)"')
        phones = [Browser(server) for server in servers]
        for phone, name in zip(phones, NAMES, strict=True):
            phone.get(self.link)
            phone.post(self.link, name=name)
        self.get(f"{self.home}new/pictomania/")
        tokens = {"scoring_tokens": "5 4 3 2 1", "bonus_tokens": "5 4 3 2 1", "head_count": 6}
        rules = {"rounds": 5, "cards": 6, "unguessed_sheep": "penalty", **tokens}
        players = self.find(r'name="order" value="([^"]+)"')
        self.post(self.path, action="submit", new_id=uuid4(), players=players, **rules)
        return phones, self.path

    def write(self, sheet, number, **ticket):
        return self.move(sheet, "cell", seat=0, row=0, text=number, **ticket)

    def move(self, sheet, kind, **values):
        ticket = {"key": uuid4().hex, "page": self.id, "seen": 0, "round": 0}
        return self.post(sheet, kind=kind, **{**ticket, **values})

    def find(self, pattern):
        return re.findall(pattern, html.unescape(self.page), re.S)


def at_once(calls):
    start = Barrier(len(calls))

    def run(call):
        start.wait()
        return call()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))
