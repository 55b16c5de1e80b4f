"""Catching up after an outage or a jump of the clock, when stored deadlines no longer say what is due."""

from collections.abc import Callable

from . import uptime
from .deadlines import one_at_a_time
from .models import Uptime
from .transactions import writing

Work = Callable[[], None]

_after_any: list[Work] = []
_after_setback: list[Work] = []


def on_interruption(work: Work) -> Work:
    """Have a function run after every outage or jump of the clock. It may run more than once.

    It must not hand out tasks: its rows are not due, so no sweep would retry one that was lost.
    """
    _after_any.append(work)
    return work


def on_clock_set_back(work: Work) -> Work:
    """Have a function run after the clock is set back, to bring forward what the old clock put off."""
    _after_setback.append(work)
    return work


@one_at_a_time
def recover() -> None:
    """Deal with any new interruption."""
    uptime.note_clock()  # The web server, which keeps the record, may be down.
    new = Uptime.objects.filter(caught_up=False).order_by("id").last()
    if new is None:
        return
    known = Uptime.objects.filter(caught_up=True).order_by("id").last()
    was_set_back = new.era > (known.era if known else 0)
    for work in [*(_after_setback if was_set_back else ()), *_after_any]:
        work()
    with writing():
        Uptime.objects.filter(caught_up=False, id__lte=new.id).update(caught_up=True)
