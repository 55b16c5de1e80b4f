"""Which rulings a game allows as it now stands, and what each does to it.

A ruling only changes the position. If that changes the result, closing or reopening the game is then due.
"""

from collections.abc import Sequence
from datetime import datetime
from functools import reduce

from msgspec.structs import replace

from games import engine
from games.engine import SEATS, Seat
from games.engine.cards import put
from games.engine.errors import RuleViolation
from games.eventlog.events import Recorded
from piquet_site.core.translatable import gettext_noop

from . import decisions as d
from .disputes import Position, Ruling
from .endings import enter_totals, stop, top_up_clocks
from .events import Ruled
from .guards import require_outsider
from .hearings import end_case, require_open_case
from .outcome import given_up_at, on_points, unplayed
from .paper_sheet import MOST_POINTS
from .state import GameState
from .terms import MS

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
    ruling = next((each for each in game.disputes.rulings if each.number == number), None)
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


def apply_ruling(game: GameState, event: Ruled, recorded: Recorded) -> GameState:
    before, number = position_of(game), len(game.disputes.rulings) + 1
    if game.turn is not None:
        game = game.with_time_charged(recorded.at)
    game = _decide(event.decision, game, recorded)
    if before.verdict and not (game.verdict or game.outcome):  # It was held, so its deal can simply go on.
        game = top_up_clocks(game).waiting_from(recorded.at)
    # Reopening follows at once, and voids the deal in hand: its points are not part of what the ruling leaves.
    left = game.after(engine.VoidDeal()) if game.outcome and not game.verdict and game.cards.deal else game
    ruling = Ruling(
        number=number,
        sequence=recorded.sequence,
        by=recorded.actor,
        at=recorded.at,
        decision=event.decision,
        reason=event.reason,
        dispute=event.dispute,
        before=before,
        after=position_of(left),
    )
    undone = event.decision.ruling if isinstance(event.decision, d.Reverse) else None
    earlier = (replace(r, reversed_by=number) if r.number == undone else r for r in game.disputes.rulings)
    game = replace(game, disputes=replace(game.disputes, rulings=(*earlier, ruling)))
    return end_case(game, event.dispute, "ruled", recorded.at) if event.dispute and event.final else game


def position_of(game: GameState) -> Position:
    return Position(
        game.cards, game.actions, game.deal_moves, game.stopped, game.entry, game.verdict, game.seed_hash
    )


def can_restore_position(game: GameState, ruling: Ruling) -> bool:
    """Whether nothing has been played or decided since, so that the position before it can be put back."""
    earlier, later = game.disputes.rulings[: ruling.number - 1], game.disputes.rulings[ruling.number :]
    return (
        game.last_move < ruling.sequence
        and (game.verdict, game.entry) == (ruling.after.verdict, ruling.after.entry)
        and all(r.reversed_by or isinstance(r.decision, d.LetStand | d.GiveTime | d.Reverse) for r in later)
        # That position still holds the points of an adjustment that has been reversed since.
        and not any(
            isinstance(r.decision, d.AdjustScore) and (r.reversed_by or 0) > ruling.number for r in earlier
        )
        # A deal whose seed has been revealed can never be played on.
        and (bool(ruling.before.verdict or game.verdict) or ruling.before.seed_hash == game.seed_hash)
    )


def _decide(decision: d.Decision, game: GameState, recorded: Recorded) -> GameState:
    match decision:
        case d.AdjustScore(seat, points):
            return _adjust(game, seat, points)
        case d.SetTotals(totals):
            return enter_totals(game, totals, recorded)
        case d.TakeBack(sequence):
            return _take_back(game, sequence)
        case d.Redeal(deal):
            return _void(game, deal)
        case d.VoidBoard(deal):
            return replace(game, void_boards=game.void_boards | {deal})
        case d.GiveTime(seat, seconds):
            return _add_time(game, seat, seconds)
        case d.Reopen(seconds) if game.stopped:
            winner, game = game.stopped.winner, replace(game, stopped=None)
            return game if winner is None else _add_time(game, 1 - winner, seconds)
        case d.Award(winner):
            return _award(game, winner, recorded.at)
        case d.Annul():
            return stop(game, unplayed("annulled"), recorded.at)
        case d.Reverse(number):
            return _reverse(game, game.disputes.rulings[number - 1])
    return game


