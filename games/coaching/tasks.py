from celery import shared_task

from piquet_site.core import thinking
from piquet_site.core.deadlines import sweep

from . import search, weekly

# Shared with the reviews that nobody asked for, so that together they take one thread.
_SUBJECT = "background"


@sweep(every=2)
def sweep_puzzles() -> None:
    if search.find_unsearched():
        thinking.ask(search_a_deal, _SUBJECT)


@shared_task
def search_a_deal() -> None:
    with thinking.attending_to(_SUBJECT):
        search.search_next_deal()


@sweep(every=5)
def sweep_deal_of_the_week() -> None:
    weekly.choose_deal()
