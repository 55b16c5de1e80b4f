"""Finding the puzzles of reviewed deals, and dropping those that a ruling has undone."""

from datetime import timedelta

import msgspec
from django.db.models import Q, QuerySet
from django.utils import timezone

from games import engine
from games.domain.play import GAME
from games.domain.review import puzzles
from games.domain.review.findings import Choice, Findings, PlayedDeal, Turn
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.streams import Change
from games.models import DealReview, Game
from games.services import background
from games.services.review import load_deals
from piquet_site.core import live, thinking
from piquet_site.core.transactions import writing

from .models import Puzzle, Search

_MOST_A_SEAT = 3
_RECENT_REVIEWS = 200
_RETRY_AFTER = timedelta(minutes=10)


def list_unsearched() -> QuerySet[DealReview]:
    is_due = Q(search__isnull=True) | Q(search__retry_at__lte=timezone.now())
    return DealReview.objects.filter(is_due, findings__isnull=False, game__status=Game.Status.CLOSED)


def find_unsearched() -> DealReview | None:
    recent = DealReview.objects.order_by("-id")[:_RECENT_REVIEWS]
    return background.find_work(list_unsearched().order_by("-id"), recent)


def search_next_deal() -> None:
    """Search the deal that was reviewed last. Nothing is locked meanwhile."""
    if (review := find_unsearched()) is None:
        return
    try:
        _search(review)
    except thinking.Interrupted:
        raise
    except Exception:
        # Let the other deals go first.
        with writing():
            Search.objects.update_or_create(
                review=review, defaults={"retry_at": timezone.now() + _RETRY_AFTER}
            )
        raise


def _search(review: DealReview) -> None:
    game = store.load(GAME, review.game_id)
    deal = next((deal for deal in _list_standing_deals(game) if deal.last_move == review.last_move), None)
    found = []
    if deal and not game.setup.pack:
        turns = {turn.sequence: turn for turn in deal.turns}
        for choice in _list_costliest(game, msgspec.convert(review.findings, Findings)):
            if solution := thinking.spare_time.compute(puzzles.solve, turns[choice.sequence]):
                player_id = game.setup.players[choice.seat]
                found.append(make_puzzle(game.id, player_id, turns[choice.sequence], solution))
    # Under the game's lock, so that a ruling comes wholly before this or wholly after.
    with store.write(GAME, game.id) as writer:
        if writer.state.disputes.rulings != game.disputes.rulings:
            return
        Puzzle.objects.bulk_create(found, ignore_conflicts=True)
        Search.objects.update_or_create(review=review, defaults={"retry_at": None})
        for player_id in {puzzle.player_id for puzzle in found}:
            live.announce(live.player_topic(player_id))


def make_puzzle(game_id: str, player_id: str, turn: Turn, solution: puzzles.Solution) -> Puzzle:
    view = engine.view(turn.before, turn.move.seat)
    return Puzzle(
        game_id=game_id,
        sequence=turn.sequence,
        player_id=player_id,
        deal=view.deal_number,
        trick=0 if view.legal.exchange else engine.HAND_SIZE + 1 - len(view.hand),
        cost=solution.made.loss,
        stored_solution=msgspec.to_builtins(solution),
    )


def _list_standing_deals(game: GameState) -> list[PlayedDeal]:
    return [deal for deal in load_deals(game.id) if deal.number not in game.void_boards]


def _list_costliest(game: GameState, findings: Findings) -> list[Choice]:
    costs = {choice: choice.as_known.cost for choice in findings.choices if choice.as_known}
    costly = [choice for choice in sorted(costs, key=lambda c: -costs[c]) if costs[choice] >= puzzles.COSTLY]
    people = (seat for seat in engine.SEATS if not game.setup.bots[seat])
    return [choice for seat in people for choice in [c for c in costly if c.seat == seat][:_MOST_A_SEAT]]


def drop_after_ruling(change: Change[GameState]) -> None:
    """Delete the puzzles of moves that no longer stand, with their answers."""
    game, before = change.after, change.before
    if before is None or not game.closing or len(game.disputes.rulings) == len(before.disputes.rulings):
        return
    standing = [turn.sequence for deal in _list_standing_deals(game) for turn in deal.turns]
    Puzzle.objects.filter(game=game.id).exclude(sequence__in=standing).delete()
    # A ruling can be reversed, and then its deals count again.
    Search.objects.filter(review__game=game.id).delete()
