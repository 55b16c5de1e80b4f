from celery import shared_task
from django.utils import timezone

from piquet_base.deadlines import hand_out, sweep

from .models import Mail
from .services import can_send_mail, deliver

# A few at a time, so that a slow mail server never ties up the workers that keep the clocks.
_A_SWEEP = 10


@sweep(every=2)
def sweep_mail() -> None:
    if can_send_mail():
        due = Mail.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
        hand_out(send_mail, due.values_list("id", flat=True)[:_A_SWEEP])


@shared_task
def send_mail(mail_id: int) -> None:
    deliver(mail_id)
