"""A page's reads wait for the sockets' jobs, and its writes never do."""

import asyncio
import threading

import pytest
from django.db import connection

from accounts.models import Player
from piquet_site.core.transactions import writing
from piquet_site.server import threads


@pytest.mark.django_db(transaction=True)
def test_a_page_writes_during_a_move_and_reads_after_it(monkeypatch):
    monkeypatch.setattr(threads, "PATIENCE_SECONDS", 60)
    sockets, has_written, order = threads.Threads(), threading.Event(), []

    def move():
        assert has_written.wait(30)
        Player.objects.count()
        order.append("move")

    def page():
        with sockets.giving_way():
            with writing():
                Player.objects.count()
            order.append("write")
            has_written.set()
            Player.objects.count()
            order.append("read")
        connection.close()

    async def both():
        with sockets.running():
            await asyncio.gather(sockets.run(move), asyncio.to_thread(page))

    asyncio.run(both())

    assert order == ["write", "move", "read"]
