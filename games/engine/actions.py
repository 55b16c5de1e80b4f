"""Everything that can happen in a game. Fields are plain, so that an action can be stored as JSON."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from .cards import Card, Cards, Seat

Part: TypeAlias = Literal["ruff", "sequences", "sets"]
PARTS: tuple[Part, ...] = ("ruff", "sequences", "sets")


@dataclass(frozen=True, slots=True)
class Cut:
    """The card that each seat cut. The lower rank deals; equal ranks need another cut."""

    cards: tuple[Card, Card]


@dataclass(frozen=True, slots=True)
class Deal:
    """The shuffled pack, top card first."""

    pack: Cards


@dataclass(frozen=True, slots=True)
class DeclareBlank:
    """Elder names the number of cards that he will discard; younger names none."""

    seat: Seat
    count: int | None = None


@dataclass(frozen=True, slots=True)
class Exchange:
    """Discard these cards and draw as many."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class Call:
    """Have the part in hand settled as if the player held only these cards."""

    seat: Seat
    cards: Cards


@dataclass(frozen=True, slots=True)
class Play:
    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class DeclarePique:
    seat: Seat


@dataclass(frozen=True, slots=True)
class PassPique:
    seat: Seat


@dataclass(frozen=True, slots=True)
class AskProof:
    """See the opponent's best combination in a part. It does not use the turn."""

    seat: Seat
    part: Part


@dataclass(frozen=True, slots=True)
class TurnUpStock:
    """Younger shows both players the cards that he left. It does not use the turn."""

    seat: Seat


@dataclass(frozen=True, slots=True)
class Adjust:
    """A director adds points, or takes them away, outside any deal.

    It can end a game that has a target. Once a game is over it stays over, and the higher total wins.
    """

    seat: Seat
    points: int


@dataclass(frozen=True, slots=True)
class VoidDeal:
    """A director drops the deal on the table with its points; the same dealer deals again.

    Voiding the deal in which the game ended reopens the game.
    """


@dataclass(frozen=True, slots=True)
class CallTime:
    """The deal in hand is the last, and the higher total wins. Between deals, the game ends at once."""


Move: TypeAlias = DeclareBlank | Exchange | Call | Play | DeclarePique | PassPique | AskProof | TurnUpStock
Action: TypeAlias = Cut | Deal | Move | Adjust | VoidDeal | CallTime
