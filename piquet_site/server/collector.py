"""A full garbage collection stops every table, for a third of a second with 500 games in memory."""

import gc

from django.urls import get_resolver


def tune_collector() -> None:
    """Leave the loaded code out of collections, and make full ones ten times rarer. Call it once, before serving."""
    get_resolver().reverse_dict  # noqa: B018  Imports every view.
    gc.collect()
    gc.freeze()
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, 10 * old)
