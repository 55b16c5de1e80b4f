"""Drafting, changing and publishing a round, and taking it back."""

from collections.abc import Collection

from django.utils.translation import gettext as _
from msgspec.structs import replace

from accounts.models import User
from accounts.players.services import players_by_id
from games.domain.terms import TimeControl
from piquet_site.core.errors import Conflict, NotFound, Refusal
from tournaments.domain import draw, schedule, swaps
from tournaments.domain import events as e
from tournaments.domain.matches import Match
from tournaments.domain.stages import view_current_stage
from tournaments.domain.state import TournamentState
from tournaments.pairing import Fault

from . import games
from .advance import TournamentWriter, end_round, publish
from .labels import describe_blocker, describe_faults
from .organising import keep_reason, reject_bots
from .seating import open_tables
from .writing import direct


def start_round(tournament_id: str, round_number: int, *, by: User | None) -> None:
    """Publish a round: its draft if it has one, else a fresh pairing. If it is out already, do nothing."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        if round_number <= len(t.rounds):
            return
        _require_ready(t, round_number)
        fresh = t.draft is None or (t.draft.outdated and not t.draft.by_hand)
        publish(writer, draw.draw_round(t) if fresh else _fitting_draft(t), actor=writer.actor)


def draft_round(
    tournament_id: str, round_number: int, *, by: User | None, bye: str = "", reason: str = ""
) -> None:
    """Pair a round for looking over, dropping any earlier draft. `bye` may name who gets the bye."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        _require_ready(t, round_number)
        if not bye:
            writer.append(e.RoundDrafted(draw.draw_round(t)))
            return
        field = draw.list_available(t) if draw.allows_swaps(t) else []
        if bye not in field or len(field) % 2 == 0:
            raise Conflict("no-bye", _("That player cannot have the bye in this round."))
        _redraft(writer, draw.draw_round(t, bye=bye), reason, by)


def swap_players(tournament_id: str, first: str, second: str, *, by: User | None, reason: str = "") -> None:
    """Exchange two players' places: in the draft, or else in the round being played.

    Either may have the bye, or no place yet. A new fault needs a reason, as does a published round.
    """
    with direct(tournament_id, by) as writer:
        t = writer.state
        if not t.draft:
            _swap_at_tables(writer, first, second, reason, by)
            return
        _require_ready(t, t.draft.sheet.round)
        if not draw.allows_swaps(t):
            raise Conflict("fixed-pairings", _("This round's pairings are laid down by the format."))
        _require_two_of(swaps.list_swappable(t), first, second)
        _redraft(writer, _require_fit(t, swaps.swap(t, t.draft.sheet, first, second)), reason, by)


def set_table_venue(tournament_id: str, table_number: int, paper: bool, *, by: User | None) -> None:
    """Have one table of the draft play on paper, or online."""
    with direct(tournament_id, by) as writer:
        sheet = _fitting_draft(writer.state)
        if writer.state.plan.duplicate:
            raise Conflict("duplicate", _("Every table of a duplicate round plays online."))
        pair = next((table.players for table in sheet.tables if table.number == table_number), None)
        if not pair:
            raise NotFound("no-such-match", _("There is no such table in this round."))
        if paper:
            reject_bots(players_by_id(p for each in pair for p in writer.state.players_of(each)).values())
        tables = tuple(
            replace(table, paper=paper) if table.number == table_number else table for table in sheet.tables
        )
        writer.append(e.RoundDrafted(replace(sheet, tables=tables), by_hand=True))


def take_back_round(tournament_id: str, round_number: int, *, by: User | None) -> None:
    """Make the last round a draft again, if nobody has begun it."""
    with direct(tournament_id, by) as writer:
        t = writer.state
        _require_rounds(t)
        if not t.rounds or round_number != len(t.rounds):
            raise Conflict("not-last-round", _("Only the latest round can be taken back."))
        if t.ended_early:
            raise Conflict("over", _("This tournament is over."))
        if games.have_begun(t.rounds[-1].matches.values()):
            raise Conflict("round-begun", _("Play has begun in this round, so it cannot be taken back."))
        games.call_off_games(t.rounds[-1].matches.values(), actor=writer.actor)
        writer.append(e.RoundTakenBack(round_number))


def call_time(tournament_id: str, round_number: int, *, by: User | None) -> None:
    with direct(tournament_id, by) as writer:
        t = writer.state
        _require_rounds(t)
        if t.status != "running" or not t.current_round or round_number != t.current_round.number:
            raise Conflict("not-last-round", _("Time can be called only in the round being played."))
        if not t.current_round.time_called:
            end_round(writer, round_number, actor=writer.actor)


