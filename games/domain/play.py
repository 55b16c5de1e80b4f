"""The rules of a game's stream: what may be appended (`check`), what the table must do next (`due`), and
what each event does (`evolve`).

The services call `check` before they write, and `verify` calls it again for every stored event. So a check
may be loosened, but tightening one would fail games that were played under it.
"""

from datetime import datetime, timedelta

from msgspec.structs import replace

from games import engine
from games.engine.cards import put
from games.engine.errors import RuleViolation
from games.eventlog.events import Event, Recorded
from games.eventlog.streams import Change, StreamType
from piquet_site.core.translatable import gettext_noop

from . import endings, hearings, paper, rulings, seating
from . import events as e
from .guards import expect, require_not_over, require_seat
from .moves import Move
from .outcome import conceded, unplayed
from .pace import find_forced_move
from .state import GameState, begin

_ONLY_WHEN_DUE = {e.SeedCommitted, e.CardsCut, e.CardsDealt, e.GameClosed, e.GameReopened, e.SeedRevealed}
_BY_THE_CLOCK = {e.PlayResumed, e.NotBegun, e.TimeRanOut, e.DowntimeCredited, e.ClockSetBack}
#: These have no actor.
BY_THE_TABLE = {*_ONLY_WHEN_DUE, *_BY_THE_CLOCK, e.LeftTable, e.BoardsReleased}
#: The most that one move is allowed for the network's delay.
MOST_LAG_MS = 500


def due(game: GameState) -> type[Event] | None:
    """Find the event that the table must append before anything else happens."""
    if game.due_outcome != game.outcome:
        return e.GameClosed if game.due_outcome else e.GameReopened
    if game.setup.paper:
        return None
    if game.outcome:
        return None if game.seed or game.boards_are_secret else e.SeedRevealed
    if game.seed or not game.seed_hash:
        return e.SeedCommitted
    if (need := engine.needs(game.cards)) and game.status == "playing":
        return e.CardsCut if need == "cut" else e.CardsDealt
    return None


def find_timeout(game: GameState, now: datetime) -> Event | None:
    """Find the event that ends the game's pause or wait, if its time has passed."""
    if game.due_at is None or now < game.due_at:
        return None
    if game.paused_until:
        return e.PlayResumed()
    return e.NotBegun() if game.turn is None else e.TimeRanOut(game.turn)


def check(game: GameState, event: Event, actor: str, at: datetime) -> None:  # noqa: C901
    """Raise unless the event may be appended now.

    `RuleViolation` gives a reason that a person can meet; a plain `ValueError` means that no service would try it.
    """
    if next_type := due(game):
        expect(type(event) is next_type, f"{next_type.type} must come here")
    else:
        expect(type(event) not in _ONLY_WHEN_DUE, "it was not due")
        paper.require_not_removed(game)
    expect(not (actor and type(event) in BY_THE_TABLE), "a person did what only the table does")

    match event:
        case e.Moved():
            _check_move(game, event, actor, at)
        case e.SeatReady() | e.Returned():
            seating.check_sitting(game, event, actor, at)
        case e.LeftTable():
            expect(game.may_have_left(event.seat, at), "the player had just sat down, or was not waiting")
        case e.PlayResumed() | e.NotBegun() | e.TimeRanOut():
            expect(event == find_timeout(game, at), "that time had not run out")
        case e.DowntimeCredited():
            expect(game.due_at is not None and event.ms >= 0, "no clock was running")
        case e.ClockSetBack():
            expect(game.due_at is not None and event.era > game.era, "the clock was not set back")
        case e.TimeCalled():
            expect(bool(game.cards.deal) and not game.verdict, "no deal was being played")
        case e.Resigned():
            endings.check_resignation(game, event, actor)
        case e.CalledOff():
            endings.check_calling_off(game, event, actor)
        case e.ResultEntered():
            endings.check_entered_result(game, event, actor)
        case e.BoardsReleased():
            endings.check_release(game)
        case e.GameClosed():
            expect(event.outcome == game.verdict, "the recorded result is not the one that the play gives")
        case e.ResultReported():
            paper.check_report(game, event, actor)
        case e.ResultConfirmed():
            paper.check_confirmation(game, event, actor)
        case e.DealNoted():
            paper.check_pad_line(game, event, actor)
        case e.RecordAttached():
            paper.check_record(game, actor)
        case e.GameDated():
            paper.check_date(game)
        case e.GameCounted():
            paper.check_counting(game)
        case e.GameRemoved():
            paper.check_removal(game, actor)
        case e.DisputeRaised():
            hearings.check_dispute(game, event, actor, at)
        case e.DisputeNoted():
            hearings.check_note(game, event, actor)
        case e.DisputeWithdrawn():
            hearings.check_withdrawal(game, event, actor)
        case e.DirectorNamed():
            hearings.check_director(game, event)
        case e.CardsInspected():
            hearings.check_inspection(game, event, actor)
        case e.Ruled():
            rulings.check_ruling(game, event, actor)


