"""Several workers share one queue of connections, and a worker takes the next when it is free.

asyncio's own server accepts all that it can. One worker would then end up with most phones, and
their requests would wait for it while the others idle.
"""

import asyncio
import logging
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from . import turns

# Long enough for a request that has arrived to take its turn. A slow client is not waited for.
SETTLE_SECONDS = 0.001
RETRY_SECONDS = 1.0
logger = logging.getLogger("django")


class Acceptor:
    """As much of `asyncio.Server` as uvicorn uses."""

    def __init__(self, listener: socket.socket, protocol: Callable[[], asyncio.Protocol]) -> None:
        listener.setblocking(False)
        if hasattr(socket, "TCP_DEFER_ACCEPT"):
            # Linux can hold a connection back until its request has begun to arrive.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_DEFER_ACCEPT, 1)
        # uvicorn closes its socket before the task has ended, so the task needs its own.
        self.listener, self.protocol = listener.dup(), protocol
        self.task = asyncio.create_task(self._accept())

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        with self.listener:
            while True:
                try:
                    connection, _ = await loop.sock_accept(self.listener)
                    await loop.connect_accepted_socket(self.protocol, connection)
                except ConnectionError:
                    continue
                except OSError as error:  # Such as too many open files.
                    logger.error("A connection was not accepted: %s", error)
                    await asyncio.sleep(RETRY_SECONDS)
                await asyncio.sleep(SETTLE_SECONDS)
                await turns.until_free()

    def close(self) -> None:
        self.task.cancel()

    async def wait_closed(self) -> None:
        with suppress(asyncio.CancelledError):
            await self.task


class WorkerLoop(asyncio.SelectorEventLoop):
    async def create_server(self, protocol_factory: Any, *args: Any, **options: Any) -> Any:
        return Acceptor(options["sock"], protocol_factory)
