"""Answer all the followers of a page with one pass through Django. `core/sharing.py` is the view's side.

Nothing is kept between passes, and a pass serves only requests that came before it began. So no answer is out of
date, whichever process heard of the change first.
"""

import asyncio
import time
from collections import deque
from collections.abc import Hashable
from concurrent.futures import Executor
from dataclasses import dataclass, field

from piquet_site.core import sharing

from .answers import Answer, ask
from .protocol import Application, Receive, Scope, Send
from .stream_access import Members

#: How long the first follower waits for the others.
GATHER_SECONDS = 0.15
#: The least and the most pause after a pass, in which further changes merge.
REST_SECONDS = (0.3, 1.0)
_HEADER = sharing.HEADER.lower().encode()


@dataclass
class _Follower:
    scope: Scope
    #: None sends the follower through Django alone.
    answer: asyncio.Future[Answer | None] = field(default_factory=asyncio.Future)

    def give(self, answer: Answer | None) -> None:
        if not self.answer.done():
            self.answer.set_result(answer)


def is_shared(scope: Scope) -> bool:
    return scope["method"] == "GET" and any(name == _HEADER for name, _ in scope["headers"])


class SharedPages:
    def __init__(self, django: Application, threads: Executor, members: Members) -> None:
        self._django, self._threads = django, threads
        self._waiting: dict[Hashable, list[_Follower]] = {}
        self._members = members
        self._tasks: set[asyncio.Task[None]] = set()

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        asked = (headers.get(name) for name in (_HEADER, b"host", b"accept-encoding"))
        key, follower = (scope["path"], scope["query_string"], *asked), _Follower(scope)
        if key not in self._waiting:
            self._waiting[key] = []
            self._tasks.add(task := asyncio.create_task(self._keep_answering(key)))
            task.add_done_callback(self._tasks.discard)
        self._waiting[key].append(follower)
        answer = await follower.answer or await ask(self._django, scope)
        await answer.send_by(send)

    async def _keep_answering(self, key: Hashable) -> None:
        followers: list[_Follower] = []
        try:
            await asyncio.sleep(GATHER_SECONDS)
            while followers := self._waiting[key]:
                self._waiting[key] = []
                began = time.monotonic()
                await self._answer(deque(followers))
                # A dear page rests longer, so that a stream of changes leaves most of the time for moves.
                least, most = REST_SECONDS
                await asyncio.sleep(min(max(10 * (time.monotonic() - began), least), most))
        finally:
            for follower in followers + self._waiting.pop(key):
                follower.give(None)

    async def _answer(self, followers: deque[_Follower]) -> None:
        """Pass each follower to Django until one gets an answer that can be shared."""
        audience = b""
        while followers and not audience:
            first = followers.popleft()
            first.give(answer := await ask(self._django, first.scope))
            audience = dict(answer.headers).get(_HEADER, b"")
        headers = [(name, value) for name, value in answer.headers if name != b"set-cookie"]
        copy = Answer(answer.status, headers, answer.body)
        allowed = [True] * len(followers)
        if audience != sharing.ANYBODY.encode():
            scopes = [follower.scope for follower in followers]
            allowed = await asyncio.get_running_loop().run_in_executor(
                self._threads, self._members.are_signed_in, scopes
            )
        for follower, may_read in zip(followers, allowed, strict=True):
            follower.give(copy if may_read else None)
