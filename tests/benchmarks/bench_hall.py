"""What one result costs the server while a hall's phones follow the standings, against one phone.

Each phone is a signed-in player, and does what live.js does: it fetches each part of the page whose topic changed.
"""

import argparse
import asyncio
import gzip
import html
import json
import re
import sys
import time
from statistics import median
from urllib.parse import urlencode

import psutil

from .harness import report, scratch_club
from .wire import Connection

PAGE = "/tournaments/open/"
REGION = re.compile(r'data-live="([^"]*)" hx-get="([^"]*)"(?:[^>]*hx-headers="([^"]*)")?')
#: After each result, long enough for every phone to show it and for the server's tasks to end.
SPELL = 2.5


class Phone:
    def __init__(self, url, cookie):
        self.stream, self.pages, self.cookie = Connection(url), Connection(url), {"Cookie": cookie}
        self.shown = []

    async def open(self):
        page = (await self.pages.ask("GET", PAGE, self.cookie)).decode()
        self.regions = [
            (set(topics.split()), path or PAGE, json.loads(html.unescape(headers or "{}")))
            for topics, path, headers in REGION.findall(page)
        ]
        topics = [("topic", topic) for topics, _, _ in self.regions for topic in topics]
        await self.stream.send("GET", f"/live/?named=1&{urlencode(topics)}", self.cookie)
        self.task = asyncio.create_task(self.follow())

    async def follow(self):
        while True:
            await self.stream.changed()
            changed = set((await self.stream.reader.readline()).decode().split())
            for topics, path, headers in self.regions:
                if topics & changed or not changed:
                    asked = self.cookie | headers | {"HX-Request": "true", "Accept-Encoding": "gzip"}
                    body = await self.pages.ask("GET", path, asked)
                    if path == PAGE:
                        self.shown.append((time.monotonic(), body))

    def showed(self, text):
        """When it first showed this."""
        return next((at for at, body in self.shown if text.encode() in gzip.decompress(body)), float("inf"))


async def measure(server, token, phones, tables):
    """Gives the server's processor time for a result, less its idle time, and the longest that a phone took."""
    process, desk = psutil.Process(server.process.pid), Connection(server.url)
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def used():
        return sum(sum(each.cpu_times()[:2]) for each in [process, *process.children(recursive=True)])

    for phone in phones:
        await phone.open()
    while not all(phone.shown for phone in phones):  # A page redraws once as its stream opens.
        await asyncio.sleep(0.1)
    await asyncio.sleep(SPELL)
    before = used()
    await asyncio.sleep(2 * SPELL)
    idle, costs, delays = (used() - before) / 2, [], []
    for table in tables:
        # Its winner is the only player with this margin.
        result = json.dumps({"round": 1, "table": table, "first": 110 + table, "second": 40}).encode()
        before, start = used(), time.monotonic()
        await desk.ask("POST", "/api/v1/organise/tournaments/open/enter-result/", headers, result)
        await asyncio.sleep(SPELL)
        costs.append(used() - before - idle)
        delays.append(max(phone.showed(f"data-terms>{70 + table}<") for phone in phones) - start)
        for phone in phones:
            phone.shown.clear()
    for phone in phones:
        phone.task.cancel()
        phone.stream.close()
        phone.pages.close()
    print(f"{len(phones)} following, shown after:", ", ".join(f"{delay:.2f} s" for delay in delays))
    return median(costs), max(delays)


def fill_hall(size, members_only):
    """Gives an organiser's token, and each player's cookie."""
    from django.conf import settings
    from django.test import Client
    from knox.models import get_token_model

    from accounts.models import Club, User
    from tests.support.tournaments import new_players, new_tournament, start_next

    Club.objects.create(members_only=members_only)
    players = new_players(size)
    users = User.objects.bulk_create(
        User(username=player.name, player=player, role="owner" if player is players[0] else "player")
        for player in players
    )
    start_next(new_tournament(players, "Open"))
    cookies = []
    for user in reversed(users):
        client = Client()
        client.force_login(user)
        cookies.append(f"{settings.SESSION_COOKIE_NAME}={client.cookies[settings.SESSION_COOKIE_NAME].value}")
    return get_token_model().objects.create(users[0])[1], cookies


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=256)
    parser.add_argument("--results", type=int, default=7)
    parser.add_argument("--members-only", action="store_true")
    options = parser.parse_args()
    with scratch_club() as (home, variables):
        from tests.support.server import Server

        token, cookies = fill_hall(256, options.members_only)
        first, second = (range(1 + n * options.results, 1 + (n + 1) * options.results) for n in (0, 1))
        with Server(home, **variables) as server:
            one, _ = asyncio.run(measure(server, token, [Phone(server.url, cookies[0])], first))
            phones = [Phone(server.url, cookie) for cookie in cookies[: options.phones]]
            many, delay = asyncio.run(measure(server, token, phones, second))
    ratio = f"{many * 1e3:.0f} ms against {one * 1e3:.0f} ms, {many / one:.1f}×"
    return all(
        [
            report(f"A result with {len(phones)} phones", ratio, met=many <= 5 * one, target="at most 5×"),
            report("The last phone shows it after", f"{delay:.2f} s", met=delay <= 2, target="within 2 s"),
        ]
    )


if __name__ == "__main__":
    sys.exit(not main())