def _adjust(game: GameState, seat: Seat, points: int) -> GameState:
    if stopped := game.stopped:
        rules, totals = game.cards.rules, put(stopped.totals, seat, stopped.totals[seat] + points)
        if stopped.ending == "entered":
            stopped = on_points("entered", engine.find_result(rules, totals))
        elif stopped.winner is None:
            stopped = replace(stopped, totals=totals)
        else:
            stopped = on_points(stopped.ending, engine.find_awarded_result(rules, totals, stopped.winner))
    return replace(game if game.setup.paper else game.after(engine.Adjust(seat, points)), stopped=stopped)


def _take_back(game: GameState, sequence: int) -> GameState:
    kept = game.deal_moves.index(sequence)
    places = [place for place, action in enumerate(game.actions) if isinstance(action, engine.Move)]
    return replace(_rewind(game, places[kept - len(game.deal_moves)]), deal_moves=game.deal_moves[:kept])


def _void(game: GameState, deal: int) -> GameState:
    if deal < game.cards.number:
        game = _rewind(game, _find_deal(game, deal) + 1)
    return replace(game.after(engine.VoidDeal()), stopped=None, deal_moves=(), number=game.number + 1)


def _find_deal(game: GameState, number: int) -> int:
    """Find the index of the action that dealt this deal."""
    cards, found = _replay(game, ()), 0
    for place, action in enumerate(game.actions):
        if isinstance(action, engine.Deal) and cards.number == number:
            found = place
        cards = engine.apply(cards, action)
    return found


def _rewind(game: GameState, place: int) -> GameState:
    """Drop the play from this place on. Adjustments, and the call of time, still hold."""
    actions, dropped = game.actions[:place], game.actions[place:]
    game = replace(game, actions=actions, cards=_replay(game, actions), number=game.number + 1)
    kept: list[engine.Action] = [action for action in dropped if isinstance(action, engine.CallTime)]
    kept += [action for action in dropped if isinstance(action, engine.Adjust)]
    return reduce(GameState.after, kept, game)


def _replay(game: GameState, actions: Sequence[engine.Action]) -> engine.State:
    return reduce(engine.apply, actions, engine.new_game(game.cards.rules, game.setup.first_dealer))


def _add_time(game: GameState, seat: Seat, seconds: int) -> GameState:
    if game.time_left_ms is None:
        return game
    left = max(game.time_left_ms[seat] + seconds * MS, 0)
    return replace(game, time_left_ms=put(game.time_left_ms, seat, left))


def _award(game: GameState, winner: Seat | None, at: datetime) -> GameState:
    totals = game.verdict.totals if game.verdict and game.verdict.has_score else game.cards.totals
    return stop(game, given_up_at("awarded", game.cards.rules, totals, winner), at)


def _reverse(game: GameState, ruling: Ruling) -> GameState:
    ended_the_game = ruling.after.verdict and not ruling.before.verdict
    match ruling.decision:
        case d.LetStand():
            return game
        case d.VoidBoard(deal):
            return replace(game, void_boards=game.void_boards - {deal})
        case d.GiveTime(seat, seconds):
            return _add_time(game, seat, -seconds)
        case d.AdjustScore(seat, points) if not (ended_the_game and can_restore_position(game, ruling)):
            return _adjust(game, seat, -points)
    before, time_called = ruling.before, game.cards.time_called
    game = replace(
        game,
        cards=before.cards,
        actions=before.actions,
        deal_moves=before.deal_moves,
        stopped=before.stopped,
        entry=before.entry,
        number=game.number + 1,
    )
    if time_called and game.cards.deal and not (game.verdict or game.cards.time_called):
        return game.after(engine.CallTime())
    return game
