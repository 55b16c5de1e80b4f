"""The end of a deal, and of the game."""

from games.rulesets import Rules

from .cards import Seat
from .scoring import stop
from .state import DealState, Result, State

RUBICON = 100


def close_deal(state: State, deal: DealState) -> State:
    """Go on from a deal that is over: to the game's result, or to the next deal."""
    state = state._replace(deal=deal)
    if state.time_called or has_reached_target(state) or _was_last_deal(state):
        return end_game(state)
    return state._replace(
        deal=None,
        number=state.number + 1,
        dealer=None if state.rules.dealer == "cut" else deal.elder,
        banked=state.totals,
        cuts=(),
        earlier=(*state.earlier, deal),
    )


def has_reached_target(state: State) -> bool:
    return state.rules.target is not None and max(state.totals) >= state.rules.target


def end_game(state: State) -> State:
    return state._replace(deal=state.deal and stop(state.deal), result=find_result(state.rules, state.totals))


def find_result(rules: Rules, totals: tuple[int, int]) -> Result:
    """The result of a game that ends with these totals."""
    if totals[0] == totals[1]:
        return Result(None, totals, 0)
    # A penalty can take a total below nothing; it cannot make a win worth less than its base.
    low, high = sorted(max(total, 0) for total in totals)
    value = 1
    if rules.value == "rubicon":
        value = RUBICON + (high + low if low < RUBICON else high - low)
    elif rules.value == "double" and rules.target is not None and 2 * low < rules.target <= high:
        value = 2
    return Result(int(totals[1] > totals[0]), totals, value)


def find_awarded_result(rules: Rules, totals: tuple[int, int], winner: Seat) -> Result:
    """The result of a game resigned, lost on time or awarded: as the totals stand, or the least win."""
    result = find_result(rules, totals)
    if result.winner == winner:
        return result
    return Result(winner, totals, RUBICON if rules.value == "rubicon" else 1)


def _was_last_deal(state: State) -> bool:
    rules = state.rules
    if rules.deals is None:
        return False
    tied = state.totals[0] == state.totals[1]
    return state.number >= rules.deals + rules.extra_deals or (state.number == rules.deals and not tied)
