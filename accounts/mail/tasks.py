import threading
import time
from datetime import timedelta

from celery import shared_task
from django.db.models import QuerySet
from django.utils import timezone

from piquet_site.core import interruptions
from piquet_site.core.deadlines import EXPIRY_SECONDS, sweep
from piquet_site.core.transactions import writing

from .models import RETRY_MINUTES, Mail
from .services import can_send_mail, deliver

QUEUE = "mail"
#: The most threads of one worker that wait on the mail server, since it may also be keeping the clocks.
THREADS = 2
_SWEEP_SECONDS = 2
_MAILS_PER_TASK = 100

_threads = threading.BoundedSemaphore(THREADS)


@sweep(every=_SWEEP_SECONDS)
def sweep_mail() -> None:
    if can_send_mail():
        for _mail in _find_due()[:THREADS]:
            send_due_mail.apply_async(queue=QUEUE, expires=EXPIRY_SECONDS)


@shared_task
def send_due_mail() -> None:
    """Send mail until the next sweep, so that a worker that is asked to stop has little to finish."""
    if not _threads.acquire(blocking=False):
        return
    try:
        stop_at = time.monotonic() + _SWEEP_SECONDS
        for mail_id in list(_find_due()[:_MAILS_PER_TASK]):
            deliver(mail_id)
            if time.monotonic() > stop_at:
                break
    finally:
        _threads.release()


@interruptions.on_clock_set_back
def bring_mail_forward() -> None:
    now = timezone.now()
    # A mail that has been tried may be on its way at this moment, and the first wait outlasts an attempt.
    retry_at = now + timedelta(minutes=RETRY_MINUTES[0])
    with writing():
        Mail.objects.filter(attempts=0, due_at__gt=now).update(due_at=now)
        Mail.objects.filter(due_at__gt=retry_at, attempts__lte=len(RETRY_MINUTES)).update(due_at=retry_at)


def _find_due() -> "QuerySet[Mail, int]":
    return Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at").values_list("id", flat=True)