def begin_match(
    tournament_id: str,
    round_number: int,
    table: int,
    *,
    paper: bool,
    clock: TimeControl | None = None,
    appear_within: int | None = None,
) -> Match:
    """Start a match that waited to be arranged. The league that calls this has checked who is asking."""
    with direct(tournament_id, None) as writer:
        match = find_match(writer.state, round_number, table)
        if writer.state.result_of(match):
            raise Conflict("has-result", _("This match has its result."))
        if not match.open_game:
            writer.append(e.MatchBegun(round_number, table, paper, clock, appear_within))
    return find_match(writer.state, round_number, table)


def find_match(t: TournamentState, round_number: int, table: int) -> Match:
    if match := t.match_at(round_number, table):
        return match
    raise NotFound("no-such-match", _("There is no such table in this round."))


def _require_rounds(t: TournamentState) -> None:
    if not t.plan.has_rounds:
        raise Conflict("not-ready-no-rounds", describe_blocker(t, "no-rounds"))


def _require_ready(t: TournamentState, round_number: int) -> None:
    if blocker := schedule.find_blocker(t):
        raise Conflict("over" if blocker == "over" else f"not-ready-{blocker}", describe_blocker(t, blocker))
    if round_number != len(t.rounds) + 1:
        raise Conflict("not-next-round", _("Round %d is the next to be paired.") % (len(t.rounds) + 1))


def _fitting_draft(t: TournamentState) -> e.Sheet:
    if t.draft is None:
        raise Conflict("no-draft", _("There is no draft. Pair the round first."))
    _require_ready(t, t.draft.sheet.round)
    return _require_fit(t, t.draft.sheet)


def _require_fit(t: TournamentState, sheet: e.Sheet) -> e.Sheet:
    if not draw.still_fits(t, sheet):
        raise Conflict("stale-draft", _("The players have changed since this draft was made. Pair it again."))
    return sheet


def _require_two_of(players: Collection[str], first: str, second: str) -> None:
    if first == second or first not in players or second not in players:
        raise Refusal("bad-swap", _("Choose two different players from this round."))


def _swap_at_tables(writer: TournamentWriter, first: str, second: str, reason: str, by: User | None) -> None:
    t = writer.state
    if not t.rounds:
        raise Conflict("no-draft", _("There is no draft. Pair the round first."))
    last = t.rounds[-1]
    if not view_current_stage(t).stage.allows_swaps:
        raise Conflict("fixed-pairings", _("This round's pairings are laid down by the format."))
    if not swaps.is_open_to_swaps(t):
        raise Conflict("round-over", _("This round is over, so its pairings cannot change."))
    _require_two_of(swaps.list_swappable(t), first, second)
    meetings = [each for each in last.meetings.values() if {first, second}.intersection(each.players)]
    old = [match for each in meetings for match in t.matches_in(each)]
    if any(set(each.players) == {first, second} for each in meetings):
        raise Refusal("bad-swap", _("These two are at the same table."))
    if begun := next((match for match in old if games.have_begun([match])), None):
        raise Conflict("table-begun", _("Play has begun at table %d, so its players stay.") % begun.table)
    sheet = swaps.swap(t, last.sheet, first, second)
    if not reason.strip():
        warnings = describe_faults(_find_new_faults(t, last.sheet, sheet), t)
        raise Refusal(
            "needs-reason", " ".join([*warnings, _("This round is published. To change it, give a reason.")])
        )
    games.call_off_games(old, actor=writer.actor)
    writer.append(e.RoundChanged(sheet, keep_reason(reason, by)))
    fresh = [(sheet.round, table.number) for table in sheet.tables if table not in last.sheet.tables]
    open_tables(writer, fresh, {who: why for who, why in sheet.sit_outs.items() if who in (first, second)})


def _find_new_faults(t: TournamentState, old: e.Sheet | None, new: e.Sheet) -> list[Fault]:
    known = {(f.kind, frozenset(f.players)) for f in draw.find_faults(t, old)} if old else set()
    return [f for f in draw.find_faults(t, new) if (f.kind, frozenset(f.players)) not in known]


def _redraft(writer: TournamentWriter, sheet: e.Sheet, reason: str, by: User | None) -> None:
    t = writer.state
    faults = _find_new_faults(t, t.draft.sheet if t.draft else None, sheet)
    if faults and not reason.strip():
        warning = " ".join([*describe_faults(faults, t), _("To do it anyway, give a reason.")])
        raise Refusal("needs-reason", warning)
    writer.append(
        e.RoundDrafted(sheet, by_hand=True, reason=keep_reason(reason, by) if reason.strip() else None)
    )
