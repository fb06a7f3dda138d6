"""Phones that behave as `live.js` and `outbox.js` do, at tables that play from a script."""

import asyncio
import html
import json
import re
import time
from uuid import uuid4

from .http import Connection

HTMX = "HX-Request: true"
SHEET = re.compile(r'data-url="(.*?)" data-feed="(.*?)" data-pulse="(.*?)" data-version="(\d+)"')


class Phone:
    def __init__(self, table, cookie):
        self.table, self.url, self.id = table, table.url, uuid4().hex
        self.requests, self.stream = (Connection(table.port, cookie) for _ in "12")
        self.turn, self.listening, self.version = asyncio.Lock(), None, 0
        self.awaited = []  # versions that this phone has to show, each with the time of its tap

    def show(self, answer):
        url, self.feed, self.pulse, version = SHEET.search(answer.text).groups()
        self.url, self.version = html.unescape(url), int(version)
        while self.awaited and self.awaited[0][0] <= self.version:
            self.table.arrived(self.awaited.pop(0)[1])
        return answer

    async def fetch(self):
        return self.show(await self.requests.get(self.url, HTMX))

    async def send(self, kind, index, data):
        key = uuid4().hex
        ticket = {"kind": kind, "round": index, "key": key, "page": self.id, "seen": self.version}
        async with self.turn:
            answer = self.show(await self.requests.post(self.url, ticket | data, HTMX))
        self.table.acknowledged.append(key)
        return answer

    async def connect(self):
        await self.fetch()
        await self.stream.begin("GET", f"{self.feed}stream")
        self.listening = asyncio.create_task(self.listen())

    async def listen(self):
        while events := (await self.stream.chunk()).decode():
            for news in re.findall(r"event: ink\ndata: (.*)", events):
                for _number, _deal, seat, marks in json.loads(news)["batches"]:
                    if self is not self.table.phones[seat]:
                        self.table.arrived(self.table.strokes[seat, marks[0][2]])
            async with self.turn:
                if events.split()[-1] != self.pulse:
                    await self.fetch()

    def close(self):
        if self.listening:
            if self.listening.done():
                self.listening.result()
            self.listening.cancel()
        self.requests.close()
        self.stream.close()


class Table:
    def __init__(self, port, url, phones, script, deal):
        self.port, self.url, self.script, self.deal = port, url, script, deal
        self.phones = [Phone(self, cookie) for cookie in phones]
        self.turn = asyncio.Lock()
        self.version, self.strokes, self.delays, self.acknowledged = 0, {}, [], []

    def arrived(self, sent_at):
        self.delays.append(time.perf_counter() - sent_at)

    def wakes(self, phone, kind):
        """Only the scorekeeper's phone shows other people's guesses and numbers."""
        return phone.listening and (kind not in ("guess", "number") or phone is self.phones[0])

    async def move(self, at=None):
        """The clock runs from when the tap was due, so that a backlog counts."""
        async with self.turn:
            kind, index, data = self.script.pop(0)
            phone = self.phones[data.get("seat", 0)]
            for each in self.phones:
                each.awaited += (
                    [(self.version + 1, at)] if each is not phone and self.wakes(each, kind) else []
                )
            self.version += 1
            return kind, await phone.send(kind, index, data)

    async def draw(self, seat, seconds):
        """As a phone does: a batch of five points at most every 80 ms."""
        until, start = time.perf_counter() + seconds, 0
        while (now := time.perf_counter()) < until:
            self.strokes[seat, start] = now
            marks = json.dumps([["line", 1, start, [start % 1000] * 10]]).encode()
            await self.phones[seat].requests.request("POST", f"{self.url}{self.deal}/ink/", marks)
            await asyncio.sleep(now + 0.08 - time.perf_counter())
            start += 10

    async def connect(self):
        for phone in self.phones:
            await phone.connect()
        self.version = phone.version

    def close(self):
        for phone in self.phones:
            phone.close()
