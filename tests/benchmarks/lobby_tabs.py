"""What a browser asks of the server while it shows Play beside a table."""

import asyncio
import gzip
import json
import random
import re
import time
from contextlib import suppress
from urllib.parse import urlencode

from .wire import Connection

OVERLAP_SECONDS = 2
_REFRESH = re.compile(rb'data-refresh-seconds="(\d+)"')


class Stream:
    """A page's stream, renewed as site/live.js does it."""

    def __init__(self, url, headers):
        self.url, self.headers, self.topics = url, headers, []
        self.source = self.ending = Connection(url)

    async def open(self, topics):
        self.close()
        self.topics = topics
        await self._listen()

    async def _listen(self):
        self.source = Connection(self.url)
        query = urlencode({"named": 1, "renew": 1, "topic": self.topics}, doseq=True)
        status, _ = await self.source.send("GET", f"/live/?{query}", self.headers)
        assert status == 200
        await self.source.reader.readuntil(b"data: changed\n")

    async def hear(self):
        """Gives the topics that have changed: all of them, if some change may have been missed."""
        while True:
            words = (await self.source.reader.readuntil(b"\n")).decode().split()
            if words[:2] == ["data:", "changed"]:
                return words[2:] or self.topics
            if words == ["data:", "renew"]:
                self.ending.close()
                self.ending = self.source
                rest = asyncio.create_task(self._see_out(self.ending))
                await self._listen()
                if rest.done():
                    return self.topics
                asyncio.get_running_loop().call_later(OVERLAP_SECONDS, self.ending.close)

    async def _see_out(self, ending):
        with suppress(asyncio.IncompleteReadError):
            await ending.reader.readuntil(b"\r\n0\r\n\r\n")
        ending.close()

    def close(self):
        self.source.close()
        self.ending.close()


class LobbyTab:
    """Holds the streams of both pages, and fetches what their scripts would."""

    def __init__(self, url, headers, player, variant):
        self.headers, self.variant, self.bell = headers, variant, player.bell_topic
        self.pages, self.table_pages, self.lists = (Connection(url) for _ in range(3))
        self.stream, self.table_stream = Stream(url, headers), Stream(url, headers)
        self.turns, self.lists_are_stale = 0, asyncio.Event()
        self.refresh_seconds, self.longest_redraw = None, 0

    async def open(self):
        await self.stream.open(await self._ask_bell())
        await self.table_stream.open([self.bell])

    async def read_lists(self):
        """Gives the seconds between refreshes that the lists ask for."""
        headers = self.headers | {"X-Shared": self.variant, "Accept-Encoding": "gzip"}
        lists = await self.lists.ask("GET", "/play/lobby/", headers)
        return int(_REFRESH.search(gzip.decompress(lists) if lists.startswith(b"\x1f\x8b") else lists)[1])

    async def keep_open(self, refresh_seconds):
        """`refresh_seconds` comes once every tab is open, as if Play had been drawn for that crowd."""
        try:
            await asyncio.gather(
                self._listen(), self._listen_at_table(), self._redraw_lists(), self._tick(refresh_seconds)
            )
        finally:
            for each in (self.pages, self.table_pages, self.lists, self.stream, self.table_stream):
                each.close()

    async def _redraw(self, connection, path, headers=None):
        began = time.perf_counter()
        try:
            return await connection.ask("GET", path, self.headers | {"X-Redraw": "1"} | (headers or {}))
        finally:  # One that is still waiting when the run ends counts too.
            self.longest_redraw = max(self.longest_redraw, time.perf_counter() - began)

    async def _ask_bell(self):
        """Gives the topics that Play must follow."""
        games = json.loads(await self._redraw(self.pages, "/bell/?page=/play/"))["games"]
        return ["lobby", self.bell, *(game[side] for game in games for side in ("mine", "theirs"))]

    async def _listen(self):
        while True:
            changed = await self.stream.hear()
            self.turns += any(topic.startswith("turn:") for topic in changed)
            while changed:
                topics = self.stream.topics
                if "lobby" in changed:
                    self.lists_are_stale.set()
                if self.bell in changed:
                    topics = await self._ask_bell()
                    await self._redraw(self.pages, "/play/own/", {"HX-Request": "true"})
                # A game that begins adds topics, and the new stream redraws everything.
                if changed := topics if set(topics) - set(self.stream.topics) else []:
                    await self.stream.open(topics)

    async def _listen_at_table(self):
        while True:
            await self.table_stream.hear()
            await self._redraw(self.table_pages, "/bell/")

    async def _redraw_lists(self):
        while await self.lists_are_stale.wait():
            self.lists_are_stale.clear()
            self.refresh_seconds = await self.read_lists()

    async def _tick(self, refresh_seconds):
        self.refresh_seconds = await refresh_seconds
        await asyncio.sleep(random.uniform(0, self.refresh_seconds))
        while True:
            self.lists_are_stale.set()
            await asyncio.sleep(self.refresh_seconds)
