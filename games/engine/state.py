"""A game's whole state, hidden cards included. Only a view of it may leave the server.

The states are named tuples because a game is refolded at every move, and they copy several times as
fast as frozen dataclasses.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from games.rulesets import Rules

from .actions import Adjust, Part
from .cards import Card, Cards, Seat
from .holdings import Holding
from .scores import Bonus, Score

Phase: TypeAlias = Literal["cut", "deal", "exchange", "ruff", "sequences", "sets", "tricks", "pique", "over"]


@dataclass(frozen=True, slots=True)
class Result:
    """`winner` is None for a draw, whose value is 0."""

    winner: Seat | None
    totals: tuple[int, int]
    value: int


@dataclass(frozen=True, slots=True)
class Trick:
    leader: Seat
    lead: Card
    reply: Card
    winner: Seat


class Draw(NamedTuple):
    """One player's exchange; `start` is the place in the stock of the first card drawn."""

    discards: Cards
    start: int


class Contest(NamedTuple):
    """One part of the calls. `younger` is None until he has answered."""

    part: Part
    elder: tuple[Holding, ...]
    younger: tuple[Holding, ...] | None = None
    winner: Seat | None = None


class DealState(NamedTuple):
    """One deal. Pairs are by seat, and hands are sorted."""

    number: int
    dealer: Seat
    dealt: tuple[Cards, Cards]
    stock: Cards
    hands: tuple[Cards, Cards]
    phase: Phase
    turn: Seat
    blanks: tuple[bool, bool] = (False, False)
    blank_count: int | None = None
    draws: tuple[Draw | None, Draw | None] = (None, None)
    contests: tuple[Contest, ...] = ()
    # Whose holding has been asked for, and in which part.
    proofs: tuple[tuple[Seat, Part], ...] = ()
    stock_turned_up: bool = False
    tricks: tuple[Trick, ...] = ()
    lead: Card | None = None
    scores: tuple[Score, ...] = ()
    points: tuple[int, int] = (0, 0)
    bonuses: tuple[Bonus, ...] = ()

    @property
    def elder(self) -> Seat:
        return 1 - self.dealer

    @property
    def elder_has_led(self) -> bool:
        return bool(self.tricks or self.lead)


class State(NamedTuple):
    """A game. `deal` is None between deals; the deal in which the game ends stays on the table."""

    rules: Rules
    deal: DealState | None
    # The number and dealer of the deal on the table, or else of the next. No dealer: cut for one.
    number: int
    dealer: Seat | None
    # The totals without the points of the deal on the table.
    banked: tuple[int, int]
    cuts: tuple[tuple[Card, Card], ...] = ()
    earlier: tuple[DealState, ...] = ()
    adjustments: tuple[Adjust, ...] = ()
    time_called: bool = False
    result: Result | None = None

    @property
    def totals(self) -> tuple[int, int]:
        """The true totals, which may include points that elder has not heard of yet."""
        if self.deal is None:
            return self.banked
        return self.banked[0] + self.deal.points[0], self.banked[1] + self.deal.points[1]
