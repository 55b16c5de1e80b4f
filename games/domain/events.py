"""What can happen in a game: in play, at a paper table and in a dispute."""

from datetime import datetime

from msgspec import UNSET, UnsetType, field

from games.engine import Seat
from games.eventlog.events import Event, TextRef, event

from .decisions import Decision
from .moves import Move
from .outcome import GivenUp, Outcome
from .terms import Terms


@event("game.created")
class GameCreated(Event, frozen=True):
    players: tuple[str, str]
    #: The program that plays each seat, or "" for a person.
    bots: tuple[str, str]
    terms: Terms
    #: A release whose engine is older refuses the game, rather than score it by other rules.
    rules_version: int
    #: What the game belongs to, such as a tournament: see `contexts`.
    context: str
    rated: bool
    paper: bool
    first_dealer: Seat | None
    #: Seconds that the players have to say that they are ready.
    appear_within: int | None
    #: The hash of the seed that it shares with the other tables of a duplicate round: see `boards`.
    board_set: str = ""
    #: How often the server's clock had been set back: see `uptime`.
    era: int = 0
    #: Only for practice against the computer: the first deal's pack, in place of a shuffle.
    pack: tuple[str, ...] | UnsetType = UNSET


@event("game.seed_committed")
class SeedCommitted(Event, frozen=True):
    hash: str


@event("game.ready")
class SeatReady(Event, frozen=True):
    seat: Seat
    entropy: str
    filled_in: bool
    #: True if said on a page, which the player may leave: see `LeftTable`.
    expires: bool = field(default=False, name="lapses")


@event("game.left_table")
class LeftTable(Event, frozen=True):
    """The opponent has come, but this seat said too long ago that it was ready, and must say so again."""

    seat: Seat


@event("game.returned")
class Returned(Event, frozen=True):
    """The seat is ready again. Its randomness stands, so leaving cannot change the shuffle."""

    seat: Seat
    expires: bool = field(name="lapses")


@event("game.cut")
class CardsCut(Event, frozen=True):
    cards: tuple[str, str]


@event("game.dealt")
class CardsDealt(Event, frozen=True):
    pack: tuple[str, ...]


@event("game.moved")
class Moved(Event, frozen=True):
    seat: Seat
    number: int
    move: Move
    time_left_ms: int | None
    #: The network's delay, as the server measured it, which was not charged to the clock.
    lag_ms: int = 0


@event("game.downtime_credited")
class DowntimeCredited(Event, frozen=True):
    """The site was down for this long while the game waited for somebody."""

    ms: int


@event("game.clock_set_back")
class ClockSetBack(Event, frozen=True):
    """The server's clock was set back. Deadlines move by `ms`, so that they are as far off as they were."""

    era: int
    ms: int


@event("game.resumed")
class PlayResumed(Event, frozen=True):
    """A dispute's pause ran out with no ruling."""


@event("game.time_called")
class TimeCalled(Event, frozen=True):
    """The deal in hand is the last."""


@event("game.resigned")
class Resigned(Event, frozen=True):
    seat: Seat


@event("game.time_ran_out")
class TimeRanOut(Event, frozen=True):
    seat: Seat


@event("game.not_begun")
class NotBegun(Event, frozen=True):
    """One player, or both, did not come in time."""


@event("game.called_off")
class CalledOff(Event, frozen=True):
    """The game is ended without a result."""

    #: Needed to set aside a result that it has.
    reason: TextRef | None = None


@event("game.result_entered")
class ResultEntered(Event, frozen=True):
    """An organiser has entered the totals, which replace any earlier result."""

    totals: tuple[int, int]
    reason: TextRef | None = None
    #: For a game that was played earlier than it was entered.
    played_at: datetime | None = None
    #: Only for an imported game.
    given_up: GivenUp | None = None


@event("game.dated")
class GameDated(Event, frozen=True):
    """A paper game outside any event was played at this time: as recorded, or as an organiser corrects it."""

    played_at: datetime


@event("game.counted")
class GameCounted(Event, frozen=True):
    """A recorded game now belongs to an event, such as a ladder: see `contexts`."""

    context: str


@event("game.removed")
class GameRemoved(Event, frozen=True):
    """A player takes back a recorded game. It leaves the lists and ratings, as if never made."""


@event("game.boards_released")
class BoardsReleased(Event, frozen=True):
    """Every table of its duplicate round has finished."""


@event("game.closed")
class GameClosed(Event, frozen=True):
    """The game has a result. It is stored so that `verify` catches a change to the engine that would alter it."""

    outcome: Outcome


@event("game.reopened")
class GameReopened(Event, frozen=True):
    """A ruling has left the game without a result. Its cards are known by now, so the unfinished deal is void."""


@event("game.seed_revealed")
class SeedRevealed(Event, frozen=True):
    seed: str


@event("game.result_reported")
class ResultReported(Event, frozen=True):
    """A player reports a paper game's totals. If the opponent has reported others, this opens a dispute."""

    seat: Seat
    totals: tuple[int, int]


@event("game.result_confirmed")
class ResultConfirmed(Event, frozen=True):
    """The player agrees with the opponent's report."""

    seat: Seat
    totals: tuple[int, int]


@event("game.deal_noted")
class DealNoted(Event, frozen=True):
    """A line of a player's score pad, written or corrected. With no points, the last line is struck out."""

    seat: Seat
    deal: int
    points: tuple[int, int] | None


@event("game.record_attached")
class RecordAttached(Event, frozen=True):
    record: TextRef


@event("game.dispute_raised")
class DisputeRaised(Event, frozen=True):
    """A player disputes one event, one deal or, if neither is given, the whole game."""

    seat: Seat
    reason: TextRef
    sequence: int | None = None
    deal: int | None = None
    pause_seconds: int = 0


@event("game.dispute_noted")
class DisputeNoted(Event, frozen=True):
    """An answer, a question or more evidence, from a player or a director."""

    dispute: int
    text: TextRef


@event("game.dispute_withdrawn")
class DisputeWithdrawn(Event, frozen=True):
    dispute: int


@event("game.director_named")
class DirectorNamed(Event, frozen=True):
    dispute: int
    director: str


@event("game.cards_inspected")
class CardsInspected(Event, frozen=True):
    """A director may now see the hidden cards of a running game, as far as this event."""

    dispute: int


@event("game.ruled")
class Ruled(Event, frozen=True):
    decision: Decision
    reason: TextRef
    dispute: int | None = None
    #: Whether it ends that dispute.
    final: bool = True
