"""A lean HTTP client, so that the time measured is the server's."""

import asyncio
import gzip
import time
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlencode

CSRF = "a" * 32


class Answer(NamedTuple):
    status: int
    headers: dict
    packed: bytes
    seconds: float

    @property
    def text(self):
        packed = self.headers.get("content-encoding") == "gzip"
        return (gzip.decompress(self.packed) if packed else self.packed).decode()


class Connection:
    def __init__(self, port, cookie=""):
        self.port, self.cookie = port, cookie
        self.reader = self.writer = None

    async def begin(self, *request):
        if self.reader and not self.reader.at_eof():
            # The server may be closing an idle connection just now; a browser then sends again.
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                return await self.exchange(*request)
        self.close()
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", self.port)
        return await self.exchange(*request)

    async def exchange(self, method, path, body=b"", *headers):
        lines = [
            f"{method} {path} HTTP/1.1",
            "Host: 127.0.0.1",
            "Accept-Encoding: gzip",
            f"Cookie: csrftoken={CSRF}; {self.cookie}",
            f"X-CSRFToken: {CSRF}",
            f"Content-Length: {len(body)}",
            *headers,
        ]
        self.writer.write("\r\n".join([*lines, "", ""]).encode() + body)
        status, *fields = (await self.reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
        pairs = (field.split(": ", 1) for field in fields)
        return int(status.split()[1]), {name.lower(): value for name, value in pairs}

    async def chunk(self):
        size = int(await self.reader.readline(), 16)
        return (await self.reader.readexactly(size + 2))[:-2]

    async def request(self, method, path, body=b"", *headers):
        began = time.perf_counter()
        status, fields = await self.begin(method, path, body, *headers)
        content = await self.reader.readexactly(int(fields.get("content-length", 0)))
        while "transfer-encoding" in fields and (chunk := await self.chunk()):
            content += chunk
        if fields.get("connection") == "close":
            self.close()
        if status >= 400:
            raise RuntimeError(f"{method} {path} gave {status} {fields.get('hx-trigger', '')}")
        return Answer(status, fields, content, time.perf_counter() - began)

    async def get(self, path, *headers):
        return await self.request("GET", path, b"", *headers)

    async def post(self, path, values, *headers):
        form = "Content-Type: application/x-www-form-urlencoded"
        return await self.request("POST", path, urlencode(values).encode(), form, *headers)

    def close(self):
        if self.writer:
            self.writer.close()
        self.reader = self.writer = None
