"""A game as its events leave it. Pure, and the whole truth: only `seats.table_view` may show it to a player."""

from datetime import datetime, timedelta
from functools import singledispatch
from typing import Literal

from msgspec.structs import replace

from games import engine
from games.engine import SEATS, Seat
from games.engine.cards import put
from games.eventlog.events import Event, Recorded, Value

from . import events as e
from . import shuffle
from .disputes import Disputes
from .moves import Move
from .outcome import Outcome, conceded, on_points, score_boards, unplayed
from .paper_sheet import PaperSheet
from .terms import MS

#: "held": played out, but not closed until the other tables of its duplicate round have finished.
Status = Literal["waiting", "playing", "held", "closed"]
#: The least that either clock shows when a game is reopened.
REOPENED_WITH_MS = 60 * MS
#: How long "I am ready" shows that a player is still at the page.
READY_FOR = timedelta(seconds=10)
#: The least time that a player has to come back once the opponent has come, unless the game allows less to appear.
RETURN_WITHIN_SECONDS = 300


class GameState(Value, frozen=True):
    id: str
    setup: e.GameCreated
    created_at: datetime
    cards: engine.State
    #: When the present wait began, moved later by any downtime; and how far downtime has been counted.
    since: datetime
    credited_until: datetime
    #: Each seat's time at `since`.
    time_left_ms: tuple[int, int] | None
    #: The era of the server's clock to which those times belong: see `uptime`.
    era: int
    #: What `cards` is the fold of.
    actions: tuple[engine.Action, ...] = ()
    #: The number that the next move must name. It only rises.
    number: int = 1
    requests: dict[tuple[Seat, str], e.Moved] = {}
    seed_hash: str = ""
    seed: str = ""
    entropy: tuple[str, str] = ("", "")
    #: When the seat that is waiting said that it was ready, if that lapses; and the seats for which it has.
    ready_at: datetime | None = None
    away: frozenset[Seat] = frozenset()
    #: The seats that may not know that the clocks have started, until they move.
    unaware: frozenset[Seat] = frozenset()
    draws: int = 0
    started_at: datetime | None = None
    #: An end that did not come from the cards.
    stopped: Outcome | None = None
    #: The result as last closed, and the event that closed it.
    outcome: Outcome | None = None
    closing: Recorded | None = None
    played_at: datetime | None = None
    #: The event of the latest move, and those of the moves that stand in the deal on the table.
    last_move: int = 0
    deal_moves: tuple[int, ...] = ()
    #: The event that last gave the totals on somebody's word.
    entry: Recorded | None = None
    paused_until: datetime | None = None
    reopened: bool = False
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
        """The result rests on the word of an organiser who played in the game."""
        if not (self.outcome and self.outcome.ending == "entered" and self.entry):
            return False
        return isinstance(self.entry.event, e.ResultEntered) and self.entry.actor in self.setup.players

    @property
    def boards_are_secret(self) -> bool:
        return bool(self.setup.board_set) and not self.boards_released

    @property
    def due_outcome(self) -> Outcome | None:
        """The game is closed, or reopened, whenever this differs from `outcome`."""
        return None if self.boards_are_secret and self.draws else self.verdict

    @property
    def status(self) -> Status:
        if self.verdict:
            return "closed" if self.due_outcome else "held"
        return "playing" if self.setup.paper or all(self.ready) else "waiting"

    @property
    def ready(self) -> tuple[bool, bool]:
        return bool(self.entropy[0]) and 0 not in self.away, bool(self.entropy[1]) and 1 not in self.away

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
        return "" if self.turn is None else self.setup.bots[self.turn]

    @property
    def deadline(self) -> datetime | None:
        """When somebody will have run out of time, unless the site was down meanwhile."""
        # A ruling can come days later, so nobody is held to a time for coming back.
        if self.status == "waiting" and self.setup.appear_within is not None and not self.reopened:
            return self.since + timedelta(seconds=self.setup.appear_within)
        if self.turn is None or self.time_left_ms is None or self.bot_to_move:
            return None
        return self.since + timedelta(milliseconds=self.time_left_ms[self.turn])

    @property
    def due_at(self) -> datetime | None:
        """When the table must act, if nobody else has."""
        return self.paused_until or self.deadline

    def clocks_at(self, now: datetime) -> tuple[int, int] | None:
        """Each seat's milliseconds left. A computer player's clock never runs."""
        if self.time_left_ms is None or self.turn is None or self.deadline is None:
            return self.time_left_ms
        return put(self.time_left_ms, self.turn, max((self.deadline - now) // timedelta(milliseconds=1), 0))

    def time_after(self, seat: Seat, move: Move, now: datetime) -> int | None:
        """What the seat's clock will show after this move."""
        clock, clocks = self.setup.terms.clock, self.clocks_at(now)
        if clock is None or clocks is None:
            return None
        return clock.after_move(clocks[seat]) if move.uses_turn else clocks[seat]

    def next_pack(self, seed: str) -> tuple[str, ...]:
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
        """With its deadlines moved for an outage or a jump of the clock."""
        paused_until = self.paused_until and self.paused_until + by
        return replace(self, since=self.since + by, paused_until=paused_until, credited_until=at)

    def clocked(self, at: datetime) -> "GameState":
        """With the time used so far charged, before something other than a move changes whose clock runs."""
        return replace(self, time_left_ms=self.clocks_at(at)).waiting_from(at)


def begin(recorded: Recorded) -> GameState:
    setup = recorded.event
    if not isinstance(setup, e.GameCreated):
        raise ValueError("a game must begin by being created")
    if not 1 <= setup.rules_version <= engine.RULES_VERSION:
        raise ValueError(f"this release does not know version {setup.rules_version} of the rules")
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


def evolve(game: GameState, recorded: Recorded) -> GameState:
    return effect(recorded.event, game, recorded)


@singledispatch
def effect(event: Event, game: GameState, recorded: Recorded) -> GameState:
    """What an event does to a game. Each subject (disputes, paper tables) registers its own events here."""
    raise ValueError(f"{event.type} does not belong in a game")


@effect.register
def _seed_committed(event: e.SeedCommitted, game: GameState, recorded: Recorded) -> GameState:
    game = replace(game, entropy=("", ""), ready_at=None, away=frozenset(), unaware=frozenset())
    return replace(game, seed_hash=event.hash, seed="").waiting_from(recorded.at)


@effect.register
def _ready(event: e.SeatReady, game: GameState, recorded: Recorded) -> GameState:
    return _sit(replace(game, entropy=put(game.entropy, event.seat, event.entropy)), event, recorded.at)


@effect.register
def _returned(event: e.Returned, game: GameState, recorded: Recorded) -> GameState:
    return _sit(replace(game, away=game.away - {event.seat}), event, recorded.at)


def _sit(game: GameState, event: e.SeatReady | e.Returned, at: datetime) -> GameState:
    if all(game.ready):
        return replace(game, ready_at=None, unaware=frozenset({1 - event.seat}))
    return replace(game, ready_at=at if event.lapses else None)


@effect.register
def _left_table(event: e.LeftTable, game: GameState, recorded: Recorded) -> GameState:
    # The opponent may have come at the last moment, and this player was there first.
    used = timedelta(seconds=max((game.setup.appear_within or 0) - RETURN_WITHIN_SECONDS, 0))
    since = max(game.since, recorded.at - used)
    return replace(game, away=game.away | {event.seat}, ready_at=None, since=since)


@effect.register
def _cut(event: e.CardsCut, game: GameState, recorded: Recorded) -> GameState:
    return replace(game.after(engine.Cut(event.cards)), draws=game.draws + 1)


@effect.register
def _dealt(event: e.CardsDealt, game: GameState, recorded: Recorded) -> GameState:
    game = game.after(engine.Deal(event.pack)).waiting_from(recorded.at)
    return replace(game, draws=game.draws + 1, started_at=game.started_at or recorded.at, deal_moves=())


@effect.register
def _moved(event: e.Moved, game: GameState, recorded: Recorded) -> GameState:
    game = game.after(event.move.by(event.seat)).waiting_from(recorded.at)
    if game.time_left_ms and event.time_left_ms is not None:
        game = replace(game, time_left_ms=put(game.time_left_ms, event.seat, event.time_left_ms))
    if recorded.request_key:
        game = replace(game, requests=game.requests | {(event.seat, recorded.request_key): event})
    if event.seat in game.unaware:
        game = replace(game, unaware=game.unaware - {event.seat})
    place = recorded.sequence
    return replace(game, number=game.number + 1, last_move=place, deal_moves=(*game.deal_moves, place))


@effect.register
def _downtime(event: e.DowntimeCredited, game: GameState, recorded: Recorded) -> GameState:
    return game.shifted(timedelta(milliseconds=event.ms), recorded.at)


@effect.register
def _clock_set_back(event: e.ClockSetBack, game: GameState, recorded: Recorded) -> GameState:
    return replace(game.shifted(timedelta(milliseconds=event.ms), recorded.at), era=event.era)


@effect.register
def _resumed(event: e.PlayResumed, game: GameState, recorded: Recorded) -> GameState:
    return resume(game, recorded.at)


@effect.register
def _time_called(event: e.TimeCalled, game: GameState, recorded: Recorded) -> GameState:
    return game.after(engine.CallTime())


@effect.register
def _resigned(event: e.Resigned, game: GameState, recorded: Recorded) -> GameState:
    return stop(game, conceded("resigned", game.cards, 1 - event.seat), recorded.at)


@effect.register
def _time_ran_out(event: e.TimeRanOut, game: GameState, recorded: Recorded) -> GameState:
    return stop(game, conceded("time", game.cards, 1 - event.seat), recorded.at)


@effect.register
def _not_begun(event: e.NotBegun, game: GameState, recorded: Recorded) -> GameState:
    came = next((seat for seat in SEATS if game.ready[seat]), None)
    return stop(game, unplayed("no-show", came), recorded.at)


@effect.register
def _called_off(event: e.CalledOff, game: GameState, recorded: Recorded) -> GameState:
    return stop(game, unplayed("annulled"), recorded.at)


@effect.register
def _result_entered(event: e.ResultEntered, game: GameState, recorded: Recorded) -> GameState:
    return enter_totals(replace(game, played_at=event.played_at or game.played_at), event.totals, recorded)


@effect.register
def _boards_released(event: e.BoardsReleased, game: GameState, recorded: Recorded) -> GameState:
    return replace(game, boards_released=True)


@effect.register
def _closed(event: e.GameClosed, game: GameState, recorded: Recorded) -> GameState:
    return replace(
        game,
        outcome=event.outcome,
        closing=recorded,
        played_at=game.played_at or recorded.at,
        paused_until=None,
        disputes=game.disputes.settle_totals(),
        sheet=replace(game.sheet, reports=(None, None)),
    )


@effect.register
def _reopened(event: e.GameReopened, game: GameState, recorded: Recorded) -> GameState:
    if game.cards.deal:
        game = game.after(engine.VoidDeal())
    return replace(
        with_time_to_play(game), outcome=None, reopened=True, deal_moves=(), number=game.number + 1
    )


@effect.register
def _seed_revealed(event: e.SeedRevealed, game: GameState, recorded: Recorded) -> GameState:
    return replace(game, seed=event.seed)


def with_time_to_play(game: GameState) -> GameState:
    """For a game that goes back into play."""
    if (clock := game.setup.terms.clock) and (left := game.time_left_ms):
        full = clock.seconds * MS
        least = full if clock.per_move else min(REOPENED_WITH_MS, full)
        return replace(game, time_left_ms=(max(left[0], least), max(left[1], least)))
    return game


def resume(game: GameState, at: datetime) -> GameState:
    return replace(game, paused_until=None, unaware=frozenset(SEATS)).waiting_from(at)


def enter_totals(game: GameState, totals: tuple[int, int], recorded: Recorded) -> GameState:
    outcome = on_points("entered", engine.find_result(game.cards.rules, totals))
    return replace(stop(game, outcome, recorded.at), entry=recorded)


def stop(game: GameState, outcome: Outcome, at: datetime) -> GameState:
    """End a game other than by its cards, with the clocks as they stood."""
    return replace(game, stopped=outcome, time_left_ms=game.clocks_at(at))
