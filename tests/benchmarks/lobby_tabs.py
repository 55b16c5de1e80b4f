"""What a browser asks of the server while it shows Play beside a table."""

import asyncio
import json
import random
from urllib.parse import urlencode

from .wire import Connection

#: As in games/lobby.js.
REFRESH_SECONDS = 10


class LobbyTab:
    """Holds the streams of both pages, and fetches what their scripts would."""

    def __init__(self, url, headers, player, variant):
        self.url, self.headers, self.variant, self.bell = url, headers, variant, player.bell_topic
        self.pages, self.stream, self.table_stream = (Connection(url) for _ in range(3))
        self.turns = 0

    async def open(self):
        games = json.loads(await self.pages.ask("GET", "/bell/?page=/play/", self.headers))["games"]
        turns = [game[side] for game in games for side in ("mine", "theirs")]
        for stream, topics in ((self.stream, ["lobby", self.bell, *turns]), (self.table_stream, [self.bell])):
            query = urlencode({"named": 1, "topic": topics}, doseq=True)
            status, _ = await stream.send("GET", f"/live/?{query}", self.headers)
            assert status == 200
            await stream.changed()

    async def keep_open(self):
        try:
            await asyncio.gather(self._listen(), self._refresh_lists())
        finally:
            for connection in (self.pages, self.stream, self.table_stream):
                connection.close()

    async def _listen(self):
        while True:
            await self.stream.changed()
            topics = (await self.stream.reader.readline()).decode().split()
            self.turns += any(topic.startswith("turn:") for topic in topics)
            if self.bell in topics:
                for path in ("/bell/?page=/play/", "/bell/", "/play/"):
                    await self.pages.ask("GET", path, self.headers)

    async def _refresh_lists(self):
        connection = Connection(self.url)
        await asyncio.sleep(random.uniform(0, REFRESH_SECONDS))
        try:
            while True:
                headers = self.headers | {"X-Shared": self.variant, "Accept-Encoding": "gzip"}
                await connection.ask("GET", "/play/lobby/", headers)
                await asyncio.sleep(REFRESH_SECONDS)
        finally:
            connection.close()
