"""A running game from one seat. All that reaches a player or a spectator is made from a `TableView`."""

import dataclasses

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games import engine
from games.domain.outcome import Outcome
from games.domain.play import GAME
from games.domain.state import GameState, Status
from games.domain.terms import Terms
from games.engine import Seat
from games.eventlog import store
from games.eventlog.events import Value
from games.models import Game
from piquet_site.core import uptime
from piquet_site.core.errors import Forbidden, NotFound

from . import contexts


class TableView(Value, frozen=True):
    """A game as one seat, or a spectator, may know it. Pairs are by seat."""

    id: str
    seat: Seat | None
    players: tuple[str, str]
    terms: Terms
    status: Status
    #: What the next move must name.
    number: int
    ready: tuple[bool, bool]
    #: The seat that was ready before its opponent came, and must say so again.
    away: Seat | None
    #: Cards have been dealt, though a ruling may have sent the players back to sit down again.
    has_begun: bool
    seed_hash: str
    time_left_ms: tuple[int, int] | None
    clock_is_running: bool
    #: Play has stopped for a dispute.
    paused: bool
    outcome: Outcome | None
    play: engine.View


def table_view(game: GameState, seat: Seat | None) -> TableView:
    play = engine.view(game.cards, seat)
    if game.turn is None:
        play = dataclasses.replace(play, turn=None, legal=engine.Legal())
    return TableView(
        id=game.id,
        seat=seat,
        players=game.setup.players,
        terms=game.setup.terms,
        status=game.status,
        number=game.number,
        ready=game.ready,
        away=min(game.left_table, default=None),
        has_begun=game.started_at is not None,
        seed_hash=game.seed_hash,
        time_left_ms=_read_clocks(game),
        clock_is_running=game.turn is not None and game.deadline is not None,
        paused=game.paused_until is not None,
        outcome=game.outcome,
        play=play,
    )


def _read_clocks(game: GameState) -> tuple[int, int] | None:
    """Read the clocks as the next write will, with any outage or jump of the clock allowed for."""
    now = timezone.now()
    if game.turn is not None and game.deadline:
        game = game.shifted(uptime.preview_shift(game.era, game.credited_until, now).by, now)
    return game.clocks_at(now)


def view_for(game: GameState, user: User | None) -> TableView:
    """Show the game from the visitor's own seat if they have one, else as a spectator."""
    return table_view(game, game.seat_of(user.player_id if user else None))


def load_for(game_id: str, user: User | None) -> GameState:
    """Load a game that this visitor may look at."""
    game = store.load(GAME, game_id)
    require_may_watch(game, user)
    return game


def require_may_watch(game: GameState, user: User | None) -> None:
    """Refuse anybody who neither plays in the game nor may watch it."""
    if game.setup.paper and not Game.objects.filter(id=game.id).exists():
        raise NotFound("removed", _("This game has been taken out of the club's records."))
    if game.seat_of(user.player_id if user else None) is not None:
        return
    if game.boards_are_secret:
        raise Forbidden(
            "boards-in-play", _("Other tables are playing the same cards. It opens when the round is over.")
        )
    if isinstance(contexts.find(game.setup.context)[0], contexts.Unknown):
        raise Forbidden("may-not-watch", _("This game is not open to spectators."))
