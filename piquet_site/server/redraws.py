"""Answer what pages fetch by themselves, one at a time.

As a round begins or ends, every open page redraws. All at once, they would slow the moves and every other page.
"""

import asyncio

from .answers import ask
from .protocol import Application, Receive, Scope, Send, wait_for_disconnect

_HEADER = b"x-redraw"


def is_redraw(scope: Scope) -> bool:
    return scope["method"] == "GET" and any(name == _HEADER for name, _ in scope["headers"])


class Redraws:
    def __init__(self, django: Application) -> None:
        self._django, self._turn = django, asyncio.Lock()

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        gone = asyncio.create_task(wait_for_disconnect(receive))
        try:
            async with self._turn:
                # A page that has waited too long asks again, and drawing both would keep the queue long.
                if gone.done():
                    return
                answer = await ask(self._django, scope)
        finally:
            gone.cancel()
        await answer.send_by(send)  # After its turn, so that a slow phone holds up nobody.
