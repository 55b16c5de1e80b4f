"""The checks and effects of a dispute's events, up to the ruling."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from games.engine import Seat
from games.engine.errors import RuleViolation
from games.eventlog.events import Recorded
from piquet_site.core.translatable import gettext_noop

from . import events as e
from .disputes import Case, Look, Note
from .guards import require_outsider, require_seat
from .state import GameState

#: How long after a game closes it can be disputed.
WINDOW = timedelta(hours=48)
#: Each player may stop play once in a game, for this long at most.
PAUSE = timedelta(minutes=10)
MOST_DISPUTES = 3
MOST_NOTES = 20


def may_pause(game: GameState, seat: Seat) -> bool:
    return game.turn is not None and not any(
        case.paused and case.seat == seat for case in game.disputes.cases
    )


def find_dispute_blocker(game: GameState, seat: Seat, now: datetime) -> RuleViolation | None:
    """Find the reason, if any, why this player cannot raise a dispute now."""
    if game.outcome and game.closing and now > game.closing.at + WINDOW:
        return RuleViolation(
            "too-late",
            gettext_noop("A game can be disputed for %(hours)s hours after it ends. Ask an organiser."),
            hours=WINDOW // timedelta(hours=1),
        )
    own = [case for case in game.disputes.cases if case.seat == seat and not case.is_about_totals]
    if any(case.is_open for case in own):
        return RuleViolation("already-open", gettext_noop("Your dispute is still open. Add a note to it."))
    if len(own) >= MOST_DISPUTES:
        return RuleViolation(
            "too-many-disputes",
            gettext_noop("A player can raise %(most)s disputes in a game. Ask an organiser."),
            most=MOST_DISPUTES,
        )
    return None


def may_raise_dispute(game: GameState, player_id: str | None, now: datetime) -> bool:
    seat = game.seat_of(player_id)
    return seat is not None and find_dispute_blocker(game, seat, now) is None


def require_open_case(game: GameState, number: int) -> Case:
    case = game.disputes.case(number)
    if case is None:
        raise RuleViolation("no-such-dispute", gettext_noop("This game has no such dispute."))
    if not case.is_open:
        raise RuleViolation("dispute-closed", gettext_noop("That dispute is no longer open."))
    return case


def add_case(game: GameState, case: Case) -> GameState:
    return replace(game, disputes=replace(game.disputes, cases=(*game.disputes.cases, case)))


def amend_case(game: GameState, number: int, **changes: object) -> GameState:
    return replace(game, disputes=game.disputes.amend(number, **changes))


def end_case(game: GameState, number: int, stage: str, at: datetime) -> GameState:
    game = amend_case(game, number, stage=stage)
    return game.resumed(at) if game.paused_until and game.disputes.paused_for == number else game


def check_dispute(game: GameState, event: e.DisputeRaised, actor: str, at: datetime) -> None:
    require_seat(game, event.seat, actor)
    if objection := find_dispute_blocker(game, event.seat, at):
        raise objection
    if event.sequence is not None and not 1 <= event.sequence <= game.last_move:
        raise RuleViolation("no-such-move", gettext_noop("This game has no such move."))
    if event.deal is not None and (game.setup.paper or not 1 <= event.deal <= game.cards.number):
        raise RuleViolation("no-such-deal", gettext_noop("This game has no such deal."))
    if event.pause_seconds and not (
        may_pause(game, event.seat) and 0 < event.pause_seconds <= PAUSE.total_seconds()
    ):
        raise RuleViolation("no-pause", gettext_noop("Each player can stop play once in a game."))


def raise_dispute(game: GameState, event: e.DisputeRaised, at: datetime) -> GameState:
    number, paused = len(game.disputes.cases) + 1, bool(event.pause_seconds)
    game = add_case(game, Case(number, event.seat, at, event.reason, event.sequence, event.deal, paused))
    if not paused:
        return game
    return replace(
        game.with_time_charged(at),
        paused_until=at + timedelta(seconds=event.pause_seconds),
        disputes=replace(game.disputes, paused_for=number),
    )


def check_note(game: GameState, event: e.DisputeNoted, actor: str) -> None:
    if sum(note.by == actor for note in require_open_case(game, event.dispute).notes) >= MOST_NOTES:
        raise RuleViolation(
            "too-many-notes", gettext_noop("One person can add %(most)s notes to a dispute."), most=MOST_NOTES
        )


def add_note(game: GameState, event: e.DisputeNoted, recorded: Recorded) -> GameState:
    notes = (*require_open_case(game, event.dispute).notes, Note(recorded.actor, recorded.at, event.text))
    return amend_case(game, event.dispute, notes=notes)


def check_withdrawal(game: GameState, event: e.DisputeWithdrawn, actor: str) -> None:
    case = require_open_case(game, event.dispute)
    if case.is_about_totals:
        raise RuleViolation("about-totals", gettext_noop("To end this dispute, agree on the totals."))
    if game.seat_of(actor) != case.seat:
        raise RuleViolation(
            "not-yours", gettext_noop("Only the player who raised a dispute can withdraw it.")
        )


def check_director(game: GameState, event: e.DirectorNamed) -> None:
    require_open_case(game, event.dispute)
    require_outsider(game, event.director)


def check_inspection(game: GameState, event: e.CardsInspected, actor: str) -> None:
    require_open_case(game, event.dispute)
    require_outsider(game, actor)
    if game.outcome or game.setup.paper:
        raise RuleViolation("nothing-hidden", gettext_noop("This game has no hidden cards."))


def add_look(game: GameState, event: e.CardsInspected, recorded: Recorded) -> GameState:
    look = Look(recorded.actor, recorded.at, recorded.sequence)
    return amend_case(game, event.dispute, looks=(*require_open_case(game, event.dispute).looks, look))
