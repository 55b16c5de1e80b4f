"""Adding points to a deal, with the bonus that they earn and the end that they may bring."""

from dataclasses import replace

from .cards import put
from .scores import THIRTY, Outcome, Score, judge_bonus, score_bonus
from .state import DealState, State


def award(state: State, deal: DealState, score: Score) -> DealState:
    """The deal with the score added. Its phase becomes "pique" or "over" if play must stop."""
    rules, seat = state.rules, score.seat
    before = deal.points[seat]
    deal = _add(deal, score)
    may_reach_thirty = before + score.points >= THIRTY and (before < THIRTY or rules.pique == "tricks")
    if may_reach_thirty and score.column != "pique" and (bonus := judge_bonus(rules, deal.scores)):
        deal = deal._replace(bonuses=(*(other for other in deal.bonuses if other.seat != seat), bonus))
        if bonus.outcome == "scored":
            deal = _add(deal, score_bonus(bonus))
        elif bonus.outcome == "offered":
            deal = deal._replace(phase="pique", turn=seat)
    if rules.target is not None and state.banked[seat] + deal.points[seat] >= rules.target:
        return stop(deal)
    return deal


def stop(deal: DealState) -> DealState:
    """The deal cut short by the end of the game."""
    return close_offer(deal, "game-over")._replace(phase="over")


def close_offer(deal: DealState, outcome: Outcome) -> DealState:
    """The deal with any pique that was on offer given its outcome."""
    bonuses = (replace(each, outcome=outcome) if each.outcome == "offered" else each for each in deal.bonuses)
    return deal._replace(bonuses=tuple(bonuses))


def _add(deal: DealState, score: Score) -> DealState:
    points = put(deal.points, score.seat, deal.points[score.seat] + score.points)
    return deal._replace(scores=(*deal.scores, score), points=points)
