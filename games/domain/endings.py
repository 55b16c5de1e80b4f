"""Stopping a game early, closing it and reopening it."""

from datetime import datetime

from msgspec.structs import replace

from games import engine
from games.engine.errors import RuleViolation
from games.eventlog.events import Recorded
from piquet_site.core.translatable import gettext_noop

from . import events as e
from .guards import require_not_over, require_outsider, require_seat
from .outcome import GivenUp, Outcome, given_up_at, on_points
from .state import GameState
from .terms import MS

#: The least that either clock shows when a game is reopened.
REOPENED_WITH_MS = 60 * MS


def check_resignation(game: GameState, event: e.Resigned, actor: str) -> None:
    require_seat(game, event.seat, actor)
    require_not_over(game)
    if game.setup.paper:
        raise RuleViolation("paper-game", gettext_noop("A game on paper ends when its result is reported."))


def check_calling_off(game: GameState, event: e.CalledOff, actor: str) -> None:
    if not event.reason:
        require_not_over(game)
    if game.verdict and (game.disputes.cases or game.disputes.rulings):
        require_outsider(game, actor)


def check_entered_result(game: GameState, event: e.ResultEntered, actor: str) -> None:
    if game.disputes.cases or game.disputes.rulings:
        require_outsider(game, actor)
    if game.outcome and not event.reason:
        raise RuleViolation(
            "has-result", gettext_noop("This game has a result already. To correct it, give a reason.")
        )


def check_release(game: GameState) -> None:
    if not (game.boards_are_secret and game.verdict):
        raise RuleViolation("cannot-release", gettext_noop("Boards are released once, when play is over."))


def stop(game: GameState, outcome: Outcome, at: datetime) -> GameState:
    """End a game other than by its cards, with the clocks as they stood."""
    return replace(game, stopped=outcome, time_left_ms=game.clocks_at(at))


def enter_totals(
    game: GameState, totals: tuple[int, int], recorded: Recorded, given_up: GivenUp | None = None
) -> GameState:
    if given_up:
        ending, winner = given_up
        outcome = given_up_at(ending, game.cards.rules, totals, winner)
    else:
        outcome = on_points("entered", engine.find_result(game.cards.rules, totals))
    return replace(stop(game, outcome, recorded.at), entry=recorded)


def close(game: GameState, outcome: Outcome, recorded: Recorded) -> GameState:
    return replace(
        game,
        outcome=outcome,
        closing=recorded,
        played_at=game.played_at or recorded.at,
        paused_until=None,
        disputes=game.disputes.settle_totals(),
        sheet=replace(game.sheet, reports=(None, None)),
    )


def reopen(game: GameState) -> GameState:
    if game.cards.deal:
        game = game.after(engine.VoidDeal())
    return replace(top_up_clocks(game), outcome=None, reopened=True, deal_moves=(), number=game.number + 1)


def top_up_clocks(game: GameState) -> GameState:
    """Give both players time to move in a game that goes back into play."""
    if (clock := game.setup.terms.clock) and (left := game.time_left_ms):
        full = clock.seconds * MS
        least = full if clock.per_move else min(REOPENED_WITH_MS, full)
        return replace(game, time_left_ms=(max(left[0], least), max(left[1], least)))
    return game
