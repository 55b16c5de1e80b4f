"""Best play with all cards seen, through the real engine."""

from collections.abc import Sequence
from functools import reduce
from itertools import combinations

from games import engine
from games.bots.expert.calls import find_caller
from games.bots.expert.outlook import estimate_margin
from games.engine import Cards, Seat, State
from games.engine.state import DealState
from games.eventlog.events import Value
from games.solver import Solver, position_of
from games.solver.bits import to_bits

# How many of the discards that look best are solved.
_SHORT_LIST = 8


class Line(Value, frozen=True):
    """The rest of a deal, with nothing sunk and each card the best for its player's margin. Pairs are by seat."""

    cards: Cards
    #: The whole deal's points, and the game's totals after it.
    points: tuple[int, int]
    totals: tuple[int, int]
    ends_game: bool


def find_best_line(state: State, solver: Solver) -> Line:
    """Play out the deal from any moment after the exchange."""
    number, cards = _deal_of(state).number, []
    while (seat := engine.turn(state := _make_calls(state))) is not None:
        if engine.legal(state, seat).pique:
            state = engine.apply(state, engine.DeclarePique(seat))
        else:
            values = solver.weigh(position_of(state))
            cards.append(max(values, key=values.__getitem__))
            state = engine.apply(state, engine.Play(seat, cards[-1]))
    deal = next(deal for deal in (state.deal, *state.earlier) if deal and deal.number == number)
    return Line(tuple(cards), deal.points, state.totals, state.result is not None)


def weigh_exchange(state: State, exchange: Sequence[engine.Move], solver: Solver) -> dict[Cards, int] | None:
    """Solve the deal after the discard made, the first of these moves, and after the best others of its size.

    The opponent's moves stay as they were. None if the game ended before he had exchanged.
    """
    made, *answers = exchange
    if not isinstance(made, engine.Exchange):
        raise TypeError("The first move must be a discard.")
    # Played out whole, even where the real game would reach its target.
    rules = engine.make_rules(state.rules.name, {**state.rules.house, "target": None, "deals": 1})
    state, seat = state._replace(rules=rules), made.seat

    def after(discards: Cards) -> State:
        return reduce(engine.apply, (engine.Exchange(seat, discards), *answers), state)

    deal = _deal_of(after(made.cards))
    if deal.phase == "exchange":
        return None
    caller, other = find_caller(rules), to_bits(deal.hands[1 - seat])
    with_discards = to_bits((*deal.hands[seat], *made.cards))

    def promise(discards: Cards) -> float:
        hand = with_discards ^ to_bits(discards)
        elder, younger = (hand, other) if seat == deal.elder else (other, hand)
        margin = estimate_margin(rules, elder, younger, (caller.call(elder), caller.call(younger)))
        return margin if seat == deal.elder else -margin

    likely = sorted(combinations(deal.dealt[seat], len(made.cards)), key=promise, reverse=True)[:_SHORT_LIST]
    tried = (engine.sort_cards(made.cards), *likely)
    return {discards: _solve(_make_calls(after(discards)), seat, solver) for discards in tried}


def _solve(state: State, seat: Seat, solver: Solver) -> int:
    deal = _deal_of(state)
    to_come = solver.solve(position_of(state))
    return deal.points[seat] - deal.points[1 - seat] + (to_come if deal.turn == seat else -to_come)


def _make_calls(state: State) -> State:
    while (seat := engine.turn(state)) is not None and (legal := engine.legal(state, seat)).call:
        state = engine.apply(state, engine.Call(seat, legal.full_call))
    return state


def _deal_of(state: State) -> DealState:
    if state.deal is None:
        raise ValueError("There is no deal on the table.")
    return state.deal
