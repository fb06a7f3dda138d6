"""Only whole requests reach Django.

The WSGI bridge reads a body on one of its few threads and takes a disconnect for its end, so a
cut-off `points=12` would arrive as `points=1`, and a few stalled phones would block the site.
"""

import asyncio
from tempfile import SpooledTemporaryFile
from typing import IO

from .types import App, Message, Receive, Send, answer

MAX_BODY_BYTES = 200 * 2**20
IN_MEMORY_BYTES = CHUNK_BYTES = 256 * 2**10
SILENCE_SECONDS = 30.0
TOTAL_SECONDS = 600.0


class TooLargeError(Exception):
    pass


def spool_bodies(
    app: App, max_bytes: int = MAX_BODY_BYTES, silence: float = SILENCE_SECONDS
) -> App:
    async def spooling(scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        headers = dict(scope["headers"])
        with SpooledTemporaryFile(IN_MEMORY_BYTES) as body:
            try:
                if int(headers.get(b"content-length", 0)) > max_bytes:
                    raise TooLargeError
                await _read(receive, body, max_bytes, silence)
            except TooLargeError:
                return await answer(send, 413, f"A request can hold {max_bytes // 2**20} MB.")
            except TimeoutError:
                return await answer(send, 408, "The request stalled. Please send it again.")
            except ConnectionAbortedError:
                return None
            return await app(_with_length(scope, body.tell()), _replay(body), send)

    return spooling


async def _read(receive: Receive, body: IO[bytes], max_bytes: int, silence: float) -> None:
    async with asyncio.timeout(TOTAL_SECONDS):
        while True:
            async with asyncio.timeout(silence):
                message = await receive()
            if message["type"] == "http.disconnect":
                raise ConnectionAbortedError
            body.write(message.get("body", b""))
            if body.tell() > max_bytes:
                raise TooLargeError
            if not message.get("more_body"):
                return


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
