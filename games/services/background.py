"""Reviewing the games that nobody has asked about, while the club is quiet."""

from datetime import timedelta
from typing import TypeVar

import msgspec
from django.conf import settings
from django.core.cache import cache
from django.db.models import Model, Q, QuerySet
from django.utils import timezone

from games.bots import THINKERS
from games.domain.review.findings import examine
from games.models import DealReview, Game, GameCosts, StoredEvent
from piquet_site.core import live, thinking
from piquet_site.core.transactions import writing

from .costs import keep_costs, list_counted_games
from .review import load_deals, review_topic

#: The club is busy if its log has taken this many events in this time: a move every 3 seconds at nine tables.
BUSY_EVENTS, _BUSY_WITHIN = 60, timedelta(seconds=20)
#: Or with this many online games in play. Older ones are slow games, or abandoned.
BUSY_GAMES, _STARTED_WITHIN = 10, timedelta(hours=1)
_RETRY_AFTER = timedelta(hours=1)
#: How often a club that has caught up looks through its history again, as for a slow game or a late ruling.
_LOOK_BACK_SECONDS = 600
_RECENT = timedelta(days=1)

Row = TypeVar("Row", bound=Model)


def has_time_to_spare() -> bool:
    return bool(settings.PIQUET_BACKGROUND_REVIEWS) and not is_busy()


def is_busy() -> bool:
    """Say whether work that nobody asked for should wait."""
    now = timezone.now()
    latest = StoredEvent.objects.order_by("-id").values_list("at", flat=True)
    in_play = Game.objects.filter(
        status=Game.Status.PLAYING, paper=False, started_at__range=(now - _STARTED_WITHIN, now)
    )
    return (
        any(now - _BUSY_WITHIN < at <= now for at in latest[BUSY_EVENTS - 1 : BUSY_EVENTS])
        or DealReview.objects.filter(next_try_at__lte=now).exists()
        or Game._base_manager.filter(bot_turn_since__isnull=False, to_move__bot__in=THINKERS).exists()
        or in_play.count() >= BUSY_GAMES
    )


def find_unreviewed_game() -> str | None:
    """Find the latest game whose costs are not known, since its players are likeliest to look."""
    due = Q(costs__isnull=True) | Q(costs__next_try_at__lte=timezone.now())
    recent = Game._base_manager.filter(created_at__gte=timezone.now() - _RECENT)
    found = find_work(list_counted_games().filter(due).order_by("-played_at", "id"), recent)
    return found.id if found else None


def find_work(waiting: QuerySet[Row], recent: QuerySet[Row]) -> Row | None:
    """Find the first waiting row. Once there is none, look only among `recent`, whose size does not grow."""
    key = f"caught-up:{waiting.model.__name__}"
    if cache.get(key):
        return waiting.filter(pk__in=recent.values("pk")).first()
    if (found := waiting.first()) is None:
        cache.set(key, True, _LOOK_BACK_SECONDS)
    return found


def review_in_background(game_id: str) -> None:
    """Review a game deal by deal, for as long as the club is quiet. Nothing is locked meanwhile."""
    try:
        if _review_deals(game_id):
            keep_costs(game_id)
    except thinking.Interrupted:
        raise
    except Exception:
        # Let the other games go first.
        with writing():
            values = {"deals": None, "next_try_at": timezone.now() + _RETRY_AFTER}
            GameCosts.objects.update_or_create(game_id=game_id, defaults=values)
        raise


def _review_deals(game_id: str) -> bool:
    reviewed = DealReview.objects.filter(game=game_id, findings__isnull=False)
    for deal in load_deals(game_id):
        if reviewed.filter(last_move=deal.last_move).exists():
            continue
        if is_busy():
            return False
        findings = thinking.spare_time.compute(examine, deal.turns)
        with writing():
            values = {"findings": msgspec.to_builtins(findings), "next_try_at": None}
            DealReview.objects.update_or_create(game_id=game_id, last_move=deal.last_move, defaults=values)
            live.announce(review_topic(game_id))
    return True
