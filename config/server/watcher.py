"""Learns of changes for all of this process's streams, whichever process made them."""

import asyncio
import logging
import signal
import threading
from collections.abc import Collection, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from types import FrameType

from django.db import Error, connection

from games.live import changes
from games.live.topics import Topic, versions

LOOK_EVERY_SECONDS = 0.25
logger = logging.getLogger("django")


@dataclass(eq=False)
class Subscription:
    topic: Topic
    version: int | None = None
    over: bool = False
    wake: asyncio.Event = field(default_factory=asyncio.Event)

    def end(self) -> None:
        self.over = True
        self.wake.set()


class Watcher:
    def __init__(self) -> None:
        self.subscriptions: set[Subscription] = set()
        self.nudged = asyncio.Event()
        self.thread = ThreadPoolExecutor(1, "watcher")
        self.task: asyncio.Task[None] | None = None

    @contextmanager
    def subscribe(self, topic: Topic) -> Iterator[Subscription]:
        if self.task is None:
            self._start()
        subscription = Subscription(topic)
        self.subscriptions.add(subscription)
        self.nudged.set()
        try:
            yield subscription
        finally:
            self.subscriptions.remove(subscription)

    def _start(self) -> None:
        loop = asyncio.get_running_loop()
        self.task = loop.create_task(self._watch())
        changes.listeners.append(lambda: loop.call_soon_threadsafe(self.nudged.set))
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                self._end_streams_on(number, loop)

    def _end_streams_on(self, number: int, loop: asyncio.AbstractEventLoop) -> None:
        """The server waits for open responses before it stops, and a stream never ends."""
        servers_handler = signal.getsignal(number)
        if not callable(servers_handler):
            return

        def handle(received: int, frame: FrameType | None) -> None:
            for subscription in list(self.subscriptions):
                loop.call_soon_threadsafe(subscription.end)
            servers_handler(received, frame)

        signal.signal(number, handle)

    async def _watch(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY_SECONDS if self.subscriptions else None):
                    await self.nudged.wait()
            self.nudged.clear()
            topics = {subscription.topic for subscription in self.subscriptions}
            latest = await loop.run_in_executor(self.thread, _look, topics)
            for subscription in self.subscriptions:
                version = latest.get(subscription.topic, subscription.version)
                if version != subscription.version:
                    subscription.version = version
                    subscription.wake.set()


def _look(topics: Collection[Topic]) -> dict[Topic, int]:
    try:
        return versions(topics) if topics else {}
    except Error as error:
        logger.error("Live updates cannot read the database: %s", error)
        connection.close()
        return {}
