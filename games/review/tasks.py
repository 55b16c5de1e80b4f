from celery import shared_task
from django.utils import timezone

from piquet_base import thinking
from piquet_base.deadlines import sweep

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