def evolve(game: GameState, recorded: Recorded) -> GameState:  # noqa: C901
    """Apply one event to a game."""
    event, at = recorded.event, recorded.at
    match event:
        case e.Moved():
            return _move(game, event, recorded)
        case e.CardsCut():
            return replace(game.after(engine.Cut(event.cards)), draws=game.draws + 1)
        case e.CardsDealt():
            game = game.after(engine.Deal(event.pack)).waiting_from(at)
            return replace(game, draws=game.draws + 1, started_at=game.started_at or at, deal_moves=())

        case e.SeedCommitted():
            return seating.clear_seats(replace(game, seed_hash=event.hash, seed=""), at)
        case e.SeatReady() | e.Returned():
            return seating.sit_down(game, event, at)
        case e.LeftTable():
            return seating.leave_table(game, event.seat, at)

        case e.DowntimeCredited():
            return game.shifted(timedelta(milliseconds=event.ms), at)
        case e.ClockSetBack():
            return replace(game.shifted(timedelta(milliseconds=event.ms), at), era=event.era)
        case e.PlayResumed():
            return game.resumed(at)
        case e.TimeCalled():
            return game.after(engine.CallTime())

        case e.Resigned():
            return endings.stop(game, conceded("resigned", game.cards, 1 - event.seat), at)
        case e.TimeRanOut():
            return endings.stop(game, conceded("time", game.cards, 1 - event.seat), at)
        case e.NotBegun():
            came = next((seat for seat in engine.SEATS if game.ready[seat]), None)
            return endings.stop(game, unplayed("no-show", came), at)
        case e.CalledOff():
            return endings.stop(game, unplayed("annulled"), at)
        case e.ResultEntered():
            game = replace(game, played_at=event.played_at or game.played_at)
            return endings.enter_totals(game, event.totals, recorded, event.given_up)
        case e.BoardsReleased():
            return replace(game, boards_released=True)
        case e.GameClosed():
            return endings.close(game, event.outcome, recorded)
        case e.GameReopened():
            return endings.reopen(game)
        case e.SeedRevealed():
            return replace(game, seed=event.seed)

        case e.ResultReported():
            return paper.report(game, event, at)
        case e.ResultConfirmed():
            return endings.enter_totals(game, event.totals, recorded)
        case e.DealNoted():
            return paper.write_pad_line(game, event, at)
        case e.RecordAttached():
            return paper.attach_record(game, event, recorded.actor)
        case e.GameDated():
            return replace(game, played_at=event.played_at)
        case e.GameCounted():
            return paper.count_in(game, event.context)
        case e.GameRemoved():
            return paper.remove(game, at)

        case e.DisputeRaised():
            return hearings.raise_dispute(game, event, at)
        case e.DisputeNoted():
            return hearings.add_note(game, event, recorded)
        case e.DisputeWithdrawn():
            return hearings.end_case(game, event.dispute, "withdrawn", at)
        case e.DirectorNamed():
            return hearings.amend_case(game, event.dispute, director=event.director)
        case e.CardsInspected():
            return hearings.add_look(game, event, recorded)
        case e.Ruled():
            return rulings.apply_ruling(game, event, recorded)
    raise ValueError(f"{event.type} does not belong in a game")


def most_lag_ms(game: GameState, at: datetime) -> int:
    """How much of a move's time may be put down to the network. It is never more than the move took."""
    if game.deadline is None:
        return 0
    return max(min((at - game.since) // timedelta(milliseconds=1), MOST_LAG_MS), 0)


def time_after_move(game: GameState, seat: engine.Seat, move: Move, lag_ms: int, at: datetime) -> int | None:
    return game.time_after(seat, move, at - timedelta(milliseconds=lag_ms))


def _check_move(game: GameState, event: e.Moved, actor: str, at: datetime) -> None:
    """Check all but the rules of piquet, which the engine applies in `_move`."""
    require_seat(game, event.seat, actor)
    require_not_over(game)
    if event.number != game.number:
        raise RuleViolation("stale-move", gettext_noop("The game has moved on since you chose that move."))
    if game.paused_until:
        raise RuleViolation("paused", gettext_noop("Play has stopped for a dispute."))
    if game.turn is None:
        raise RuleViolation("not-in-play", gettext_noop("The game is not in play."))
    expect(not game.is_overdue(at) or event.move == find_forced_move(game), "the player's time had run out")
    expect(0 <= event.lag_ms <= most_lag_ms(game, at), "more was allowed for the network than may be")
    time_left = time_after_move(game, event.seat, event.move, event.lag_ms, at)
    expect(event.time_left_ms == time_left, "the clock does not show the time that the move took")


def _move(game: GameState, event: e.Moved, recorded: Recorded) -> GameState:
    game = game.after(event.move.by(event.seat)).waiting_from(recorded.at)
    if game.time_left_ms and event.time_left_ms is not None:
        game = replace(game, time_left_ms=put(game.time_left_ms, event.seat, event.time_left_ms))
    if recorded.request_key:
        game = replace(game, requests=game.requests | {(event.seat, recorded.request_key): event})
    if event.seat in game.seats_to_notify:
        game = replace(game, seats_to_notify=game.seats_to_notify - {event.seat})
    sequence = recorded.sequence
    return replace(game, number=game.number + 1, last_move=sequence, deal_moves=(*game.deal_moves, sequence))


GAME = StreamType("game", begin, evolve)


def result_changed(change: Change[GameState]) -> bool:
    """Say whether a write closed the game, changed its result or reopened it."""
    return change.after.outcome != (change.before.outcome if change.before else None)
