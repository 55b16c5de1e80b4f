from django.core.cache import cache

from . import interruptions
from .deadlines import sweep


@sweep(every=1)
def sweep_interruptions() -> None:
    interruptions.recover()


@interruptions.on_clock_set_back
def empty_cache() -> None:
    """Clear the cache after the clock is set back, since its entries would otherwise expire too late."""
    cache.clear()
