"""What a seat may do now."""

from dataclasses import dataclass

from .actions import PARTS, Call, Move, Part, Play
from .calls import list_proofs
from .cards import Cards, Seat
from .exchange import find_discard_limits, refuse_blank
from .game import turn
from .holdings import find_full_call
from .state import State
from .tricks import list_playable, may_turn_up_stock


@dataclass(frozen=True, slots=True)
class Limits:
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Legal:
    """A seat's choices; all empty when it is not that seat's turn.

    Elder declares a blank with one of `blank_counts`, younger with none. Any cards of the hand may be
    called in the part `call`; `full_call` is those that sink nothing.
    """

    exchange: Limits | None = None
    blank: bool = False
    blank_counts: tuple[int, ...] = ()
    call: Part | None = None
    full_call: Cards = ()
    play: Cards = ()
    pique: bool = False
    proofs: tuple[Part, ...] = ()
    turn_up_stock: bool = False

    @property
    def is_forced(self) -> bool:
        """Whether there is nothing to call, or only one card to play.

        A proof not yet asked for does not count as a choice: it cannot change this card, and it keeps.
        """
        return bool(self.call and not self.full_call) or (len(self.play) == 1 and not self.turn_up_stock)


def legal(state: State, seat: Seat | None) -> Legal:
    rules, deal = state.rules, state.deal
    if deal is None or seat is None or seat != turn(state):
        return Legal()
    if deal.phase == "exchange":
        blank = refuse_blank(rules, deal, seat) is None
        counts = tuple(range(1, rules.elder_most + 1)) if blank and seat == deal.elder else ()
        return Legal(Limits(*find_discard_limits(rules, deal, seat)), blank, counts)
    for part in PARTS:
        if deal.phase == part:
            return Legal(call=part, full_call=find_full_call(rules, part, deal.hands[seat]))
    proofs = list_proofs(rules, deal, seat)
    if deal.phase == "pique":
        return Legal(pique=True, proofs=proofs)
    return Legal(
        play=list_playable(deal.hands[seat], deal.lead),
        proofs=proofs,
        turn_up_stock=may_turn_up_stock(rules, deal),
    )


def forced_move(state: State) -> Move | None:
    """The move of the seat on turn if it has no real choice."""
    seat = turn(state)
    choices = legal(state, seat)
    if seat is None or not choices.is_forced:
        return None
    return Call(seat, ()) if choices.call else Play(seat, choices.play[0])
