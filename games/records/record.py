"""What a record says, before anyone has checked that it can be played."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from games.engine import PARTS, Adjust, CallTime, Cards, Rules, Seat, VoidDeal

SEAT_WORDS = ("first", "second")
DEFAULT_NAMES = ("First", "Second")
ROLES = ("elder", "younger")

HEADER_KEYS = ("rules", "house", "first player", "second player", "score")
PILE_KEYS = (*ROLES, "stock")
BLANK_KEYS = tuple(f"{role} blank" for role in ROLES)
EXCHANGE_KEYS = tuple(f"{role} exchange" for role in ROLES)
CALL_KEYS = tuple(f"{role} {part}" for part in PARTS for role in ROLES)
DEAL_KEYS = ("dealer", *PILE_KEYS, *BLANK_KEYS, *EXCHANGE_KEYS, *CALL_KEYS, "trick", "pique")
RULING_KEYS = ("adjustment", "time", "void")
ENDING_KEYS = ("end", "value")
KEYS = (*HEADER_KEYS, "deal", *DEAL_KEYS, *RULING_KEYS, *ENDING_KEYS, "stop")

EndingKind: TypeAlias = Literal["resigned", "out-of-time", "forfeited", "awarded", "annulled"]
LOSING_WORDS: dict[EndingKind, str] = {
    "resigned": "resigned",
    "out-of-time": "ran out of time",
    "forfeited": "forfeited",
}


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game ended, if not by play. No `winner` means an award of a draw, or an annulment.

    `value` is the game's value; left out, it is worked out from the rules and the totals.
    """

    kind: EndingKind
    winner: Seat | None = None
    value: int | None = None


class CardsLine(NamedTuple):
    line: int
    cards: Cards


class Ruling(NamedTuple):
    """A director's action after so many moves of the deal, or with None after the last that is given."""

    line: int
    action: Adjust | CallTime | VoidDeal
    after: int | None


@dataclass(slots=True)
class DealRecord:
    number: int
    line: int
    # The line of each key that a deal may have only once.
    lines: dict[str, int] = field(default_factory=dict)
    dealer: Seat | None = None
    cards: dict[str, CardsLine] = field(default_factory=dict)
    # The declared blanks, with elder's number.
    blanks: dict[str, int | None] = field(default_factory=dict)
    tricks: list[CardsLine] = field(default_factory=list)
    pique: str = "passed"
    stop_before: str | None = None
    rulings: list[Ruling] = field(default_factory=list)

    @property
    def is_void(self) -> bool:
        return "void" in self.lines


@dataclass(slots=True)
class Record:
    rules: Rules
    names: tuple[str, str]
    totals: tuple[int, int]
    headers: tuple[tuple[str, str], ...]
    # The line of each key that a record may have only once.
    lines: dict[str, int]
    rulings: list[Ruling] = field(default_factory=list)
    deals: list[DealRecord] = field(default_factory=list)
    ending: Ending | None = None
    value: int | None = None
