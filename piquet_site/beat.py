"""Beat's scheduler."""

import time
from typing import Any

from celery import beat

from .core.deadlines import SCHEDULE


class MonotonicScheduler(beat.Scheduler):
    """Times the sweeps by the monotonic clock. Celery's own stops for as long as the wall clock is set back."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._due: dict[str, float] = {}

    def tick(self, *args: Any, **kwargs: Any) -> float:
        """Send the sweeps that are due, and give the seconds until the next."""
        for name, sweep in SCHEDULE.items():
            now = time.monotonic()
            if self._due.setdefault(name, now + sweep["schedule"]) <= now:
                self._due[name] = now + sweep["schedule"]
                # With no producer of its own, beat takes one from the pool, and so outlives a lost broker.
                self.apply_entry(self.schedule[name])
        return max(min(self._due.values()) - time.monotonic(), 0)
