"""Moves come before pages, pages before redraws, and sweeps do not pile up."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from django.core.signals import request_started
from django.db import connection

from accounts.models import Player
from accounts.ratings import tasks as ratings
from piquet_site.core.transactions import writing
from piquet_site.server import collector, threads
from piquet_site.server.redraws import Redraws
from tests.support.background import wait_until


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


def test_a_page_is_answered_while_a_crowd_of_redraws_waits(site):
    begun, may_finish = [], threading.Event()

    def hold_redraws(environ, **details):
        if "HTTP_X_REDRAW" in environ:
            begun.append(environ["PATH_INFO"])
            may_finish.wait(60)

    request_started.connect(hold_redraws)
    with httpx.Client(base_url=site, trust_env=False, timeout=30) as client, ThreadPoolExecutor(20) as pool:
        try:
            redraws = [pool.submit(client.get, "/rules/", headers={"X-Redraw": "1"}) for _ in range(20)]
            wait_until(lambda: begun)
            assert client.get("/rules/").status_code == 200
            assert len(begun) == 1
        finally:
            may_finish.set()
            request_started.disconnect(hold_redraws)
        assert [each.result().status_code for each in redraws] == [200] * 20


def test_a_redraw_whose_page_has_given_up_is_not_drawn():
    drawn, sent = [], []

    async def django(scope, receive, send):
        drawn.append(scope["path"])
        await asyncio.sleep(0)

    async def ask(redraws, path, *, stays):
        async def receive():
            return await asyncio.Future() if stays else {"type": "http.disconnect"}

        async def send(message):
            sent.append(path)

        await redraws.serve({"path": path}, receive, send)

    async def crowd():
        redraws = Redraws(django)
        await asyncio.gather(*(ask(redraws, path, stays=path != "c") for path in "abcd"))

    asyncio.run(crowd())

    assert drawn == sorted(set(sent)) == ["a", "b", "d"]


@pytest.mark.parametrize(("is_due", "collected_after"), [(True, [2]), (False, [])])
def test_a_full_collection_waits_until_it_is_due_and_play_is_slack(monkeypatch, is_due, collected_after):
    counts, collected = [0, 300, 300, 600, 600, 605], []  # Before and after each of three spells.

    def count_jobs():
        if not counts:
            raise asyncio.CancelledError
        return counts.pop(0)

    fake = SimpleNamespace(
        get_count=lambda: (0, 0, collector.DUE_AFTER - (not is_due)),
        collect=lambda: collected.append(2 - len(counts) // 2),
    )
    monkeypatch.setattr(collector, "gc", fake)
    monkeypatch.setattr(collector, "LULL_SECONDS", 0)
    with pytest.raises(asyncio.CancelledError):
        asyncio.run(collector.collect_in_lulls(count_jobs))

    assert collected == collected_after


def test_a_sweep_that_is_still_running_is_not_begun_again(db, monkeypatch):
    runs = []

    def update_past_the_next_beat():
        runs.append("begun")
        ratings.sweep_ratings()
        raise ValueError

    monkeypatch.setattr(ratings, "update_ratings", update_past_the_next_beat)
    for count in (1, 2):  # A failure does not stop the next.
        with pytest.raises(ValueError):  # noqa: PT011
            ratings.sweep_ratings()
        assert len(runs) == count
