"""Runs quick requests one at a time. In parallel threads, the GIL would make them all slow."""

import asyncio

from .types import App, Message, Receive, Send

# A request that takes longer carries on beside the others.
TURN_SECONDS = 0.1


def in_turns(app: App) -> App:
    turn = asyncio.Lock()

    async def taking_turns(scope: Message, receive: Receive, send: Send) -> None:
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
