"""What may be appended to a game, and by whom. Pure.

Services ask before they write, and `verify` asks again of every stored event. So a limit here may be
loosened, but tightening one would condemn games that were played under it.
"""

from datetime import datetime
from functools import singledispatch

from games.engine import SEATS, PiquetError, Seat
from games.engine.errors import gettext_noop
from games.eventlog.events import Event

from . import events as e
from .state import GameState


class Objection(PiquetError):
    """`rule` is a stable code."""

    def __init__(self, rule: str, template: str, **params: int | str) -> None:
        super().__init__(template, **params)
        self.rule = rule


@singledispatch
def check(event: Event, game: GameState, actor: str, at: datetime) -> None:
    """Raise `Objection` unless this may happen now. Each subject registers its own events here."""


@check.register
def _result_entered(event: e.ResultEntered, game: GameState, actor: str, at: datetime) -> None:
    if game.disputes.cases or game.disputes.rulings:
        require_outsider(game, actor)
    if game.outcome and not event.reason:
        raise Objection(
            "has-result", gettext_noop("This game has a result already. To correct it, give a reason.")
        )


@check.register
def _called_off(event: e.CalledOff, game: GameState, actor: str, at: datetime) -> None:
    if game.verdict and (game.disputes.cases or game.disputes.rulings):
        require_outsider(game, actor)


@check.register
def _boards_released(event: e.BoardsReleased, game: GameState, actor: str, at: datetime) -> None:
    if not (game.boards_are_secret and game.verdict):
        raise Objection("cannot-release", gettext_noop("Boards are released once, when play is over."))


def require_seat(game: GameState, seat: Seat, actor: str) -> None:
    if seat not in SEATS or game.setup.players[seat] != actor:
        raise Objection("not-your-game", gettext_noop("Somebody else acted for this seat."))


def require_outsider(game: GameState, player_id: str) -> None:
    if player_id in game.setup.players:
        raise Objection(
            "own-game", gettext_noop("Nobody rules on their own game. Name another member as its director.")
        )
