"""Which rulings a game allows as it now stands."""

from games.engine import SEATS, Seat
from games.engine.errors import RuleViolation
from piquet_site.core.translatable import gettext_noop

from . import decisions as d
from .events import Ruled
from .guards import require_outsider
from .hearings import require_open_case
from .paper_sheet import MOST_POINTS
from .rulings import can_restore_position
from .state import GameState

MOST_ADJUSTMENT = 500
#: A ruling can replay the whole game, and anybody may send a file to be verified.
MOST_RULINGS = 50
MOST_SECONDS = 14 * 24 * 3600
_BOARDS_ARE_KNOWN = gettext_noop("The round's boards have been shown, so play cannot go on.")


def check_ruling(game: GameState, event: Ruled, actor: str) -> None:
    require_outsider(game, actor)
    if len(game.disputes.rulings) >= MOST_RULINGS:
        raise RuleViolation(
            "too-many-rulings", gettext_noop("A game can have %(most)s rulings."), most=MOST_RULINGS
        )
    if event.dispute is not None:
        about_totals = require_open_case(game, event.dispute).is_about_totals
        if about_totals and event.final and not isinstance(event.decision, d.SetTotals | d.Award | d.Annul):
            raise RuleViolation("needs-result", gettext_noop("This dispute needs a result. Set the totals."))
    check_decision(game, event.decision)


def allows(game: GameState, decision: d.Decision) -> bool:
    try:
        check_decision(game, decision)
    except RuleViolation:
        return False
    return True


def check_decision(game: GameState, decision: d.Decision) -> None:
    ending = game.verdict.ending if game.verdict else None
    match decision:
        case d.AdjustScore(seat, points):
            _check_amount(seat, abs(points), 1, MOST_ADJUSTMENT)
            _require(_has_score(game), gettext_noop("This game has no score to adjust."))
        case d.SetTotals(totals):
            for seat in SEATS:
                _check_amount(seat, totals[seat], 0, MOST_POINTS)
            _require(game.setup.paper, gettext_noop("Only a game on paper can have its totals set."))
        case d.TakeBack(sequence):
            _require(
                game.status == "playing" and sequence in game.deal_moves,
                gettext_noop("Only a move of the deal being played can be taken back."),
            )
        case d.Redeal(deal):
            _require(
                ending in (None, "played", "time", "resigned")
                and not game.setup.board_set
                and 1 <= deal < game.cards.number + bool(game.cards.deal),
                gettext_noop("That deal cannot be voided."),
            )
        case d.VoidBoard(deal):
            _require(
                bool(game.setup.board_set) and 1 <= deal <= game.draws and deal not in game.void_boards,
                gettext_noop("That deal cannot be voided."),
            )
        case d.GiveTime(seat, seconds):
            _check_amount(seat, seconds, 1, MOST_SECONDS)
            _require(
                bool(game.time_left_ms) and not ending and not game.setup.paper,
                gettext_noop("Time can be given only in a running game with a clock."),
            )
        case d.Reopen(seconds):
            _check_amount(0, seconds, 0, MOST_SECONDS)
            _require(
                ending in ("time", "resigned", "no-show"),
                gettext_noop("Only a game that was lost on time, resigned or not begun can be reopened."),
            )
            _require(not game.boards_released, _BOARDS_ARE_KNOWN)
        case d.Award(winner):
            _require(winner in (None, *SEATS), gettext_noop("Choose one of the two players."))
        case d.Annul():
            _require(ending != "annulled", gettext_noop("The game is annulled already."))
        case d.Reverse(number):
            _check_reversal(game, number)


def _check_reversal(game: GameState, number: int) -> None:
    ruling = game.disputes.ruling(number)
    if ruling is None or ruling.reversed_by or isinstance(ruling.decision, d.Reverse):
        raise RuleViolation("cannot-reverse", gettext_noop("There is no such ruling to reverse."))
    match ruling.decision:
        case d.LetStand() | d.VoidBoard():
            possible = True
        case d.GiveTime():
            possible = not game.verdict
        case d.AdjustScore():
            possible = _has_score(game) and game.entry == ruling.after.entry
        case _:
            _require(bool(ruling.before.verdict) or not game.boards_released, _BOARDS_ARE_KNOWN)
            possible = can_restore_position(game, ruling)
    if not possible:
        raise RuleViolation(
            "cannot-reverse",
            gettext_noop(
                "The game has moved on since that ruling. Reverse any later one first, or make a new ruling."
            ),
        )


def _has_score(game: GameState) -> bool:
    return game.verdict.has_score if game.verdict else not game.setup.paper


def _check_amount(seat: Seat, amount: int, least: int, most: int) -> None:
    _require(seat in SEATS, gettext_noop("Choose one of the two players."))
    if not least <= amount <= most:
        raise RuleViolation(
            "bad-amount", gettext_noop("Give a number from %(least)s to %(most)s."), least=least, most=most
        )


def _require(condition: bool, template: str) -> None:
    if not condition:
        raise RuleViolation("cannot-rule", template)
