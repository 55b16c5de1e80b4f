"""A review, and best play from a disputed move, for those who may see the cards."""

from typing import Literal

import msgspec
from django.utils.translation import gettext as _

from accounts.models import User
from games import engine
from games.domain.events import Moved
from games.domain.play import GAME
from games.domain.replay import unfold
from games.domain.review.findings import Findings, PlayedDeal
from games.domain.review.lines import Line, find_best_line
from games.domain.state import GameState
from games.eventlog import store
from games.eventlog.events import Value
from games.models import DealReview
from games.services import dispute_access
from games.services.replay_access import find_last_shown
from games.services.review import load_deals
from games.solver import Solver
from piquet_site.core.errors import Conflict, Forbidden, NotFound


class Split(Value, frozen=True):
    """The first player's margin, and an estimate of its two parts.

    `play` is what the second player's choices cost less what the first's did; `cards` is the rest.
    """

    margin: int
    cards: int
    play: int


class ReviewedDeal(Value, frozen=True):
    number: int
    points: tuple[int, int]
    #: Both None until the deal has been reviewed.
    split: Split | None
    findings: Findings | None


class Review(Value, frozen=True):
    status: Literal["not-requested", "working", "ready"]
    #: Of all the deals, once it is ready.
    split: Split | None
    deals: list[ReviewedDeal]


class BestPlay(Value, frozen=True):
    """Best play with all cards seen: in place of the disputed move, and after it."""

    sequence: int
    #: None where that moment is in the exchange, or after the deal's end.
    instead: Line | None
    after: Line | None


def read_review(game: GameState) -> Review:
    """Read a review as far as it has been worked out. Get the game from `load_whole`, which checks access."""
    played = load_deals(game.id)
    kept = dict(DealReview.objects.filter(game=game.id).values_list("last_move", "findings"))
    deals = [_read_deal(deal, kept.get(deal.last_move)) for deal in played]
    if not played or any(deal.last_move not in kept for deal in played):
        return Review("not-requested", None, deals)
    splits = [deal.split for deal in deals if deal.split]
    if len(splits) < len(deals):
        return Review("working", None, deals)
    margin, play = sum(split.margin for split in splits), sum(split.play for split in splits)
    return Review("ready", Split(margin, margin - play, play), deals)


def _read_deal(deal: PlayedDeal, stored: object) -> ReviewedDeal:
    if stored is None:
        return ReviewedDeal(deal.number, deal.points, None, None)
    findings = msgspec.convert(stored, Findings)
    margin, play = deal.points[0] - deal.points[1], round(findings.cost_to(1) - findings.cost_to(0))
    return ReviewedDeal(deal.number, deal.points, Split(margin, margin - play, play), findings)


def find_best_play(game_id: str, dispute: int, user: User | None) -> BestPlay:
    """Solve the deal from a disputed move, for a director who may see the cards at that move."""
    game = store.load(GAME, game_id)
    dispute_access.require_director(game, user)
    if (case := game.disputes.case(dispute)) is None:
        raise NotFound("no-such-dispute", _("This game has no such dispute."))
    step = unfold(store.history(GAME, game_id))[case.sequence - 1] if case.sequence else None
    if step is None or not isinstance(step.recorded.event, Moved):
        raise Conflict("no-disputed-move", _("This dispute is not about one move."))
    if step.sequence > find_last_shown(game, user):
        raise Forbidden(
            "cards-hidden", _("Best play is shown to a director who has looked at the hidden cards.")
        )
    solver = Solver(game.cards.rules)
    instead, after = (
        find_best_line(state, solver) if _is_past_exchange(state) else None
        for state in (step.before.cards, step.after.cards)
    )
    if not (instead or after):
        raise Conflict(
            "in-the-exchange", _("Best play can be worked out only once both players have exchanged.")
        )
    return BestPlay(step.sequence, instead, after)


def _is_past_exchange(state: engine.State) -> bool:
    return state.deal is not None and state.deal.phase not in ("exchange", "over")
