"""The shape of a view. Pairs are by seat; None in place of cards means that the viewer may not see them."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from games.rulesets import Rules

from .actions import Adjust, Part
from .cards import SEATS, Card, Cards, Seat
from .choices import Legal
from .holdings import Holding
from .rules import make_rules
from .scores import Bonus, Score
from .state import Phase, Result, Trick

Answer: TypeAlias = Literal["good", "not-good", "equal", "nothing"]


@dataclass(frozen=True, slots=True)
class HouseValue:
    name: str
    value: int | str


@dataclass(frozen=True, slots=True)
class PlayerView:
    """One player's cards in the deal on the table."""

    hand: Cards | None = None
    hand_count: int = 0
    # The viewer's own, or the opponent's once shown as a blank.
    dealt: Cards | None = None
    declared_blank: bool = False
    blank_count: int | None = None
    # None until the player has exchanged.
    discard_count: int | None = None
    discards: Cards | None = None
    drawn: Cards | None = None


@dataclass(frozen=True, slots=True)
class StockCard:
    """One place in the stock as it was dealt."""

    card: Card | None
    drawn_by: Seat | None


@dataclass(frozen=True, slots=True)
class CallView:
    """One part of the calls, as a conversation.

    `elder` and `younger` are what each was heard to say of his best holding; `younger` is None where
    it went unheard. `answer` is None until younger gives it, and "nothing" if neither called anything.
    `best` has each seat's best holding in full where the viewer knows it: his own, or one shown as proof.
    """

    part: Part
    elder: Holding
    answer: Answer | None
    younger: Holding | None
    winner: Seat | None
    best: tuple[Holding | None, Holding | None]
    proved: tuple[bool, bool]


@dataclass(frozen=True, slots=True)
class DealSummary:
    """What has been said, played and scored in a deal, as far as the viewer may know."""

    number: int
    dealer: Seat
    calls: tuple[CallView, ...]
    tricks: tuple[Trick, ...]
    tricks_won: tuple[int, int]
    scores: tuple[Score, ...]
    bonuses: tuple[Bonus, ...]
    points: tuple[int, int]

    def count_column(self, column: str) -> tuple[int, int]:
        """Add up each seat's points in one column of the score sheet."""
        scores = [score for score in self.scores if score.column == column]
        first, second = (sum(score.points for score in scores if score.seat == seat) for seat in SEATS)
        return first, second


@dataclass(frozen=True, slots=True)
class View:
    """All that one seat, a spectator or the referee may know of a game."""

    seat: Seat | None
    rule_set: str
    house: tuple[HouseValue, ...]
    target: int | None
    # The number of the last deal, where the game has no target.
    last_deal: int | None
    phase: Phase
    deal_number: int
    dealer: Seat | None
    turn: Seat | None
    legal: Legal
    cuts: tuple[tuple[Card, Card], ...]
    players: tuple[PlayerView, PlayerView]
    stock: tuple[StockCard, ...]
    stock_left: int
    stock_turned_up: bool
    # The card led to the trick in progress, and by whom.
    lead: Card | None
    leader: Seat | None
    deal: DealSummary | None
    earlier: tuple[DealSummary, ...]
    totals: tuple[int, int]
    # Younger has won a part, and `totals` leaves out its points until elder leads.
    points_hidden: bool
    adjustments: tuple[Adjust, ...]
    time_called: bool
    result: Result | None

    @property
    def rules(self) -> Rules:
        return make_rules(self.rule_set, {rule.name: rule.value for rule in self.house})

    @property
    def hand(self) -> Cards:
        """The viewer's own hand."""
        return () if self.seat is None else self.players[self.seat].hand or ()

    @property
    def elder(self) -> Seat | None:
        return None if self.dealer is None else 1 - self.dealer

    @property
    def deals(self) -> tuple[DealSummary, ...]:
        """Every deal so far, the one on the table last."""
        return (*self.earlier, self.deal) if self.deal else self.earlier
