from piquet_site.core.deadlines import one_at_a_time, sweep

from .plans import are_outdated
from .services import OUTBOX, request_update, update_ratings


@sweep(every=1)
@one_at_a_time
def sweep_ratings() -> None:
    if are_outdated() and not OUTBOX.subjects().exists():
        request_update()
    update_ratings()
