"""Runs quick requests one at a time. In parallel threads, the GIL would make them all slow."""

import asyncio
from functools import cache

from .types import App, Message, Receive, Send

# A request that takes longer carries on beside the others.
TURN_SECONDS = 0.1


@cache
def _turn_in(loop: asyncio.AbstractEventLoop) -> asyncio.Lock:
    return asyncio.Lock()


async def until_free() -> None:
    """Wait for the requests that are ahead."""
    async with _turn_in(asyncio.get_running_loop()):
        pass


def in_turns(app: App) -> App:
    async def taking_turns(scope: Message, receive: Receive, send: Send) -> None:
        turn = _turn_in(asyncio.get_running_loop())
        await turn.acquire()
        held = True

        def give_way() -> None:
            nonlocal held
            if held:
                held = False
                turn.release()

        timer = asyncio.get_running_loop().call_later(TURN_SECONDS, give_way)
        try:
            await app(scope, receive, send)
        finally:
            timer.cancel()
            give_way()

    return taking_turns
