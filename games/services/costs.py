"""Keeping what each reviewed game adds to its players' skill, so that a player's page need not read the log."""

import msgspec
from django.db.models import QuerySet

from games.domain.play import GAME, result_changed
from games.domain.replay import unfold
from games.domain.review.findings import Findings, list_deals
from games.domain.review.skill import find_costs
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.streams import Change
from games.models import DealReview, Game, GameCosts


def list_counted_games() -> QuerySet[Game]:
    """List the finished online games between people. A duplicate game has no score until its boards are released."""
    return Game.objects.with_a_score().filter(paper=False, first__bot="", second__bot="", tally__deals__gt=0)


def keep_costs(game_id: str) -> None:
    """Keep the game's costs, if it counts and all of its deals have been reviewed."""
    if not list_counted_games().filter(id=game_id).exists():
        return
    steps = unfold(store.history(GAME, game_id))
    deals = list_deals(steps)
    kept = dict(DealReview.objects.filter(game=game_id).values_list("last_move", "findings"))
    game = steps[-1].after
    if game.outcome is None or not all(kept.get(deal.last_move) for deal in deals):
        return
    counted = (deal for deal in deals if deal.number not in game.void_boards)
    costs = [find_costs(deal.points, msgspec.convert(kept[deal.last_move], Findings)) for deal in counted]
    with store.write(GAME, game_id) as writer:
        # A ruling may have come meanwhile. Then the background review comes back to this game.
        if writer.head and writer.head.sequence == steps[-1].sequence:
            values = {"deals": msgspec.to_builtins(costs), "next_try_at": None}
            GameCosts.objects.update_or_create(game_id=game_id, defaults=values)


def forget_costs_after_ruling(change: Change[GameState]) -> None:
    game, before = change.after, change.before
    if before and before.outcome and (result_changed(change) or game.actions is not before.actions):
        GameCosts.objects.filter(game=game.id).delete()
