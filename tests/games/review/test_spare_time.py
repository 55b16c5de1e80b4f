import multiprocessing
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from piquet_site.core import thinking
from tests.support.background import wait_until


def test_work_in_spare_time_gives_up_its_thread_to_urgent_work(monkeypatch):
    monkeypatch.setattr(thinking, "spare_time", spare_time := thinking._SpareTime())
    with ThreadPoolExecutor(1) as threads:
        try:
            assert spare_time.compute(abs, -1) == 1
            if hasattr(os, "nice"):
                assert spare_time.compute(os.nice, 0) == 19
            slow = threads.submit(spare_time.compute, time.sleep, 3600)
            wait_until(lambda: spare_time._running)
            with pytest.raises(thinking.Interrupted):
                spare_time.compute(abs, -1)
            assert thinking.children.compute(abs, -2) == 2
            assert isinstance(slow.exception(timeout=60), thinking.Interrupted)
        finally:
            with thinking.children.stopped():
                assert multiprocessing.active_children() == []
