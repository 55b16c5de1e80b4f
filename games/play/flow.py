"""What the table does by itself around every write: keep time before it, then deal or close after it."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from games import engine
from games.eventlog import store
from games.eventlog.events import Event
from piquet_base import uptime
from piquet_base.errors import Conflict, Forbidden, NotFound, Refusal, translate

from . import events as e
from . import shuffle
from .models import Seed
from .objections import Objection, check
from .state import GameState
from .stream import GAME

GameWriter = store.Writer[GameState]
# Every other objection is to how the game now stands.
_REFUSALS: dict[str, type[Refusal]] = {"not-yours": Forbidden, "no-such-dispute": NotFound}


@contextmanager
def write_game(game_id: str, *, actor: str = "") -> Iterator[GameWriter]:
    """How every service writes to an existing game."""
    with store.write(GAME, game_id, actor=actor) as writer:
        was_timed = writer.state.due_at is not None
        _keep_time(writer)
        carry_on(writer)
        yield writer
        carry_on(writer)
        # A wait that has just begun is measured by the clock as it now is.
        if writer.state.due_at and not was_timed and (era := uptime.current_era()) > writer.state.era:
            writer.append(e.ClockSetBack(era, 0), actor="")


def append_checked(writer: GameWriter, event: Event) -> None:
    """Append an event, or refuse it for the reason for which `verify` would."""
    try:
        check(event, writer.state, writer.actor, writer.now)
    except Objection as objection:
        raise _REFUSALS.get(objection.rule, Conflict)(objection.rule, translate(objection)) from objection
    writer.append(event)


def carry_on(writer: GameWriter) -> None:
    """Reopen a game that has lost its result, deal while it needs cards, and close it if its result has changed."""
    if writer.state.outcome and not writer.state.verdict:
        writer.append(e.GameReopened(), actor="")
        if not (writer.state.setup.paper or writer.state.setup.board_set):
            commit_seed(writer, keep_seed())
    secret = ""
    while (
        (game := writer.state).status == "playing"
        and not game.setup.paper
        and (need := engine.needs(game.cards))
    ):
        secret = secret or secret_of(game)
        pack = game.next_pack(secret)
        writer.append(e.CardsCut((pack[0], pack[1])) if need == "cut" else e.CardsDealt(pack), actor="")
    if (outcome := game.due_outcome) and outcome != game.outcome:
        writer.append(e.GameClosed(outcome), actor="")
    if outcome and game.seed_hash and not (game.seed or game.boards_are_secret):
        writer.append(e.SeedRevealed(secret_of(game)), actor="")


def keep_seed(secret: str | None = None) -> str:
    """Store a seed, a new one unless it is given, and give its hash."""
    secret = secret or secrets.token_hex(32)
    seed = Seed(hash=shuffle.commitment(secret), secret=secret)
    Seed.objects.bulk_create([seed], ignore_conflicts=True)  # A repeated simulation repeats its seeds.
    return seed.hash


def commit_seed(writer: GameWriter, seed_hash: str) -> None:
    """Publish a seed's hash, and seat the computer players."""
    writer.append(e.SeedCommitted(seed_hash), actor="")
    setup = writer.state.setup
    for seat in engine.SEATS:
        if setup.bots[seat]:
            writer.append(
                e.SeatReady(seat, shuffle.fill_in(seed_hash, seat), True), actor=setup.players[seat]
            )


def secret_of(game: GameState) -> str:
    return Seed.objects.get(hash=game.seed_hash).secret


def _keep_time(writer: GameWriter) -> None:
    """Allow for any outage or jump of the clock, and only then hold a player to the deadline."""
    game = writer.state
    if game.due_at is None:
        return
    era, by = uptime.count_shift(game.era, game.credited_until, writer.now)
    ms = by // timedelta(milliseconds=1)
    if era > game.era:
        writer.append(e.ClockSetBack(era, ms), actor="")
    elif ms > 0:
        writer.append(e.DowntimeCredited(ms), actor="")
    if (until := writer.state.paused_until) and until <= writer.now:
        writer.append(e.PlayResumed(), actor="")
    if (deadline := (game := writer.state).deadline) and deadline <= writer.now:
        writer.append(e.NotBegun() if game.turn is None else e.TimeRanOut(game.turn), actor="")
