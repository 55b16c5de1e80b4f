from django.core.cache import cache

from . import interruptions
from .deadlines import sweep


@sweep(every=1)
def sweep_interruptions() -> None:
    interruptions.catch_up()


@interruptions.after_setback
def empty_cache() -> None:
    """Its entries expire by the clock, so a lock-out or a lost computation would be waited for too long."""
    cache.clear()
