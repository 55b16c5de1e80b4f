"""What `verify` checks in a game beyond its chain: that the services could have written every event. Pure."""

from collections.abc import Sequence

from games import engine
from games.eventlog.chain import Fault
from games.eventlog.events import Event, Recorded

from . import events as e
from . import shuffle
from .check import check
from .state import GameState, begin, evolve

_BY_THE_TABLE = (
    e.SeedCommitted,
    e.CardsCut,
    e.CardsDealt,
    e.LeftTable,
    e.DowntimeCredited,
    e.ClockSetBack,
    e.TimeRanOut,
    e.NotBegun,
    e.PlayResumed,
    e.BoardsReleased,
    e.GameClosed,
    e.GameReopened,
    e.SeedRevealed,
)
_ONLY_WHEN_DUE = (e.SeedCommitted, e.GameClosed, e.GameReopened, e.SeedRevealed)


def audit(events: Sequence[Recorded]) -> GameState:
    """Raise `Fault` unless every pack came from its seed, every move was legal and every result follows."""
    seeds = {
        shuffle.commitment(r.event.seed): r.event.seed for r in events if isinstance(r.event, e.SeedRevealed)
    }
    recorded = events[0]
    try:
        game = begin(recorded)
        for recorded in events[1:]:
            if problem := _find_problem(game, recorded, seeds.get(game.seed_hash)):
                raise Fault(recorded.stream, recorded.sequence, problem)
            check(recorded.event, game, recorded.actor, recorded.at)
            game = evolve(game, recorded)
    except (ValueError, LookupError, OverflowError) as error:
        problem = f"{recorded.event.type} cannot have happened here: {error}"
        raise Fault(recorded.stream, recorded.sequence, problem) from error
    if due := _find_due(game):
        raise Fault(recorded.stream, recorded.sequence + 1, f"it is missing: {due.type} must follow")
    return game


def _find_due(game: GameState) -> type[Event] | None:
    """What the table must do before anything else happens."""
    if game.due_outcome != game.outcome:
        return e.GameClosed if game.due_outcome else e.GameReopened
    if game.setup.paper:
        return None
    if game.outcome:
        return None if game.seed or game.boards_are_secret else e.SeedRevealed
    if game.seed or not game.seed_hash:
        return e.SeedCommitted
    if game.status == "playing" and (need := engine.needs(game.cards)):
        return e.CardsCut if need == "cut" else e.CardsDealt
    return None


def _find_problem(game: GameState, recorded: Recorded, seed: str | None) -> str | None:
    event, due = recorded.event, _find_due(game)
    if due and not isinstance(event, due):
        return f"{due.type} must come here"
    if not due and isinstance(event, (*_ONLY_WHEN_DUE, e.CardsCut, e.CardsDealt)):
        return f"{event.type} was not due"
    if isinstance(event, _BY_THE_TABLE) and recorded.actor:
        return "a person did what only the table does"
    match event:
        case e.Moved(seat) | e.Resigned(seat) | e.SeatReady(seat) | e.Returned(seat) if (
            game.seat_of(recorded.actor) != seat or game.setup.paper
        ):
            return "somebody else acted for this seat"
        case e.SeatReady(seat) if game.entropy[seat] or game.status != "waiting":
            return "a seat's randomness must come once, after the seed's hash"
        case e.SeatReady(seat, entropy, filled_in=True) if entropy != shuffle.fill_in(game.seed_hash, seat):
            return "the server chose the randomness that it filled in"
        case e.SeatReady(_, entropy) if not shuffle.is_entropy(entropy):
            return "a seat's randomness is not letters and digits"
        # A running game's seed is still secret, so its packs are checked once it is over.
        case e.CardsCut(cards) | e.CardsDealt(cards) if seed and game.next_pack(seed)[: len(cards)] != cards:
            return "these cards did not come from the seed"
        case e.SeedCommitted(seed_hash) if game.setup.board_set not in ("", seed_hash):
            return "the seed is not that of the round's boards"
        case e.Resigned() | e.CalledOff(reason=None) | e.TimeCalled() if game.verdict:
            return "the game was over"
        case e.TimeCalled() if not game.cards.deal:
            return "time was called with no deal in hand"
        case e.GameClosed(outcome) if outcome != game.verdict:
            return "the recorded result is not the one that the play gives"
        case e.SeedRevealed(revealed) if shuffle.commitment(revealed) != game.seed_hash:
            return "the seed is not the one that was committed to"
    return _check_time(game, recorded)


def _check_time(game: GameState, recorded: Recorded) -> str | None:
    overdue = game.deadline is not None and game.deadline <= recorded.at
    match recorded.event:
        case e.Moved(seat, number) if (seat, number) != (game.turn, game.number):
            return "the move is out of turn"
        case e.LeftTable(seat) if not game.may_have_left(seat, recorded.at):
            return "the player had only just sat down, or was not waiting"
        case e.Returned(seat) if seat not in game.away or game.status != "waiting":
            return "the player had not left"
        case e.Moved() | e.SeatReady() | e.Returned() if overdue:
            return "the player's time had run out"
        case e.Moved(seat, _, move, left) if left != game.time_after(seat, move, recorded.at):
            return "the clock does not show the time that the move took"
        case e.TimeRanOut(seat) if seat != game.turn or not overdue:
            return "the player's time had not run out"
        case e.NotBegun() if game.status != "waiting" or not overdue:
            return "the players still had time to appear"
        case e.DowntimeCredited(ms) if game.due_at is None or ms < 0:
            return "no clock was running"
        case e.ClockSetBack(era) if game.due_at is None or era <= game.era:
            return "the clock was not set back while the game waited"
        case e.PlayResumed() if game.paused_until is None or recorded.at < game.paused_until:
            return "no pause had run out"
    return None
