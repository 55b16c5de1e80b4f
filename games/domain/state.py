"""A game's state. It holds the hidden cards, so only `seats.table_view` may show it to a player."""

from datetime import datetime, timedelta
from typing import Literal

from msgspec.structs import replace

from games import engine
from games.engine import SEATS, Seat
from games.engine.cards import put
from games.eventlog.events import Recorded, Value

from . import events as e
from . import shuffle
from .disputes import Disputes
from .moves import Move
from .outcome import Outcome, on_points, score_boards
from .paper_sheet import PaperSheet
from .terms import MS

#: "held": played out, but not closed until the other tables of its duplicate round have finished.
Status = Literal["waiting", "playing", "held", "closed"]
#: How long "I am ready" shows that a player is still at the page.
READY_FOR = timedelta(seconds=10)
#: The context of a game that is played on from another's decision. Its cards are known, so it is on no list.
PRACTICE = "practice"


class GameState(Value, frozen=True):
    id: str
    setup: e.GameCreated
    created_at: datetime
    cards: engine.State
    #: When the present wait began, moved later by any downtime.
    since: datetime
    #: How far downtime has been counted.
    credited_until: datetime
    #: Each seat's time at `since`.
    time_left_ms: tuple[int, int] | None
    #: The era of the server's clock to which those times belong: see `uptime`.
    era: int
    #: The engine's actions that led to `cards`.
    actions: tuple[engine.Action, ...] = ()
    #: The number that the next move must name. It only rises.
    number: int = 1
    #: Earlier moves by seat and request key, to recognise a repeated request.
    requests: dict[tuple[Seat, str], e.Moved] = {}
    seed_hash: str = ""
    seed: str = ""
    entropy: tuple[str, str] = ("", "")
    #: When the waiting seat said that it was ready, if that expires.
    ready_at: datetime | None = None
    #: The seats that must say again that they are ready.
    left_table: frozenset[Seat] = frozenset()
    #: The seats that may not know that the clocks have started, until they move.
    seats_to_notify: frozenset[Seat] = frozenset()
    #: How many cuts and deals have been drawn from a seed.
    draws: int = 0
    started_at: datetime | None = None
    #: An end that did not come from the cards.
    stopped: Outcome | None = None
    #: The result as last closed, and the event that closed it.
    outcome: Outcome | None = None
    closing: Recorded | None = None
    played_at: datetime | None = None
    #: Sequence numbers: of the latest move, and of the moves that stand in the present deal.
    last_move: int = 0
    deal_moves: tuple[int, ...] = ()
    #: The event that last entered, confirmed or ruled on the totals.
    entry: Recorded | None = None
    paused_until: datetime | None = None
    reopened: bool = False
    removed: bool = False
    boards_released: bool = False
    void_boards: frozenset[int] = frozenset()
    disputes: Disputes = Disputes()
    sheet: PaperSheet = PaperSheet()

    @property
    def verdict(self) -> Outcome | None:
        """The result that the events so far add up to."""
        verdict = self.stopped or (on_points("played", self.cards.result) if self.cards.result else None)
        if verdict and verdict.has_score and self.setup.board_set:
            return replace(verdict, boards=score_boards(self.cards, self.void_boards))
        return verdict

    @property
    def entered_by_player(self) -> bool:
        """Whether the result was entered by an organiser who played in the game."""
        if not (self.outcome and self.outcome.ending == "entered" and self.entry):
            return False
        return isinstance(self.entry.event, e.ResultEntered) and self.entry.actor in self.setup.players

    @property
    def boards_are_secret(self) -> bool:
        return bool(self.setup.board_set) and not self.boards_released

    @property
    def due_outcome(self) -> Outcome | None:
        """The result that `outcome` should be. The game is closed or reopened whenever they differ."""
        return None if self.boards_are_secret and self.draws else self.verdict

    @property
    def status(self) -> Status:
        if self.verdict:
            return "closed" if self.due_outcome else "held"
        return "playing" if self.setup.paper or all(self.ready) else "waiting"

    @property
    def ready(self) -> tuple[bool, bool]:
        first, second = self.entropy
        return bool(first) and 0 not in self.left_table, bool(second) and 1 not in self.left_table

    def may_have_left(self, seat: Seat, now: datetime) -> bool:
        """Whether a seat that is waiting for its opponent must be asked again before the clocks start."""
        if self.status != "waiting" or not self.ready[seat] or self.ready_at is None:
            return False
        return abs(now - self.ready_at) > READY_FOR

    @property
    def turn(self) -> Seat | None:
        return engine.turn(self.cards) if self.status == "playing" and not self.paused_until else None

    @property
    def bot_to_move(self) -> str:
        return "" if (turn := self.turn) is None else self.setup.bots[turn]

    @property
    def deadline(self) -> datetime | None:
        """When somebody will have run out of time, unless the site was down meanwhile."""
        # A ruling can come days later, so nobody is held to a time for coming back.
        if self.setup.appear_within is not None and not self.reopened and self.status == "waiting":
            return self.since + timedelta(seconds=self.setup.appear_within)
        if self.time_left_ms is None or (turn := self.turn) is None or self.setup.bots[turn]:
            return None
        return self.since + timedelta(milliseconds=self.time_left_ms[turn])

    @property
    def due_at(self) -> datetime | None:
        """When the table must act, if nobody else has."""
        return self.paused_until or self.deadline

    def is_overdue(self, now: datetime) -> bool:
        return (deadline := self.deadline) is not None and deadline <= now

    def clocks_at(self, now: datetime) -> tuple[int, int] | None:
        """Each seat's milliseconds left. A computer player's clock never runs."""
        if self.time_left_ms is None or (turn := self.turn) is None or (deadline := self.deadline) is None:
            return self.time_left_ms
        return put(self.time_left_ms, turn, max((deadline - now) // timedelta(milliseconds=1), 0))

    def time_after(self, seat: Seat, move: Move, now: datetime) -> int | None:
        """What the seat's clock will show after this move."""
        clock, clocks = self.setup.terms.clock, self.clocks_at(now)
        if clock is None or clocks is None:
            return None
        return clock.after_move(clocks[seat]) if move.uses_turn else clocks[seat]

    def next_pack(self, seed: str) -> tuple[str, ...]:
        if self.setup.pack and not self.draws:
            return self.setup.pack
        # Boards must be the same at every table, so no player's randomness can go into them.
        entropy = () if self.setup.board_set else self.entropy
        return shuffle.shuffled(self.cards.rules.pack, seed, entropy, self.draws)

    def seat_of(self, player_id: str | None) -> Seat | None:
        return next((seat for seat in SEATS if self.setup.players[seat] == player_id), None)

    def after(self, action: engine.Action) -> "GameState":
        return replace(self, cards=engine.apply(self.cards, action), actions=(*self.actions, action))

    def waiting_from(self, at: datetime) -> "GameState":
        return replace(self, since=at, credited_until=at)

    def shifted(self, by: timedelta, at: datetime) -> "GameState":
        """Move the deadlines for an outage or a jump of the clock."""
        paused_until = self.paused_until and self.paused_until + by
        return replace(self, since=self.since + by, paused_until=paused_until, credited_until=at)

    def resumed(self, at: datetime) -> "GameState":
        return replace(self, paused_until=None, seats_to_notify=frozenset(SEATS)).waiting_from(at)

    def with_time_charged(self, at: datetime) -> "GameState":
        """Charge the time used so far, before something other than a move changes whose clock runs."""
        return replace(self, time_left_ms=self.clocks_at(at)).waiting_from(at)


def begin(recorded: Recorded) -> GameState:
    setup = recorded.event
    if not isinstance(setup, e.GameCreated):
        raise ValueError("a game must begin by being created")
    if not 1 <= setup.rules_version <= engine.RULES_VERSION:
        raise ValueError(f"this release does not know version {setup.rules_version} of the rules")
    is_practice = setup.context.partition(":")[0] == PRACTICE and any(setup.bots) and not setup.rated
    if setup.pack and not is_practice:
        raise ValueError("only practice against the computer may be given its cards")
    clock = setup.terms.clock
    return GameState(
        id=recorded.stream_id,
        setup=setup,
        created_at=recorded.at,
        cards=engine.new_game(setup.terms.rules, setup.first_dealer),
        since=recorded.at,
        credited_until=recorded.at,
        era=setup.era,
        time_left_ms=(clock.seconds * MS, clock.seconds * MS) if clock else None,
    )
