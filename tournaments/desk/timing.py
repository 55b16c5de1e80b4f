"""How long an evening takes: the rounds that fit in it, and when it is likely to finish."""

from datetime import datetime, timedelta
from statistics import mean

from tournaments.domain import draw, schedule
from tournaments.domain.plan import Plan
from tournaments.domain.state import TournamentState
from tournaments.pairing import count_all_play_all, count_knockout_rounds

# Rules of thumb, not measurements. An event's own pace replaces them once it has finished a round.
_DEAL_ON_PAPER = timedelta(minutes=8)
_DEAL_ONLINE = timedelta(minutes=4)
_WINNERS_POINTS_A_DEAL = 25
_CHANGEOVER = timedelta(minutes=5)
# A "round" shorter than this was typed in after the fact, and says nothing of the pace.
_SHORTEST_ROUND = timedelta(minutes=5)
_STEP = timedelta(minutes=5)

_USUAL_ROUNDS = 4
_MOST_PROPOSED = 9


def estimate_match(plan: Plan) -> timedelta:
    rules = plan.terms.rules
    deals = rules.deals or -(-(rules.target or 0) // _WINNERS_POINTS_A_DEAL)
    return _deal_time(plan) * deals * plan.games


def propose_rounds(plan: Plan, available: timedelta | None, players: int | None) -> int:
    """Propose as many rounds as fit, leaving room for a playoff and needing no rematch."""
    most = min(_MOST_PROPOSED, count_all_play_all(players or 2 * _MOST_PROPOSED))
    if available is None:
        return min(_USUAL_ROUNDS, most)
    fitting = available // (estimate_match(plan) + _CHANGEOVER) - count_knockout_rounds(plan.playoff)
    return max(1, min(fitting, most))


def propose_round_length(plan: Plan, rounds: int, available: timedelta) -> timedelta:
    """Propose when to call time, so that the last deal is finished and the next round seated within its share."""
    share = available / rounds - _CHANGEOVER - _deal_time(plan) / 2
    return max(min(share, 2 * estimate_match(plan)) // _STEP, 1) * _STEP


def estimate_event(plan: Plan, rounds: int) -> timedelta:
    return (_cut_short(plan, estimate_match(plan)) + _CHANGEOVER) * rounds


def suits_round_robin(plan: Plan, players: int) -> bool:
    """Whether there are so many rounds that all play all, which a round robin does more fairly."""
    return plan.stage.has_chosen_rounds and players > 2 and plan.rounds >= players - 1


def expect_finish(t: TournamentState, now: datetime) -> datetime | None:
    """Estimate when it will finish; None if it is over, has no rounds, or is not played at one sitting."""
    clock = t.plan.terms.clock
    if t.status in ("finished", "cancelled") or t.plan.by_arrangement or (clock and clock.per_move):
        return None
    if not t.plan.has_rounds:
        return None
    takes, finish = _round_time(t), now
    if t.unfinished:
        finish = max(now + _deal_time(t.plan) / 2, t.rounds[-1].clock_from + takes)
    pause = timedelta(seconds=t.plan.interval) if t.plan.pace == "interval" else _CHANGEOVER
    for number in range(len(t.rounds) + 1, draw.count_rounds(t) + 1):
        announced = schedule.set_time_of(t, number)
        finish = (max(announced, finish) if announced else finish + pause) + takes
    return finish


def _round_time(t: TournamentState) -> timedelta:
    """Estimate the time from a round's publication to its last result."""
    ends = [later.published_at - _CHANGEOVER for later in t.rounds[1:]]
    if t.rounds and not t.unfinished:
        ends.append(t.result_at)
    taken = [end - each.clock_from for each, end in zip(t.rounds, ends, strict=False)]
    usual = estimate_match(t.plan)
    # Rounds a week apart say nothing of the pace either.
    seconds = [each.total_seconds() for each in taken if _SHORTEST_ROUND <= each <= 3 * usual]
    return _cut_short(t.plan, timedelta(seconds=mean(seconds)) if seconds else usual)


def _cut_short(plan: Plan, takes: timedelta) -> timedelta:
    if plan.round_length is None:
        return takes
    return min(takes, timedelta(seconds=plan.round_length) + _deal_time(plan) / 2)


def _deal_time(plan: Plan) -> timedelta:
    return _DEAL_ONLINE if plan.venue == "online" else _DEAL_ON_PAPER
