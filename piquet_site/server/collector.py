"""A full garbage collection stops every table, for half a second when 500 are in play."""

import gc

from django.urls import get_resolver


def tune_collector() -> None:
    """Leave the loaded code out of collections, and make full ones rare. Call it once, before serving.

    Little garbage lasts until a full one, and at 500 tables this puts minutes between them.
    """
    get_resolver().reverse_dict  # noqa: B018  Imports every view.
    gc.collect()
    gc.freeze()
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, 100 * old)
