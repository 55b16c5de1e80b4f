"""Conditions that the checks of several events share."""

from games.engine import SEATS, Seat
from games.engine.errors import RuleViolation
from piquet_site.core.translatable import gettext_noop

from .state import GameState


def expect(condition: bool, problem: str) -> None:
    """Check what only a bug or a forged log can break. The problem is not translated."""
    if not condition:
        raise ValueError(problem)


def require_seat(game: GameState, seat: Seat, actor: str) -> None:
    if seat not in SEATS or game.setup.players[seat] != actor:
        raise RuleViolation("not-your-game", gettext_noop("Somebody else acted for this seat."))


def require_outsider(game: GameState, player_id: str) -> None:
    if player_id in game.setup.players:
        raise RuleViolation(
            "own-game", gettext_noop("Nobody rules on their own game. Name another member as its director.")
        )


def require_not_over(game: GameState) -> None:
    if game.verdict:
        raise RuleViolation("game-over", gettext_noop("The game is over."))
