from celery import shared_task
from django.utils import timezone

from piquet_base import interruptions, thinking
from piquet_base.deadlines import sweep
from piquet_base.transactions import writing

from .models import DealReview
from .services import review_next_deal

# All reviews are one subject, so that they never take more than one thread from the games being played.
_SUBJECT = "reviews"


@sweep(every=0.5)
def sweep_reviews() -> None:
    if DealReview.objects.filter(next_try_at__lte=timezone.now()).exists():
        thinking.ask(review_a_deal, _SUBJECT)


@shared_task
def review_a_deal() -> None:
    with thinking.attending_to(_SUBJECT):
        review_next_deal()


@interruptions.after_setback
def bring_reviews_forward() -> None:
    now = timezone.now()
    with writing():
        DealReview.objects.filter(next_try_at__gt=now).update(next_try_at=now)
