from piquet_site.core.deadlines import sweep

from .models import RatingDue
from .plans import are_outdated
from .services import request_update, update_ratings


@sweep(every=10)
def sweep_ratings() -> None:
    if are_outdated() and not RatingDue.objects.exists():
        request_update()
    update_ratings()
