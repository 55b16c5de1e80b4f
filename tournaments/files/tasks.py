from celery import shared_task
from django.core.cache import cache

from piquet_site.core.deadlines import soon, sweep

from .imports import RUNNING, run_steps
from .models import ImportStep

#: A task is short, so that a worker can stop promptly.
_TASK_SECONDS = 2
_MOST_AT_ONCE = 12


def carry_on() -> None:
    """After an import has been started or undone: write a small one now, and leave a large one to a worker."""
    if ImportStep.objects.count() <= _MOST_AT_ONCE:
        run_steps()
    else:
        soon(continue_import)


@sweep(every=5)
def sweep_imports() -> None:
    """Go on with an import whose process has died."""
    if ImportStep.objects.exists() and not cache.get(RUNNING):
        continue_import()


@shared_task
def continue_import() -> None:
    if run_steps(_TASK_SECONDS):
        soon(continue_import)
