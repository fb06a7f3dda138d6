import asyncio
from typing import Any

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from . import limits


class ImpatientProtocol(HttpToolsProtocol):
    """uvicorn would wait for ever for a request's headers."""

    hang_up: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        if self.client and "." in self.client[0]:
            # A dual-stack socket gives 127.0.0.1 as ::ffff:127.0.0.1, which no list of proxies has.
            self.client = self.client[0].removeprefix("::ffff:"), self.client[1]
        self._wait_for_headers()

    def data_received(self, data: bytes) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self._wait_for_headers()
        super().data_received(data)

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _wait_for_headers(self) -> None:
        if self.hang_up is None:
            self.hang_up = self.loop.call_later(limits.SILENCE_SECONDS, self.transport.abort)

    def _stop_waiting(self) -> None:
        if self.hang_up:
            self.hang_up.cancel()
        self.hang_up = None
