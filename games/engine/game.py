"""Starting a game and applying actions to it."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, cast

from games.rulesets import Rules
from piquet_site.core.translatable import gettext_noop

from . import actions
from .actions import Action, Move
from .calls import ask_proof, call, open_calls
from .cards import HAND_SIZE, HEIGHT, SEATS, Card, Cards, Seat, put, sort_cards, split_pack
from .ending import close_deal, end_game, has_reached_target
from .errors import IllegalMove, RulesError
from .exchange import declare_blank, exchange
from .state import DealState, State
from .tricks import choose_pique, play, turn_up_stock

_MOVES: dict[type, Callable[[State, DealState, Any], DealState]] = {
    actions.DeclareBlank: declare_blank,
    actions.Exchange: exchange,
    actions.Call: call,
    actions.Play: play,
    actions.DeclarePique: choose_pique,
    actions.PassPique: choose_pique,
    actions.AskProof: ask_proof,
    actions.TurnUpStock: turn_up_stock,
}


def new_game(
    rules: Rules, first_dealer: Seat | None = None, totals: tuple[int, int] = (0, 0), first_deal: int = 1
) -> State:
    """A game before its first cut, or before its first deal if the dealer is given."""
    state = State(rules, None, first_deal, first_dealer, (totals[0], totals[1]))
    if first_dealer not in (None, *SEATS):
        raise RulesError(gettext_noop("The dealer must be the first or the second player."))
    if has_reached_target(state):
        raise RulesError(
            gettext_noop("The game would already be over: it ends at %(target)s."), target=rules.target or 0
        )
    # Extra deals are played only after a tie.
    too_late = rules.deals is not None and (
        first_deal > rules.deals + rules.extra_deals
        or (first_deal == rules.deals + 1 and totals[0] != totals[1])
    )
    if first_deal < 1 or too_late:
        raise RulesError(gettext_noop("This game has no deal %(number)s."), number=first_deal)
    return state


def needs(state: State) -> Literal["cut", "deal"] | None:
    """The chance action that the game is waiting for, if any."""
    if state.deal or state.result:
        return None
    return "cut" if state.dealer is None else "deal"


def turn(state: State) -> Seat | None:
    return None if state.deal is None or state.result else state.deal.turn


def apply(state: State, action: Action) -> State:
    """The state after the action. Raises IllegalMove if the rules refuse it."""
    make_move = _MOVES.get(type(action))
    if make_move is None:
        return _intervene(state, action)
    if state.result:
        raise _game_over()
    if state.deal is None or cast(Move, action).seat != state.deal.turn:
        raise IllegalMove("not-your-turn", gettext_noop("It is not your turn."))
    return _go_on(state, make_move(state, state.deal, action))


def name_dealer(state: State, dealer: Seat) -> State:
    """Settle a cut whose cards nobody wrote down."""
    _require_need(state, "cut")
    return state._replace(dealer=dealer)


def start_at_ruffs(state: State, elder: Sequence[Card], younger: Sequence[Card]) -> State:
    """In place of a deal, take the hands as they were after the exchange."""
    _require_need(state, "deal")
    cards = {*elder, *younger}.intersection(state.rules.pack)
    if (len(elder), len(younger), len(cards)) != (HAND_SIZE, HAND_SIZE, 2 * HAND_SIZE):
        raise IllegalMove("bad-pack", gettext_noop("Each hand must be twelve different cards of the pack."))
    return _go_on(state, open_calls(state, _lay_out(state, sort_cards(elder), sort_cards(younger), ())))


def _intervene(state: State, action: Action) -> State:
    """Apply an action of chance or of the director."""
    match action:
        case actions.Cut():
            return _cut(state, action.cards)
        case actions.Deal():
            return _deal(state, action.pack)
        case actions.Adjust():
            return _adjust(state, action)
        case actions.VoidDeal():
            return _void_deal(state)
        case actions.CallTime():
            return _call_time(state)
    raise TypeError(f"{type(action).__name__} is not an action.")


def _go_on(state: State, deal: DealState) -> State:
    return close_deal(state, deal) if deal.phase == "over" else State(state.rules, deal, *state[2:])


def _cut(state: State, cards: Sequence[Card]) -> State:
    _require_need(state, "cut")
    if len(cards) != 2 or len(set(cards).intersection(state.rules.pack)) != 2:
        raise IllegalMove("bad-cut", gettext_noop("A cut is two different cards of the pack."))
    first, second = cards
    dealer = None if HEIGHT[first] == HEIGHT[second] else int(HEIGHT[second] < HEIGHT[first])
    return state._replace(dealer=dealer, cuts=(*state.cuts, (first, second)))


def _deal(state: State, pack: Sequence[Card]) -> State:
    _require_need(state, "deal")
    if len(pack) != len(state.rules.pack) or set(pack) != set(state.rules.pack):
        raise IllegalMove(
            "bad-pack",
            gettext_noop("The pack must hold each of its %(count)s cards once."),
            count=len(state.rules.pack),
        )
    return state._replace(deal=_lay_out(state, *split_pack(pack)))


def _lay_out(state: State, elder: Cards, younger: Cards, stock: Cards) -> DealState:
    dealer = 1 if state.dealer else 0
    hands = (elder, younger) if dealer else (younger, elder)
    return DealState(state.number, dealer, hands, stock, hands, "exchange", 1 - dealer)


def _adjust(state: State, action: actions.Adjust) -> State:
    if action.seat not in SEATS:
        raise IllegalMove("no-such-seat", gettext_noop("Points go to the first or the second player."))
    banked = put(state.banked, action.seat, state.banked[action.seat] + action.points)
    state = state._replace(banked=banked, adjustments=(*state.adjustments, action))
    return end_game(state) if state.result or has_reached_target(state) else state


def _void_deal(state: State) -> State:
    if state.deal is None:
        raise IllegalMove("no-deal", gettext_noop("There is no deal on the table to void."))
    state = state._replace(deal=None, result=None)
    return end_game(state) if has_reached_target(state) else state


def _call_time(state: State) -> State:
    if state.result:
        raise _game_over()
    if state.time_called:
        raise IllegalMove("time-already-called", gettext_noop("Time has already been called."))
    state = state._replace(time_called=True)
    return state if state.deal else end_game(state)


def _require_need(state: State, need: Literal["cut", "deal"]) -> None:
    if state.result:
        raise _game_over()
    if needs(state) == need:
        return
    if need == "cut":
        raise IllegalMove("no-cut-due", gettext_noop("No cut is due."))
    raise IllegalMove("no-deal-due", gettext_noop("No deal is due."))


def _game_over() -> IllegalMove:
    return IllegalMove("game-over", gettext_noop("The game is over."))
