"""Asking for a review, and working through those asked for."""

from datetime import timedelta

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.domain.play import GAME, result_changed
from games.domain.replay import unfold
from games.domain.review.findings import PlayedDeal, examine, list_deals
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.streams import Change
from games.models import DealReview
from piquet_site.core import live, thinking
from piquet_site.core.errors import Conflict
from piquet_site.core.transactions import writing

from .costs import forget_costs_after_ruling, keep_costs
from .replay_access import load_whole

_RETRY_AFTER = timedelta(minutes=1)


def review_topic(game_id: str) -> str:
    return f"review:{game_id}"


def load_deals(game_id: str) -> list[PlayedDeal]:
    return list_deals(unfold(store.history(GAME, game_id)))


def request_review(game_id: str, user: User) -> None:
    """Queue a review of every deal. Asking again changes nothing."""
    load_whole(game_id, user)
    if not (deals := load_deals(game_id)):
        raise Conflict("nothing-to-review", _("No cards were played online in this game."))
    _queue(game_id, deals)


def review_after_ruling(change: Change[GameState]) -> None:
    """Once a ruling has changed a reviewed game and it is over again, review what is new."""
    forget_costs_after_ruling(change)
    game, before = change.after, change.before
    changed = (
        before and game.disputes.rulings and (result_changed(change) or game.actions is not before.actions)
    )
    if changed and game.outcome and DealReview.objects.filter(game=game.id).exists():
        _queue(game.id, load_deals(game.id))


def review_next_deal() -> None:
    """Review the deal that has waited longest. Nothing is locked meanwhile."""
    with writing():
        row = DealReview.objects.filter(next_try_at__lte=timezone.now()).order_by("next_try_at", "id").first()
        if row is None:
            return
        # Should this one fail, the others go first.
        same = DealReview.objects.filter(id=row.id)
        same.update(next_try_at=timezone.now() + _RETRY_AFTER)
    deal = next((deal for deal in load_deals(row.game_id) if deal.last_move == row.last_move), None)
    findings = thinking.children.compute(examine, deal.turns) if deal else None
    with writing():
        if findings:
            same.update(findings=msgspec.to_builtins(findings), next_try_at=None)
        else:
            same.delete()
        live.announce(review_topic(row.game_id))
    if not DealReview.objects.filter(game=row.game_id, findings__isnull=True).exists():
        keep_costs(row.game_id)


def _queue(game_id: str, deals: list[PlayedDeal]) -> None:
    rows = [
        DealReview(game_id=game_id, last_move=deal.last_move, next_try_at=timezone.now()) for deal in deals
    ]
    with writing():
        DealReview.objects.bulk_create(rows, ignore_conflicts=True)
        live.announce(review_topic(game_id))
