"""The checks and effects of what players write in a paper game: reports, score pads and records."""

from datetime import datetime

from msgspec.structs import replace

from games.engine import Seat
from games.engine.cards import put
from games.engine.errors import RuleViolation
from piquet_site.core.translatable import gettext_noop

from . import events as e
from .disputes import Case
from .endings import stop
from .guards import expect, require_seat
from .hearings import add_case
from .outcome import unplayed
from .paper_sheet import MOST_POINTS, Totals
from .state import GameState

MOST_DEALS = 99
# The log keeps everything, and a game's audit file must stay small enough to be checked.
MOST_WRITINGS = 300
MOST_RECORDS = 20


def check_report(game: GameState, event: e.ResultReported, actor: str) -> None:
    require_seat(game, event.seat, actor)
    _require_no_result(game)
    _require_room(game, event.seat)
    _check_points(event.totals)
    if event.totals in game.sheet.reports:
        raise RuleViolation("already-reported", gettext_noop("Those totals have been reported already."))


def report(game: GameState, event: e.ResultReported, at: datetime) -> GameState:
    reports = put(game.sheet.reports, event.seat, event.totals)
    game = _write(game, event.seat, at, reports=reports)
    if None in reports or any(case.is_about_totals for case in game.disputes.open_cases):
        return game
    return add_case(game, Case(len(game.disputes.cases) + 1, event.seat, at))


def check_confirmation(game: GameState, event: e.ResultConfirmed, actor: str) -> None:
    require_seat(game, event.seat, actor)
    _require_no_result(game)
    if game.sheet.reports[1 - event.seat] != event.totals:
        raise RuleViolation(
            "report-changed", gettext_noop("Those are not the totals that your opponent now reports.")
        )


def check_pad_line(game: GameState, event: e.DealNoted, actor: str) -> None:
    require_seat(game, event.seat, actor)
    _require_no_result(game)
    _require_room(game, event.seat)
    lines = len(game.sheet.pads[event.seat])
    if event.points is None:
        if not 0 < event.deal == lines:
            raise RuleViolation("not-the-last-deal", gettext_noop("Only the last deal can be struck out."))
        return
    _check_points(event.points)
    if not 1 <= event.deal <= min(lines + 1, MOST_DEALS):
        raise RuleViolation(
            "no-such-deal", gettext_noop("Your pad has no line for deal %(deal)s."), deal=event.deal
        )


def write_pad_line(game: GameState, event: e.DealNoted, at: datetime) -> GameState:
    pad = game.sheet.pads[event.seat]
    pad = (*pad[: event.deal - 1], *([event.points] if event.points else []), *pad[event.deal :])
    return _write(game, event.seat, at, pads=put(game.sheet.pads, event.seat, pad))


def check_record(game: GameState, actor: str) -> None:
    _require_paper(game)
    if game.sheet.typists.count(actor) >= MOST_RECORDS:
        raise RuleViolation(
            "too-many-records",
            gettext_noop("One person can attach %(most)s records to a game."),
            most=MOST_RECORDS,
        )


def attach_record(game: GameState, event: e.RecordAttached, actor: str) -> GameState:
    typists = (*game.sheet.typists, actor)
    return replace(game, sheet=replace(game.sheet, record=event.record, typists=typists))


def check_date(game: GameState) -> None:
    is_new = game.setup.paper and not (game.played_at or game.started_at)
    expect(is_new or is_recorded(game), "the game was neither new nor a recorded one")


def check_counting(game: GameState) -> None:
    expect(is_recorded(game), "the game was not a recorded one")


def count_in(game: GameState, context: str) -> GameState:
    return replace(game, setup=replace(game.setup, context=context))


def may_remove(game: GameState, player_id: str) -> bool:
    """Whether this is a player of a recorded game that the opponent has not answered."""
    seat = game.seat_of(player_id)
    if seat is None or not is_recorded(game):
        return False
    return not (game.outcome or game.sheet.reports[1 - seat] or game.disputes.open_cases)


def check_removal(game: GameState, actor: str) -> None:
    if not may_remove(game, actor):
        raise RuleViolation(
            "answered", gettext_noop("This game can no longer be taken back. If it is wrong, dispute it.")
        )


def remove(game: GameState, at: datetime) -> GameState:
    return replace(stop(game, unplayed("annulled"), at), removed=True)


def require_not_removed(game: GameState) -> None:
    if game.removed:
        raise RuleViolation("removed", gettext_noop("This game has been taken out of the club's records."))


def is_recorded(game: GameState) -> bool:
    """Whether it is a paper game outside any event, whose context therefore has no key."""
    return game.setup.paper and ":" not in game.setup.context


def _write(game: GameState, seat: Seat, at: datetime, **changes: object) -> GameState:
    writings = put(game.sheet.writings, seat, game.sheet.writings[seat] + 1)
    sheet = replace(game.sheet, writings=writings, **changes)
    return replace(game, sheet=sheet, started_at=game.started_at or at)


def _require_room(game: GameState, seat: Seat) -> None:
    if game.sheet.writings[seat] >= MOST_WRITINGS:
        raise RuleViolation(
            "too-many-writings",
            gettext_noop("You have written all that one game can hold. Give the result to the desk."),
        )


def _require_paper(game: GameState) -> None:
    if not game.setup.paper:
        raise RuleViolation("online-game", gettext_noop("This game is played online."))


def _require_no_result(game: GameState) -> None:
    _require_paper(game)
    if game.verdict:
        first, second = game.verdict.totals
        raise RuleViolation(
            "has-result",
            gettext_noop(
                "This game has a result already, %(first)s to %(second)s. If it is wrong, dispute it."
            )
            if game.verdict.ending == "entered"
            else gettext_noop("This game has been ended by an organiser. If that is wrong, dispute it."),
            first=first,
            second=second,
        )


def _check_points(points: Totals) -> None:
    if not all(0 <= each <= MOST_POINTS for each in points):
        raise RuleViolation("bad-points", gettext_noop("Points are from 0 to %(most)s."), most=MOST_POINTS)
