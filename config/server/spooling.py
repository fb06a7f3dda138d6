"""Django sees only whole requests, and never waits for a client.

The WSGI bridge reads a body on one of its few threads and takes a disconnect for its end, so a
cut-off `points=12` would arrive as `points=1`. A few phones that stall, sending or receiving, would
block the site.
"""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import IO

from . import limits
from .refusals import refuse
from .types import App, Message, Receive, Send

IN_MEMORY_BYTES = 2**20
CHUNK_BYTES = 256 * 2**10


class TooLargeError(Exception):
    pass


def spool_bodies(app: App) -> App:
    async def spooling(scope: Message, receive: Receive, send: Send) -> None:
        most = limits.body_bytes(scope["path"])
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            try:
                if int(dict(scope["headers"]).get(b"content-length", 0)) > most:
                    raise TooLargeError
                await _read(receive, body, most)
            except TooLargeError:
                return await refuse(scope, send, 413, megabytes=most // 2**20)
            except TimeoutError:
                return await refuse(scope, send, 408)
            except ConnectionAbortedError:
                return None
            except OSError:
                return await refuse(scope, send, 507)
            return await _respond(app, _with_length(scope, body.tell()), _replay(body), send)

    return spooling


async def _read(receive: Receive, body: IO[bytes], most: int) -> None:
    async with asyncio.timeout(limits.TRANSFER_SECONDS):
        while True:
            async with asyncio.timeout(limits.SILENCE_SECONDS):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionAbortedError
            body.write(message.get("body", b""))
            if body.tell() > most:
                raise TooLargeError
            if not message.get("more_body"):
                return


async def _respond(app: App, scope: Message, receive: Receive, send: Send) -> None:
    start: Message = {}
    with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
        no_room = False

        async def keep(message: Message) -> None:
            nonlocal no_room
            if message["type"] == "http.response.start":
                start.update(message)
            try:
                body.write(message.get("body", b""))
            except OSError:  # The bridge's thread would wait for ever if this raised.
                no_room = True

        await app(scope, receive, keep)
        if no_room:
            return await refuse(scope, send, 507)
        await send(start)
        chunks, more = _replay(body), True
        while more:
            chunk = await chunks()
            await send({**chunk, "type": "http.response.body"})
            more = chunk["more_body"]
    return None


def _with_length(scope: Message, length: int) -> Message:
    """Django takes a chunked body, which has no length, for an empty one."""
    framing = (b"content-length", b"transfer-encoding")
    headers = [header for header in scope["headers"] if header[0] not in framing]
    return {**scope, "headers": [*headers, (b"content-length", str(length).encode())]}


def _replay(body: IO[bytes]) -> Receive:
    length = body.tell()
    body.seek(0)

    async def receive() -> Message:
        chunk = body.read(CHUNK_BYTES)
        return {"type": "http.request", "body": chunk, "more_body": body.tell() < length}

    return receive
