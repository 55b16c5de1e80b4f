"""A full garbage collection stops every table, for half a second when 500 are in play."""

import asyncio
import gc
from collections.abc import Callable

from django.urls import get_resolver

#: Collections of the middle generation after which a full one is due. At 500 tables that is about five minutes.
DUE_AFTER = 1000
#: How many times as long it may wait for a lull.
_PATIENCE = 10
#: A lull is this long, with fewer than so many jobs for the sockets.
LULL_SECONDS, LULL_JOBS = 2.0, 20


def tune_collector() -> None:
    """Leave the loaded code out of collections, and make Python's own full ones rare. Call it once, before serving."""
    get_resolver().reverse_dict  # noqa: B018  Imports every view.
    gc.collect()
    gc.freeze()
    young, middle, _old = gc.get_threshold()
    gc.set_threshold(young, middle, _PATIENCE * DUE_AFTER)


async def collect_in_lulls(count_jobs: Callable[[], int]) -> None:
    """Make a full collection that is due at a time when it stops few moves, until cancelled."""
    while True:
        before = count_jobs()
        await asyncio.sleep(LULL_SECONDS)
        if gc.get_count()[2] >= DUE_AFTER and count_jobs() - before < LULL_JOBS:
            gc.collect()
